"""Which encoding a text file is in. A guess that the detector is unsure of becomes a question."""

import re
from itertools import islice

from learnscope.base.errors import InputError
from learnscope.data.tables.wording import quote

NOT_TEXT = (
    "The file holds binary data, so it is not a text table. Save it as CSV, or set data.encoding "
    "if it is text."
)
_IN_DOUBT = "The file's encoding is in doubt."
_FIX = "Set data.encoding (Excel in Western Europe and America uses cp1252), or save it as UTF-8."
_BEYOND_ASCII = re.compile(rb"[\x80-\xff][^,;\t\r\n]{0,200}")
_COMMONEST = "cp1252"


def find_encoding(raw: bytes, usual: str | None) -> str:
    """`usual` is the answer to the question, if it was asked of an earlier file."""
    import chardet

    sample = _telling_part(raw)
    guesses = chardet.detect_all(
        sample,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        prefer_superset=True,
        compat_names=False,
        no_match_encoding=None,
    )
    best = guesses[0]["encoding"]
    confidence = guesses[0]["confidence"]
    if best and confidence > chardet.MINIMUM_THRESHOLD:
        return best
    if usual and not usual.lower().startswith("utf"):  # which the detector would have been sure of
        return usual
    if best is None:
        raise InputError(NOT_TEXT if confidence else f"{_IN_DOUBT} {_FIX}")
    # On a few words the detector is never sure, but it may have no rival that reads otherwise.
    rival = confidence / (2 if best == _COMMONEST else 5)
    readings: dict[str, str] = {}
    for guess in guesses:
        if guess["encoding"] and guess["confidence"] >= rival:
            readings.setdefault(sample.decode(guess["encoding"], "replace"), guess["encoding"])
    if len(readings) == 1:
        return best
    options = [f"{name} (giving {quote(text)})" for text, name in islice(readings.items(), 4)]
    raise InputError(f"{_IN_DOUBT} Is it {' or '.join(options)}? {_FIX}")


def _telling_part(raw: bytes) -> bytes:
    """The different cells that are not plain ASCII. Among the numbers they would be drowned."""
    if b"\0" in raw[:1_000]:  # UTF-16, or no text at all
        return raw
    cells: dict[bytes, None] = {}
    for found in islice(_BEYOND_ASCII.finditer(b"" if raw.isascii() else raw), 5_000):
        before = raw[max(found.start() - 20, 0) : found.start()]
        cells[re.split(rb"[^A-Za-z ]", before)[-1] + found[0]] = None
    return b" ".join(cells)
