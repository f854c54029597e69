from types import SimpleNamespace

import pytest

from lecturelib import exercises
from tools import book


@pytest.fixture(autouse=True)
def no_answer_outlasts_its_test():
    """One would go on driving a lab that other tests look at."""
    yield
    for exercise, feed in exercises._feeds.items():
        if feed.value._status != "blank":
            feed.publish(exercises.Attempt(exercise))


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
