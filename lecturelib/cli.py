"""The `lecturelib` command: copy the notebooks to a folder, and open them."""

import argparse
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
    if os.name == "posix":
        sys.stdout.flush()
        os.execv(sys.executable, command)  # Ctrl-C and other signals then reach the server itself
    return subprocess.call(command)


def open_lab(folder: Path, options: Sequence[str]) -> int:
    arguments = [FIRST, "--ip=localhost", *options]
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # the only user in many containers
        arguments.append("--allow-root")
    return serve("jupyterlab", arguments, folder)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="lecturelib",
        description="Copy the notebooks to FOLDER and open JupyterLab there. "
        "A file that is already there is never overwritten.",
    )
    parser.add_argument("folder", metavar="FOLDER", nargs="?", default=DEFAULT_FOLDER, type=Path)
    parser.add_argument("--copy-only", action="store_true", help="stop after the copy")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--port", type=int, help="the port to listen on")
    args = parser.parse_args(argv)

    folder = args.folder.expanduser().absolute()
    try:
        copy_notebooks(folder)
    except OSError as error:
        parser.exit(1, f"Cannot write to {folder}: {error.strerror}. Give another folder.\n")
    options = ["--no-browser"] * args.no_browser + [f"--port={args.port}"] * bool(args.port)
    return 0 if args.copy_only else open_lab(folder, options)
