import re
import tomllib

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from lecturekit.site import pyodide
from tools import fetch_pyodide
from tools.book import ROOT

CONDA_NAMES = {"isal": "python-isal", "matplotlib": "matplotlib-base"}
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
ENVIRONMENT = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))


def on_colabs_python(lines):
    """The requirements that hold there, without their markers."""
    system = {"python_version": "3.13", "sys_platform": "linux", "platform_machine": "x86_64"}
    markers = {line: Requirement(line).marker for line in lines}
    return [
        line.split(";")[0] for line in lines if not markers[line] or markers[line].evaluate(system)
    ]


def test_installing_on_colab_replaces_only_chardet():
    lines = (ROOT / ".ci" / "colab.txt").read_text(encoding="utf-8").splitlines()
    colab = dict(line.split("==") for line in lines if not line.startswith("#"))
    needs = [*map(Requirement, on_colabs_python(PROJECT["dependencies"]))]
    there = {need.name: colab[need.name] in need.specifier for need in needs if need.name in colab}
    # So a new dependency must be looked up in Colab's list. Its chardet, 5.2, is too old for us.
    installed = {need.name for need in needs} - set(there)
    assert installed == {"chardet", "jupyterlab", "python-calamine", "voila"}
    assert all(there.values()), there


def binders_python():
    """As repo2docker 2026.4 chooses it. It passes over a bound such as python>=3.11."""
    pins = [re.match(r"python\s*=+\s*([\d.]+)", str(line)) for line in ENVIRONMENT["dependencies"]]
    return next((pin[1] for pin in pins if pin), "3.10")


def test_binder_starts_from_a_python_that_both_it_and_we_support():
    assert binders_python() in SpecifierSet(PROJECT["requires-python"] + ",<=3.14")


def test_the_conda_environment_has_the_same_packages_and_bounds():
    extras = PROJECT["optional-dependencies"]
    wanted = on_colabs_python(PROJECT["dependencies"] + extras["fast"] + extras["test"])
    wanted = [re.sub(r"\[.*\]", "", line) for line in wanted]  # conda has no extras
    wanted = [re.sub(r"^[\w-]+", lambda m: CONDA_NAMES.get(m[0], m[0]), line) for line in wanted]
    *packages, from_pip = ENVIRONMENT["dependencies"]
    assert sorted(packages) == sorted([*wanted, "pip", f"python={binders_python()}"])
    assert from_pip == {"pip": ["--editable ."]}
    assert ENVIRONMENT["channels"] == ["conda-forge", "nodefaults"]


def test_the_package_declares_the_terms_of_all_its_data():
    data = ROOT / "lecturelib" / "data"
    credits = data / "files" / "CREDITS.txt"
    text = credits.read_text(encoding="utf-8")
    bundled = [path.name for path in [*credits.parent.glob("*.*"), *data.glob("*.csv")]]
    assert [name for name in bundled if f"\n{name} " not in text] == [credits.name]
    terms = re.findall(r"\(([\w.]+-[\w.-]+)\)$", text, re.M)
    assert sorted(PROJECT["license"].split(" AND ")) == sorted(["MIT", *terms])
    assert {ROOT / name for name in PROJECT["license-files"]} == {ROOT / "LICENSE", credits}


def test_the_sites_credits_and_its_licences_match():
    folder = ROOT / "lecturekit" / "site" / "licences"
    named = re.findall(r"[\w-]+\.txt", (folder / "CREDITS.txt").read_text(encoding="utf-8"))
    assert set(named) == {path.name for path in folder.glob("*.txt")}
    assert (folder / "lecturelib.txt").read_bytes() == (ROOT / "LICENSE").read_bytes()


def workflow(name):
    text = (ROOT / ".github" / "workflows" / name).read_text(encoding="utf-8")
    return yaml.load(text, yaml.BaseLoader)  # the usual one reads the key `on` as True


def test_the_site_is_published_only_after_every_test():
    jobs = workflow("ci.yml")["jobs"]
    assert set(jobs.pop("site")["needs"]) == set(jobs)
    assert workflow("site.yml")["on"] == "workflow_call"


@pytest.mark.parametrize(("name", "job"), [("ci.yml", "check"), ("site.yml", "build")])
def test_github_fetches_pyodide_first(name, job):
    commands = [step["run"] for step in workflow(name)["jobs"][job]["steps"] if "run" in step]
    assert commands[0] == "make pyodide"


def test_a_failed_download_of_pyodide_is_a_failure(tmp_path, monkeypatch):
    for host in ("HOST", "RUNTIME_HOST"):
        monkeypatch.setattr(pyodide, host, f"{tmp_path.as_uri()}/empty/")
    with pytest.raises(SystemExit, match="could not be fetched"):
        fetch_pyodide.main(tmp_path)
