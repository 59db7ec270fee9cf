"""Which encoding a text file is in. A guess that the detector is unsure of becomes a question."""

import re
from collections.abc import Mapping
from itertools import islice

from learnscope.base.errors import InputError
from learnscope.data.tables.wording import quote

NOT_TEXT = (
    "The file holds binary data, so it is not a text table. Save it as CSV, or set data.encoding "
    "if it is text."
)
_BEYOND_ASCII = re.compile(rb"[\x80-\xff][^,;\t\r\n]{0,200}")
_WESTERN = "cp1252"
"""What Excel saves in Western Europe and America."""


class EncodingInDoubtError(InputError):
    def __init__(self, message: str, likely: Mapping[str, str] | None = None) -> None:
        super().__init__(message)
        self.likely = likely or {}
        """Some of the file's text, as each likely encoding reads it."""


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
    if best is None and confidence:
        raise InputError(NOT_TEXT)
    rivals = [guess["encoding"] for guess in guesses if guess["confidence"] >= confidence / 2]
    readings: dict[str, str] = {}
    for encoding in filter(None, [*rivals[:3], _WESTERN]):
        readings.setdefault(sample.decode(encoding, "replace"), encoding)
    if best and len(readings) == 1:  # unsure which it is, but they all give the same text
        return best
    likely = {encoding: text for text, encoding in readings.items()}
    options = " or ".join(f"{name} (giving {quote(text)})" for name, text in likely.items())
    raise EncodingInDoubtError(
        f"The file's encoding is in doubt. Is it {options}? Set data.encoding, or save the file "
        "as UTF-8.",
        likely,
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
