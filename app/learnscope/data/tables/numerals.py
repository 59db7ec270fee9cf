"""What one cell says: a number as people write it, a word, or nothing."""

import math
import re
import unicodedata

from learnscope.data.dataset import Mark

NO_VALUE = frozenset({"", "?", "NaN", "nan", "#N/A", "#NA", "<NA>", "\\N"})
"""Missing even among categories that are taken just as written."""

MISSING = NO_VALUE | {"NA", "na", "N/A", "n/a", "N/a", "n.a.", "N.A.", "NAN", "NULL", "null"}
"""Missing in any other column. `None` is not here: it is a real answer to "how many patrons?"."""

NO_NUMBER = frozenset(
    {word.lower() for word in MISSING}
    | {"-", "--", "—", ".", "..", "...", "…", "missing"}
    | {"#div/0!", "#value!", "#num!", "#ref!", "#name?", "#null!"}
)
"""Missing among numbers only. Among words, a dash may be the opposite of a plus."""

TRUTHS = {"false": 0.0, "true": 1.0}
SIGNS = ("%", "$", "€", "£", "¥", "₹")
"""Units that are read with their number, in any cell."""

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u202a\u202c"))
# East Asian keyboards type wide twins of ASCII. NFKC would undo that, but also make 10² into 102.
_PLAIN = _INVISIBLE | {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_MINUS_SIGNS = str.maketrans("−–‐‑", "----")
_AMOUNT = re.compile(
    r"""'?                              # how a spreadsheet is told to keep a number as text
    (?P<open>\()? (?P<sign>[-+]?) (?:[$€£¥₹][ ]?(?P<late_sign>-?))?
    (?P<digits>[\d.,](?:[\d.,'’ ]*[\d.,])?) (?P<exponent>[eE][-+]?\d{1,4})?
    (?:[ ]?(?P<unit>[%$€£¥₹]))? (?(open)\)|(?P<last_sign>-?))""",
    re.VERBOSE,
)


def _digits(decimal: str, thousands: str) -> re.Pattern[str]:
    # Groups are of three digits, or of two before the last as in India's 12,34,567.
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands}'’ ]\d{{3}})+|[1-9]\d?(?:,\d\d)+{thousands}\d{{3}}"
    return re.compile(rf"(?=.*\d)(?P<whole>\d*|{grouped})(?:{decimal}(?P<fraction>\d*))?")


_DIGITS: dict[Mark, re.Pattern[str]] = {"point": _digits(r"\.", ","), "comma": _digits(",", r"\.")}
OTHER_MARK: dict[Mark, Mark] = {"point": "comma", "comma": "point"}


def tidy(cell: str) -> str:
    """The text without differences that nobody means: padding, invisible marks, wide letters."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell.translate(_PLAIN))
    return " ".join(cell.split())


def as_name(cell: str) -> str:
    """A category or a column's name. The apostrophe of `'-ve` only says that it is no formula."""
    name = tidy(cell)
    return name[1:] if name.startswith(("'=", "'+", "'-", "'@")) else name


def read_number(cell: str, mark: Mark) -> float | None:
    """The cell's number, NaN if it is missing, or None if it is a word."""
    text = tidy(cell).translate(_MINUS_SIGNS)
    if text.lower() in NO_NUMBER:
        return math.nan
    if text.lower().lstrip("+-") in ("inf", "infinity", "∞"):
        return math.inf  # its sign does not matter, as it will be refused
    amount = _AMOUNT.fullmatch(text)
    digits = amount and _DIGITS[mark].fullmatch(amount["digits"])
    if not amount or not digits:
        return None
    whole = re.sub(r"\D", "", digits["whole"])
    # Moving the point, unlike dividing by 100, makes 7.3% exactly the same number as 0.073.
    exponent = int((amount["exponent"] or "e0")[1:]) - (2 if amount["unit"] == "%" else 0)
    size = float(f"0{whole}.{digits['fraction'] or 0}e{exponent}")
    negative = amount["open"] or "-" in amount.group("sign", "late_sign", "last_sign")
    return -size if negative else size


def read_either(cell: str) -> float | None:
    """Like `read_number`, for questions that come before the decimal mark is known."""
    number = read_number(cell, "point")
    return read_number(cell, "comma") if number is None else number


def is_word(cell: str) -> bool:
    return read_either(cell) is None
