"""MNIST: the whole set, downloaded on first use, and a sample that ships with the program."""

import hashlib
import os
from importlib.resources import as_file, files
from io import BufferedReader, BytesIO
from pathlib import Path
from typing import NamedTuple

import platformdirs

from learnscope.base.errors import InputError
from learnscope.base.files import replacing
from learnscope.base.precompiled import IN_BROWSER
from learnscope.base.progress import Progress, unwatched
from learnscope.data.images.download import DownloadError, download
from learnscope.data.images.idx import GZIP_FAULTS, Pair, read_pairs, unpacked
from learnscope.data.images.image_set import ImageSet


class Published(NamedTuple):
    name: str
    md5: str
    """Of the unpacked content, which stays the same when a file is unpacked or packed again."""
    packed_size: int
    """Roughly, in bytes, for the progress bar."""


FILES = (
    Published("train-images-idx3-ubyte", "6bbc9ace898e44ae57da46a324031adb", 9_900_000),
    Published("train-labels-idx1-ubyte", "a25bea736e30d166cdddb491f175f624", 29_000),
    Published("t10k-images-idx3-ubyte", "2646ac647ad5339dbf082846283269ea", 1_650_000),
    Published("t10k-labels-idx1-ubyte", "27ae3e4e09519cfbb04c329615203637", 4_500),
)
MIRRORS = (
    "https://ossci-datasets.s3.amazonaws.com/mnist/",
    "https://storage.googleapis.com/cvdf-datasets/mnist/",
)

_LARGEST = 50_000_000  # bytes: no file of MNIST is larger, even unpacked
_OFFLINE = "data.source=mnist-sample works offline."


def data_folder() -> Path:
    """Where downloaded data is kept."""
    chosen = os.environ.get("LEARNSCOPE_DATA")
    return Path(chosen).expanduser() if chosen else platformdirs.user_cache_path("learnscope")


def is_downloaded() -> bool:
    """Whether all four files are there. Their content is checked only when they are read."""
    return all(_copies(file) for file in FILES)


def is_available() -> bool:
    """A page asks no other host for anything, so it has MNIST only if it was published with it."""
    return not IN_BROWSER or is_downloaded()


def read_mnist(progress: Progress = unwatched) -> ImageSet:
    """All 70,000 images, after fetching any file that is missing or damaged."""
    if not is_available():
        raise InputError(
            "This page was published without the full MNIST, and fetches nothing from elsewhere. "
            "The Digits scene has a sample of 5,000."
        )
    paths = {}
    for file in FILES:
        progress(0.0)
        if sound := sound_copy(file):
            paths[file] = sound
    wanted = [file for file in FILES if file not in paths]
    fetching = 0.9 if wanted else 0.0  # the share of the progress bar that downloads take
    total = sum(file.packed_size for file in wanted)
    start = 0.0
    for file in wanted:
        end = start + fetching * file.packed_size / total
        paths[file] = _fetch(file, _between(start, end, progress))
        start = end
    found = [paths[file] for file in FILES]
    pairs = [Pair(*found[:2]), Pair(*found[2:])]
    return read_pairs("MNIST", pairs, _between(fetching, 1.0, progress))


def read_sample() -> ImageSet:
    """5,000 of MNIST's training images, labelled 0, 1, …, 9, 0, 1, … Credits are beside them."""
    folder = files("learnscope_assets") / "digits"
    with (
        as_file(folder / "train-images-idx3-ubyte.gz") as images,
        as_file(folder / "train-labels-idx1-ubyte.gz") as labels,
    ):
        return read_pairs("MNIST sample", [Pair(images, labels)])


def _between(start: float, end: float, progress: Progress) -> Progress:
    return lambda share: progress(start + share * (end - start))


def _destination(file: Published) -> Path:
    return data_folder() / "mnist" / f"{file.name}.gz"


def _copies(file: Published) -> list[Path]:
    packed = _destination(file)
    return [path for path in (packed.with_suffix(""), packed) if path.is_file()]


def sound_copy(file: Published) -> Path | None:
    for path in _copies(file):
        with path.open("rb") as content:
            if _is_genuine(content, file):
                return path
    return None


def _is_genuine(content: BufferedReader | BytesIO, file: Published) -> bool:
    digest = hashlib.md5(usedforsecurity=False)
    stream = unpacked(content)
    try:
        while (chunk := stream.read(1 << 20)) and stream.tell() <= _LARGEST:
            digest.update(chunk)
    except GZIP_FAULTS:
        return False
    return digest.hexdigest() == file.md5


def _fetch(file: Published, progress: Progress) -> Path:
    """Try each mirror in turn. Nothing touches the disk until it has passed the checksum."""
    path = _destination(file)
    copies = _copies(file)
    fault = f"{copies[0]} is cut off or damaged" if copies else f"{path} is missing"
    nearest = next(folder for folder in path.absolute().parents if folder.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise InputError(
            f"{fault}, and {nearest} is not a folder that can be written to. "
            f"Set LEARNSCOPE_DATA to one that is. {_OFFLINE}"
        )
    own_mirror = os.environ.get("LEARNSCOPE_MNIST_URL")
    failures = []
    mirrors = (own_mirror,) if own_mirror else MIRRORS
    for mirror in mirrors:
        url = f"{mirror.rstrip('/')}/{path.name}"
        try:
            content = _download(url, file, progress)
        except DownloadError as error:
            failures.append(f"Downloading {url} failed: {error}.")
            continue
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as stream:
            stream.write(content.getvalue())
        return path
    raise InputError(
        f"{fault}. {' '.join(failures)} Check "
        f"{'LEARNSCOPE_MNIST_URL' if own_mirror else 'the connection'} and try again, "
        f"or copy the file there yourself. {_OFFLINE}"
    )


def _download(url: str, file: Published, progress: Progress) -> BytesIO:
    content = download(url, _LARGEST, lambda size: progress(min(size / file.packed_size, 1.0)))
    if not _is_genuine(content, file):
        raise DownloadError("what arrived has the wrong checksum")
    return content
