"""What separates the cells of a text file, and how they are quoted."""

import re
from dataclasses import dataclass

from learnscope.data.tables.table import Delimiter

# Rarest in ordinary text first, which settles ties.
CHARACTERS: dict[Delimiter, str] = {
    "tab": "\t",
    "semicolon": ";",
    "bar": "|",
    "comma": ",",
    "space": " ",
}
_NAMES = {character: name for name, character in CHARACTERS.items()}
_DECLARATION = re.compile(r'"?sep=([\t;|, ])"?[\t;|, ]*$', re.IGNORECASE)
_IN_QUOTES = re.compile(r'"[^"]*"')
_SINGLE_QUOTE = re.compile(r"(?:^|[\t;|, ])'", re.MULTILINE)


@dataclass(frozen=True)
class Dialect:
    delimiter: Delimiter
    quote: str = '"'
    escape: str | None = None


def declared_delimiter(first_line: str) -> Delimiter | None:
    """Excel lets a file name its separator in a first line such as `sep=;`."""
    declaration = _DECLARATION.match(first_line.rstrip("\r\n"))
    return _NAMES[declaration[1]] if declaration else None


def find_dialect(sample: str, given: Delimiter | None) -> Dialect:
    """The dialect of a file that starts with `sample`."""
    candidates = [given] if given else _candidates(sample)
    if len(candidates) == 1 and not _SINGLE_QUOTE.search(sample) and '\\"' not in sample:
        return Dialect(candidates[0])  # nothing to choose between

    from clevercsv import Detector

    found = Detector().detect(sample, delimiters=[CHARACTERS[name] for name in candidates])
    if found is None or _NAMES.get(found.delimiter) not in candidates:
        return Dialect(candidates[0])
    # A sample without quotes says nothing about the rest of the file, so expect the usual ones.
    quote = "'" if found.quotechar == "'" else '"'
    escape = "\\" if found.escapechar == "\\" and "\\" + quote in sample else None
    return Dialect(_NAMES[found.delimiter], quote, escape)


def _candidates(sample: str) -> list[Delimiter]:
    """The separators that are on many lines. A space counts only when nothing else does."""
    lines = [line for line in _IN_QUOTES.sub("q", sample).splitlines() if line.strip()]
    lines = [line for line in lines if not line.startswith("#")] or lines
    counts = {
        name: sum(character in (line.strip() if name == "space" else line) for line in lines)
        for name, character in CHARACTERS.items()
    }
    spaces = counts.pop("space")
    if spaces == len(lines) and _has_only_decimal_commas(lines):
        counts["comma"] = 0
    most = max(counts.values())
    if most and most >= len(lines) / 3:
        return [name for name, count in counts.items() if count >= 0.7 * most]
    return ["space"] if spaces > len(lines) / 2 else ["comma"]


def _has_only_decimal_commas(lines: list[str]) -> bool:
    """Whether all commas are like those in `1,5 2,5 yes`."""
    words = [word for line in lines for word in line.split() if "," in word]
    return all(re.fullmatch(r"-?\d+,\d+", word) for word in words)
