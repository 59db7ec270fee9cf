"""Keeps what is slow to make, under a hash of what it is made from. All checkouts share it."""

import hashlib
import shutil
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

FOLDER = user_cache_path("learnscope-site")
_KEPT_SECONDS = 14 * 24 * 3600


def digest(ingredients: Iterable[str | bytes]) -> str:
    whole = hashlib.sha256()
    for ingredient in ingredients:
        content = ingredient.encode() if isinstance(ingredient, str) else ingredient
        whole.update(hashlib.sha256(content).digest())
    return whole.hexdigest()[:16]


def place(name: str, ingredients: Iterable[str | bytes]) -> Path:
    FOLDER.mkdir(parents=True, exist_ok=True)
    return FOLDER / f"{name}-{digest(ingredients)}"


def cached(name: str, ingredients: Iterable[str | bytes], make: Callable[[Path], object]) -> Path:
    """The file or folder that `make` writes at the path it is given. It appears whole."""
    path = place(name, ingredients)
    if not path.exists():
        with FileLock(FOLDER / f"{name}.lock"), tempfile.TemporaryDirectory(dir=FOLDER) as scratch:
            if not path.exists():  # another build may have made it while this one waited
                make(Path(scratch) / name)
                (Path(scratch) / name).rename(path)
    path.touch()
    return path


def forget_unused() -> None:
    for path in FOLDER.glob("*-*"):
        if path.stat().st_mtime < time.time() - _KEPT_SECONDS:
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
