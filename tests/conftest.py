from types import SimpleNamespace

import pytest

from tools import book


@pytest.fixture(scope="module")
def lesson(request):
    """The names in the notebook that a module's name gives: test_01_prose.py is about 01."""
    (path,) = book.notebooks(request.path.stem.split("_")[1])
    return SimpleNamespace(**book.run(path))


@pytest.fixture
def outside_data():
    """Other people's test files, which are kept beside the checkout and not in it."""
    folder = book.ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip(f"There is no {folder}")
    return folder
