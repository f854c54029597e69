"""The promise that a notebook written for one release works in the next."""

import inspect
import pkgutil
from importlib import import_module
from pathlib import Path

import lecturelib

PROMISED = Path(__file__).with_name("public_names.txt")


def described(name, thing):
    """One line for the name, one for each argument, and the same for a class's members."""
    yield name
    if inspect.isclass(thing):
        members = {*vars(thing), *getattr(thing, "__annotations__", ())}
        for member in sorted(m for m in members if not m.startswith("_")):
            yield from described(f"{name}.{member}", vars(thing).get(member))
        thing = None if hasattr(thing, "__dataclass_fields__") else thing.__init__
    if callable(thing) and inspect.isfunction(inspect.unwrap(thing)):
        for place, argument in enumerate(inspect.signature(thing).parameters.values()):
            where = "keyword" if argument.kind >= argument.KEYWORD_ONLY else place
            if argument.name != "self":
                yield f"{name}({argument.name}: {where})"


def public_names():
    found = pkgutil.walk_packages(lecturelib.__path__, "lecturelib.")
    names = ["lecturelib", *(module.name for module in found if "._" not in module.name)]
    for name in names:
        if name.count(".") < 2 or name in ("lecturelib.live.ink", "lecturelib.live.plots"):
            module = import_module(name)
            for public in module.__all__:
                short = f"{name}.{public}".removeprefix("lecturelib.")
                yield from described(short, getattr(module, public))


def test_every_promised_name_and_argument_is_still_there():
    promised, present = set(PROMISED.read_text(encoding="utf-8").splitlines()), set(public_names())
    assert sorted(promised - present) == [], "Released notebooks may use these."
    assert sorted(present - promised) == [], f"If these are for good, add them to {PROMISED.name}."
