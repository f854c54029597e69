import pytest

from tools import book
from tools.prose import Prose


@pytest.fixture(scope="module")
def prose(request):
    """The prose of the notebook that a module's name gives: test_01_prose.py is about 01."""
    (path,) = book.notebooks(request.path.stem.split("_")[1])
    return Prose(book.read(path).cells, book.labs(path))


@pytest.fixture
def says(prose):
    return prose.says


@pytest.fixture
def picks(prose):
    return prose.picks
