import re
import subprocess
import sys
import tomllib

import yaml

from tools.book import ROOT

CONDA_NAMES = {"isal": "python-isal", "matplotlib": "matplotlib-base"}


def test_the_conda_environment_has_the_same_packages_and_bounds():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = project["dependencies"] + project["optional-dependencies"]["test"]
    wanted = [re.sub(r"^[\w-]+", lambda m: CONDA_NAMES.get(m[0], m[0]), line) for line in wanted]
    environment = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))
    *packages, from_pip = environment["dependencies"]
    assert sorted(packages) == sorted([*wanted, "pip", "python" + project["requires-python"]])
    assert from_pip == {"pip": ["--editable ."]}
    assert environment["channels"] == ["conda-forge", "nodefaults"]


def loaded_by(modules):
    code = f"import sys, {', '.join(modules)}; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", code], text=True).split())


def test_the_mathematics_needs_no_drawing_and_nothing_loads_a_heavy_library_early():
    names = {path.stem for path in ROOT.glob("lecturelib/[a-z]*.py")} - {"cli", "saving"}
    heavy = {"sklearn", "skimage", "pandas", "openpyxl", "matplotlib.pyplot"}
    mathematics = loaded_by(f"lecturelib.{name}" for name in names)
    assert not mathematics & (heavy | {"matplotlib", "ipywidgets", "lecturelib.data"})
    assert not loaded_by(["lecturelib.live", "lecturelib.data", "lecturelib.exercises"]) & heavy
