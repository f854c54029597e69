import pytest

from tools import jupyter


@pytest.fixture(scope="session")
def browser():
    with jupyter.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    """Where the server's copies of the notebooks are."""
    return tmp_path_factory.mktemp("notebooks")


@pytest.fixture(scope="session")
def server(folder):
    with jupyter.Server(folder) as server:
        yield server


@pytest.fixture
def page(browser):
    page = jupyter.new_page(browser, has_touch=True)
    yield page
    page.context.close()
    assert page.refused == [], "Nothing may need a network."


@pytest.fixture
def run(page, server):
    """Open a notebook of `folder` by its name, and Run All."""

    def run(name):
        notebook = jupyter.Notebook(page, server, name)
        notebook.run_all()
        return notebook

    yield run
    server.stop_kernels()
