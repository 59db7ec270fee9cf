"""Which encoding a text file is in. A guess that the detector is unsure of becomes a question."""

import re
from itertools import islice

from learnscope.base.errors import InputError
from learnscope.data.tables.wording import quote

NOT_TEXT = (
    "The file holds binary data, so it is not a text table. Save it as CSV, or set data.encoding "
    "if it is text."
)
_BEYOND_ASCII = re.compile(rb"[\x80-\xff][^,;\t\r\n]{0,200}")
_RIVAL = 0.5
"""An encoding with this share of the best one's confidence is about as likely."""


def find_encoding(raw: bytes, usual: str | None) -> str:
    """`usual` is the answer to the question, if it was asked of an earlier file."""
    import chardet

    sample = _telling_part(raw)
    guesses = chardet.detect_all(
        sample,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        prefer_superset=True,
        compat_names=False,
    )
    best = guesses[0]
    if best["encoding"] is None:
        raise InputError(NOT_TEXT)
    if best["confidence"] > chardet.MINIMUM_THRESHOLD:
        return best["encoding"]
    if usual and not usual.lower().startswith("utf"):  # which the detector would have been sure of
        return usual
    readings: dict[str, str] = {}
    for guess in guesses:
        if guess["encoding"] and guess["confidence"] >= _RIVAL * best["confidence"]:
            readings.setdefault(sample.decode(guess["encoding"], "replace"), guess["encoding"])
    if len(readings) == 1:
        return best["encoding"]
    options = [f"{name} (giving {quote(text)})" for text, name in islice(readings.items(), 4)]
    raise InputError(
        f"The file's encoding is in doubt. Is it {' or '.join(options)}? Set data.encoding, or "
        "save the file as UTF-8."
    )


def _telling_part(raw: bytes) -> bytes:
    """The different cells that are not plain ASCII. Among the numbers they would be drowned."""
    if b"\0" in raw[:1_000]:  # UTF-16, or no text at all
        return raw
    cells: dict[bytes, None] = {}
    for found in islice(_BEYOND_ASCII.finditer(b"" if raw.isascii() else raw), 5_000):
        before = raw[max(found.start() - 20, 0) : found.start()]
        cells[re.split(rb"[^A-Za-z ]", before)[-1] + found[0]] = None
    return b" ".join(cells)
