"""Keep a function's outside names as they are now, whatever later cells bind."""

import builtins
import dis
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType
from typing import Any


def pinned(function: Callable[..., Any]) -> Callable[..., Any]:
    if not isinstance(function, FunctionType):
        return function
    outside = function.__globals__
    loads = list(_loads(function.__code__))
    names = {name: outside[name] for name, _ in loads if name in outside}
    # `sum = 0` outlives Run All, so a name that is called and cannot be is the builtin again.
    for name, is_called in loads:
        if is_called and hasattr(builtins, name) and not callable(names.get(name)):
            names.pop(name, None)
    names["__name__"] = outside.get("__name__")
    names["__builtins__"] = builtins  # C code, such as NumPy's, looks here when it imports
    copy = FunctionType(function.__code__, names, closure=function.__closure__)
    for part in ("__name__", "__defaults__", "__kwdefaults__", "__dict__"):
        setattr(copy, part, getattr(function, part))
    return copy


def _loads(code: CodeType) -> Iterator[tuple[str, bool]]:
    """Each outside name that the code reads, and whether it calls it there."""
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield step.argval, "NULL" in step.argrepr
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _loads(inner)
