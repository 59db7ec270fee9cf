"""Reading a folder of IDX files, the format of MNIST and of the sets modelled on it.

An IDX file is two zero bytes, a byte for the element type, a byte for the number of dimensions,
the size of each dimension (four bytes, big-endian), and then the elements, row by row.
"""

import gzip
import re
import struct
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from io import BufferedIOBase, BufferedReader, BytesIO
from pathlib import Path
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Bytes
from learnscope.base.errors import InputError
from learnscope.base.progress import Progress, unwatched
from learnscope.base.words import counted
from learnscope.data.dataset import MAX_CELLS, MAX_CLASSES, MAX_ROWS
from learnscope.data.images.image_set import ImageSet

MAX_SIDE = 64
GZIP_FAULTS = (EOFError, gzip.BadGzipFile, zlib.error)
"""What reading a cut-off or damaged gzip file raises."""

_NAME = re.compile(
    r"(?P<prefix>(?!\.).*?)[-_. ]?(?P<part>train|t10k|test)[-_. ](?P<role>images|labels)"
    r"[-_. ]idx\d[-_. ][a-z]+( ?\(\d+\))?(\.gz)?",  # browsers add "(1)" to a second download
    re.IGNORECASE,
)
_UNSIGNED_BYTE = 0x08
_OTHER_TYPES = {
    0x09: "signed bytes",
    0x0B: "16-bit integers",
    0x0C: "32-bit integers",
    0x0D: "32-bit floats",
    0x0E: "64-bit floats",
}
_ROLES = {1: "labels", 3: "images"}  # by the number of dimensions
_CHUNK = 1 << 20  # gzip makes a copy of all it is asked for, so ask for little at a time
_AGAIN = "Download or copy it again."


class Pair(NamedTuple):
    """The two files of a set's training part, or of its test part."""

    images: Path
    labels: Path


def is_image_folder(source: str) -> bool:
    try:
        return bool(source) and Path(source).expanduser().is_dir()
    except (OSError, RuntimeError):  # too long for a path, or "~name" of nobody
        return False


def read_folder(folder: Path, progress: Progress = unwatched) -> ImageSet:
    """The one set of images in `folder`: training images first, then any test images."""
    folder = folder.expanduser()
    prefix, pairs = _find_set(folder)
    home = folder.resolve()
    name = prefix or (home.parent if home.name == "raw" else home).name
    # EMNIST alone stores its images column by column.
    return read_pairs(name, pairs, progress, transposed=prefix.startswith("emnist"))


def read_pairs(
    name: str, pairs: Sequence[Pair], progress: Progress = unwatched, *, transposed: bool = False
) -> ImageSet:
    """Read the training pair and, if there is one, the test pair after it."""
    with ExitStack() as stack:
        image_files = [stack.enter_context(_opened(pair.images, "images")) for pair in pairs]
        label_files = [stack.enter_context(_opened(pair.labels, "labels")) for pair in pairs]
        _check_headers(image_files, label_files)
        labels = _join(label_files, unwatched)
        if (classes := len(np.unique(labels))) > MAX_CLASSES:
            raise InputError(
                f"{name} has {classes} different labels, and the limit is {MAX_CLASSES}. "
                "Use a set with fewer classes."
            )
        pixels = _join(image_files, progress)
    test_from = image_files[0].count if len(pairs) > 1 else None
    if not transposed:
        return ImageSet(name, pixels, labels, test_from)
    note = "EMNIST stores its images column by column, so they were turned upright."
    return ImageSet(name, _transpose(pixels), labels, test_from, (note,))


def unpacked(file: BufferedReader | BytesIO) -> BufferedIOBase:
    """A file's content. Browsers unpack gzip without renaming, so the name cannot tell us."""
    packed = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    return gzip.GzipFile(fileobj=file, mode="rb") if packed else file


def _find_set(folder: Path) -> tuple[str, list[Pair]]:
    """The prefix that the files' names share, and the files."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Give the folder that holds the IDX files.")
    named = list(_named_files(folder)) or list(_named_files(folder / "raw"))  # as torchvision has
    if not named:
        raise InputError(
            f"{folder} holds no IDX files. Give the folder that holds files named like "
            "train-images-idx3-ubyte.gz and train-labels-idx1-ubyte.gz; unpack any zip file first."
        )
    prefixes = sorted({match["prefix"].lower() for match, _ in named})
    if len(prefixes) > 1:
        sets = ", ".join(prefix or "one with no prefix" for prefix in prefixes[:6])
        raise InputError(
            f"{folder} holds {len(prefixes)} sets of images ({sets}"
            f"{', …' if len(prefixes) > 6 else ''}). Put the one you want in a folder of its own."
        )

    # Of several copies take a packed one, whose checksum reveals damage.
    named.sort(key=lambda found: (found[1].suffix.lower() != ".gz", len(found[1].name), found[1]))
    parts: dict[str, dict[str, Path]] = {"train": {}, "test": {}}
    for match, path in named:
        part = "train" if match["part"].lower() == "train" else "test"
        parts[part].setdefault(match["role"].lower(), path)
    if not parts["train"]:
        raise InputError(f"{folder} holds only test files. Add the set's two training files.")
    return prefixes[0], [_pair(roles, folder) for roles in parts.values() if roles]


def _named_files(folder: Path) -> Iterator[tuple[re.Match[str], Path]]:
    if not folder.is_dir():
        return
    for path in folder.iterdir():
        if not _NAME.fullmatch(path.name):
            continue
        # Kaggle puts each file in a folder of the same name.
        files = path.iterdir() if path.is_dir() else [path]
        for file in files:
            if (match := _NAME.fullmatch(file.name)) and file.is_file():
                yield match, file


def _pair(roles: dict[str, Path], folder: Path) -> Pair:
    if len(roles) == 1:
        [(role, path)] = roles.items()
        missing = "labels" if role == "images" else "images"
        raise InputError(f"{path.name} has no file of {missing} to go with it. Add it to {folder}.")
    return Pair(roles["images"], roles["labels"])


class _IdxFile:
    """An open file whose header has been read, and whose elements have not."""

    def __init__(self, path: Path, stream: BufferedIOBase, role: str) -> None:
        self.path = path
        self._stream = stream
        self.shape = self._read_header(role)
        self.count = self.shape[0]

    def _read_header(self, role: str) -> tuple[int, ...]:
        start = self._read_exactly(4)
        element, dimensions = start[2:]
        if start.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
            raise InputError(f"{self.path} is a web page, saved by a failed download. {_AGAIN}")
        if start[:2] != b"\0\0" or element not in (_UNSIGNED_BYTE, *_OTHER_TYPES):
            raise InputError(f"{self.path} is not an IDX file, despite its name. {_AGAIN}")
        if element != _UNSIGNED_BYTE:
            raise InputError(
                f"{self.path} holds {_OTHER_TYPES[element]}. Save it as unsigned bytes (0 to 255)."
            )
        if dimensions not in _ROLES:
            raise InputError(
                f"{self.path} has {counted(dimensions, 'dimension')}. "
                "Save grey images with 3 (count, height, width) and labels with 1."
            )
        if _ROLES[dimensions] != role:
            raise InputError(
                f"{self.path} is named as {role} but holds {_ROLES[dimensions]}. Correct its name."
            )
        return struct.unpack(f">{dimensions}I", self._read_exactly(4 * dimensions))

    def chunks(self, size: int) -> Iterator[bytes]:
        """The `size` elements, which must be all that is left."""
        for start in range(0, size, _CHUNK):
            yield self._read_exactly(min(_CHUNK, size - start))
        if self._read(1):  # reaching the end is also what makes gzip test its checksum
            raise InputError(f"{self.path} is longer than its header says. {_AGAIN}")

    def _read_exactly(self, size: int) -> bytes:
        content = self._read(size)
        if len(content) < size:
            raise InputError(f"{self.path} is cut off. {_AGAIN}")
        return content

    def _read(self, size: int) -> bytes:
        try:
            return self._stream.read(size)
        except GZIP_FAULTS as error:
            fault = "cut off" if isinstance(error, EOFError) else "damaged"
            raise InputError(f"{self.path} is {fault}. {_AGAIN}") from error


@contextmanager
def _opened(path: Path, role: str) -> Iterator[_IdxFile]:
    with path.open("rb") as file, unpacked(file) as stream:
        yield _IdxFile(path, stream, role)


def _check_headers(image_files: list[_IdxFile], label_files: list[_IdxFile]) -> None:
    """Refuse what the headers alone rule out, before any memory or time is spent."""
    first = image_files[0]
    _, height, width = first.shape
    if not (1 <= height <= MAX_SIDE and 1 <= width <= MAX_SIDE):
        raise InputError(
            f"{first.path} holds images of {height}×{width} pixels. "
            f"Resize them so that each side is from 1 to {MAX_SIDE}."
        )
    for images, labels in zip(image_files, label_files, strict=True):
        if images.count == 0:
            raise InputError(f"{images.path} holds no images. Replace it with a file that does.")
        if images.count != labels.count:
            raise InputError(
                f"{images.path} holds {counted(images.count, 'image')} but {labels.path.name} "
                f"holds {counted(labels.count, 'label')}. Use files that belong together."
            )
        if images.shape[1:] != (height, width):
            raise InputError(
                f"{images.path} holds images of {images.shape[1]}×{images.shape[2]} pixels but "
                f"{first.path.name} holds {height}×{width}. Use files of one set."
            )
    count = sum(images.count for images in image_files)
    most = min(MAX_ROWS, MAX_CELLS // (height * width))
    if count > most:
        raise InputError(
            f"{first.path.parent} holds {count:,} images of {height}×{width} pixels, and the "
            f"limit at that size is {most:,}. Use a smaller set."
        )


def _join(files: list[_IdxFile], progress: Progress) -> Bytes:
    """The files' elements, end to end, read straight into one array."""
    joined = np.empty((sum(file.count for file in files), *files[0].shape[1:]), np.uint8)
    flat = joined.reshape(-1)
    done = 0
    for file in files:
        for chunk in file.chunks(file.count * joined[0].size):
            flat[done : done + len(chunk)] = np.frombuffer(chunk, np.uint8)
            done += len(chunk)
            progress(done / flat.size)
    return joined


def _transpose(pixels: Bytes) -> Bytes:
    """Swap rows and columns in the same memory, a few images at a time."""
    count, height, width = pixels.shape
    upright = pixels.reshape(count, width, height)
    for start in range(0, count, 256):
        some = slice(start, start + 256)
        upright[some] = pixels[some].transpose(0, 2, 1).copy()
    return upright
