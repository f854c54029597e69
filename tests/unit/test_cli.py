import pytest

from lecturelib import cli
from tools import book


@pytest.fixture
def served(monkeypatch):
    calls = []
    monkeypatch.setattr(cli, "serve", lambda *call: calls.append(call) or 0)
    return calls


def test_copies_every_notebook_and_stops(tmp_path, served):
    assert cli.main([str(tmp_path / "new" / "folder"), "--copy-only"]) == 0
    copies = sorted((tmp_path / "new" / "folder").iterdir())
    assert [p.read_bytes() for p in copies] == [p.read_bytes() for p in book.notebooks()]
    assert served == []


def test_keeps_what_the_student_changed_and_says_so(tmp_path, capsys):
    cli.main([str(tmp_path), "--copy-only"])
    untouched, changed, deleted, linked, *_ = sorted(tmp_path.iterdir())
    changed.write_text("my work")
    deleted.unlink()
    linked.unlink()
    linked.symlink_to(tmp_path / "nowhere")
    capsys.readouterr()

    cli.main([str(tmp_path), "--copy-only"])
    said = capsys.readouterr().out
    assert changed.read_text() == "my work"
    assert deleted.exists()
    assert not (tmp_path / "nowhere").exists()
    assert "Copied 1 notebook " in said
    assert f"Kept your {changed.name}" in said
    assert untouched.name not in said


def test_opens_the_first_notebook_on_localhost(tmp_path, served, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli.main([])
    ((module, arguments, folder),) = served
    assert (module, folder) == ("jupyterlab", tmp_path / "lecturelib-notebooks")
    assert arguments[:2] == ["00_start_here.ipynb", "--ip=localhost"]


def test_a_folder_that_cannot_be_made(tmp_path, capsys):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="1"):
        cli.main([str(tmp_path / "file")])
    assert "Give another folder" in capsys.readouterr().err


@pytest.mark.parametrize("wanted", ["1", "01", "01_precision", "01_precision_recall_roc.ipynb"])
def test_presents_a_lesson_by_number_or_name(wanted, served):
    cli.main(["present", wanted])
    assert served[0][1][0] == str(book.notebooks("01")[0])


def test_presents_the_readers_own_copy_before_ours(tmp_path, served, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli.main([".", "--copy-only"])
    cli.main(["present", cli.FIRST])
    assert served[0][1][0] == str(tmp_path / cli.FIRST)


@pytest.mark.parametrize(
    ("content", "remedy"),
    [(None, "01_precision_recall_roc"), (b"", ".ipynb"), (b"\xff{", ".ipynb"), (b"7", ".ipynb")],
)
def test_refuses_what_is_no_notebook(tmp_path, capsys, served, content, remedy):
    path = tmp_path / "mine.ipynb"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(SystemExit, match="1"):
        cli.main(["present", str(path)])
    assert remedy in capsys.readouterr().err.partition("Give")[2]
