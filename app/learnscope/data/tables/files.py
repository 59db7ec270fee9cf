"""Opening a file as whichever kind of table its contents show it to be."""

import gzip
import io
import zlib
from pathlib import Path

from learnscope.base.errors import InputError
from learnscope.base.memory import require_room
from learnscope.data.tables.raw_rows import Expected, RawRows
from learnscope.data.tables.settings import TableSettings
from learnscope.data.tables.text_file import open_text
from learnscope.data.tables.workbook import DAMAGED, SIGNATURES, open_workbook

MAX_BYTES = 2_000_000_000
_TEXT_GROWTH = 8
_WORKBOOK_GROWTH = 30
"""Those two allow for the memory that reading takes, as a multiple of the file's size."""
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".ods")
SUFFIXES = frozenset({".csv", ".tsv", ".tab", ".txt", ".data", ".arff", ".gz", ".xls", *_WORKBOOKS})
_GZIP = b"\x1f\x8b"
_TOO_LARGE = f"The table is over {MAX_BYTES / 1e9:g} GB. Save a sample of its rows."


def open_file(path: Path, settings: TableSettings, expected: Expected) -> RawRows:
    raw = _contents(path)
    suffix = path.suffix.lower()
    if raw.startswith(_GZIP):
        raw = _unpacked(raw)
        suffix = Path(path.stem).suffix.lower()
    if not raw:
        raise InputError("The file is empty. Choose another.")
    if suffix == ".zip":
        raise InputError("This is a zip archive. Unpack it, and choose the table inside.")
    # Contents count for more than the suffix: many programs export plain text as ".xls".
    if raw.startswith(SIGNATURES):
        require_room(_WORKBOOK_GROWTH * len(raw))
        return open_workbook(raw, settings, expected)
    if suffix in _WORKBOOKS:
        raise InputError(DAMAGED)
    require_room(_TEXT_GROWTH * len(raw))
    return open_text(raw, suffix, settings, expected)


def _contents(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise InputError("This is a folder. Choose a table inside it.")
        if not path.exists():  # also false for a name that no file could have
            raise InputError("There is no such file. Check its path.")
        if path.stat().st_size > MAX_BYTES:
            raise InputError(_TOO_LARGE)
        require_room(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"The file cannot be opened ({error.strerror}). Check its path.") from None


def _unpacked(packed: bytes) -> bytes:
    """Measured first without being kept, since a small file may unpack to any size."""
    try:
        with gzip.open(io.BytesIO(packed)) as stream:
            stream.seek(MAX_BYTES)
            is_too_large = bool(stream.read(1))
            require_room(2 * stream.tell())
        if is_too_large:
            raise InputError(_TOO_LARGE)
        return gzip.decompress(packed)
    except (OSError, EOFError, zlib.error):
        raise InputError("This gzip file is damaged or cut short. Use another copy.") from None
