"""The `lecturelib` command: open the notebooks in JupyterLab, or present their labs."""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

__all__ = ["main"]

FIRST = "00_start_here.ipynb"
DEFAULT_FOLDER = "lecturelib-notebooks"


def originals() -> list[Path]:
    """The notebooks of this checkout, or else those that were installed."""
    checkout = Path(__file__).parent.parent
    if (checkout / "notebooks" / FIRST).exists():
        return sorted((checkout / "notebooks").glob("*.ipynb"))
    files = metadata.files("lecturelib") or []
    return sorted(Path(str(f.locate())).resolve() for f in files if f.suffix == ".ipynb")


def copy_notebooks(folder: Path) -> None:
    """Copy the notebooks that `folder` lacks, and say which of its own were kept."""
    folder.mkdir(parents=True, exist_ok=True)
    copied, kept = 0, []
    for original in originals():
        copy, content = folder / original.name, original.read_bytes()
        try:
            with copy.open("xb") as file:  # fails if anything at all has that name
                file.write(content)
            copied += 1
        except FileExistsError:
            if not copy.is_file() or copy.read_bytes() != content:
                kept.append(copy.name)
    print(f"Copied {copied} notebook{'s' * (copied != 1)} to {folder}.")
    for name in kept:
        print(f"Kept your {name}, which differs from the original.")
    if kept:
        print("For a fresh copy of a notebook, rename yours and run this again.")


def serve(module: str, arguments: Sequence[str], folder: Path) -> int:
    """Run a Jupyter server of this environment until the reader stops it."""
    command = [sys.executable, "-m", module, *arguments]
    os.chdir(folder)
    # The labs' matrices are small. More threads only wait for each other, and starve the browser.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    if os.name == "posix":
        sys.stdout.flush()
        os.execv(sys.executable, command)  # Ctrl-C and other signals then reach the server itself
    return subprocess.call(command)


def _server_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--port", type=int, help="the port to listen on")


def _server_options(args: argparse.Namespace) -> list[str]:
    return ["--no-browser"] * args.no_browser + [f"--port={args.port}"] * bool(args.port)


def study(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="lecturelib",
        description="Copy the notebooks to FOLDER and open JupyterLab there. "
        "A file that is already there is never overwritten.",
        epilog="For a projector: lecturelib present [NOTEBOOK]",
    )
    parser.add_argument("folder", metavar="FOLDER", nargs="?", default=DEFAULT_FOLDER, type=Path)
    parser.add_argument("--copy-only", action="store_true", help="stop after the copy")
    _server_flags(parser)
    args = parser.parse_args(argv)

    folder = args.folder.expanduser().absolute()
    try:
        copy_notebooks(folder)
    except OSError as error:
        parser.exit(1, f"Cannot write to {folder}: {error.strerror}. Give another folder.\n")
    if args.copy_only:
        return 0
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0  # the only user in many containers
    options = ["--ip=localhost", *_server_options(args), *["--allow-root"] * as_root]
    return serve("jupyterlab", [FIRST, *options], folder)


def present(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="lecturelib present",
        description="Show a notebook's labs live, one to a screen, with the code hidden. "
        "The notebook is never written to.",
    )
    parser.add_argument(
        "notebook",
        metavar="NOTEBOOK",
        nargs="?",
        help="a file, a folder, or a lesson's number or name. Without it, you choose from a list",
    )
    _server_flags(parser)
    args = parser.parse_args(argv)

    try:
        path = find_notebook(args.notebook) if args.notebook else originals()[0].parent
    except ValueError as error:
        parser.exit(1, f"{error}\n")
    options = ["--classic-tree", "--show_tracebacks=True", *_server_options(args)]
    return serve("lecturelib.hall", [str(path), *options], path if path.is_dir() else path.parent)


def find_notebook(wanted: str) -> Path:
    """The folder or notebook with that path, or else the lesson whose name starts so."""
    path = Path(wanted).expanduser().absolute()
    if path.is_dir():
        return path
    if not path.exists():
        lessons = [p for p in originals() if p.name.startswith(wanted.zfill(2))]
        if len(lessons) != 1:
            names = "\n  ".join(p.stem for p in originals())
            raise ValueError(f"There is no notebook {wanted}. Give a file, or one of:\n  {names}")
        return lessons[0]
    try:
        sound = path.suffix == ".ipynb" and "cells" in json.loads(path.read_bytes())
    except (OSError, TypeError, ValueError):
        sound = False
    if not sound:
        raise ValueError(f"{wanted} cannot be read as a notebook. Give an .ipynb file.")
    return path


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    return present(argv[1:]) if argv and argv[0] == "present" else study(argv)
