"""Builds the static site: the same program, for a browser."""

from pathlib import Path

ROOT = Path(__file__).parents[2]

# The contents of files, by their paths with forward slashes.
Files = dict[str, bytes]


def read_folder(folder: Path, under: str = "") -> Files:
    """Without hidden files and what Python has compiled."""
    files = {}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in name.parts):
            files[under + name.as_posix()] = path.read_bytes()
    return files


def write_folder(folder: Path, files: Files) -> None:
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
