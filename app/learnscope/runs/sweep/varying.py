"""The values of varied settings: as typed after `--vary`, and as cells of the results file."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from learnscope.base.errors import InputError
from learnscope.runs.setting_keys import find_key, parse_assignment
from learnscope.runs.spreadsheet import as_text

# Quoted text is one token, and so is any other character. The ' of O'Brien opens no quote.
_TOKEN = re.compile(r""""(?:\\.|[^"\\])*"|(?<!\w)'[^']*'|.""", re.DOTALL)


def parse_variations(options: Iterable[str]) -> dict[str, list[Any]]:
    """Each option is `key=a,b,c`, with values as in `--set`."""
    varied: dict[str, list[Any]] = {}
    for option in options:
        key, _, listed = (part.strip() for part in option.partition("="))
        words = _split(listed)
        if not all(words):
            raise InputError(
                f"--vary needs KEY=A,B,C with no empty value, such as --vary "
                f"training.learning_rate=0.1,1, but got {option!r}."
            )
        if key in varied:
            raise InputError(f"{key} is varied twice. List all its values in one --vary.")
        values: dict[str, Any] = {}
        for word in words:
            value = _parse(key, word)
            if (cell := to_cell(key, value)) in values:
                raise InputError(f"--vary {key} has the value {cell} twice. List it once.")
            values[cell] = value
        varied[key] = list(values.values())
    return varied


def to_cell(key: str, value: object) -> str:
    """The one spelling of a value, which `from_cell` reads back."""
    if isinstance(value, str) and value and from_cell(key, value) == value:
        return value
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False, default=str)


def from_cell(key: str, cell: str) -> Any:
    """With or without the apostrophe that guards a formula, since spreadsheets differ."""
    guarded = cell.startswith("'") and as_text(cell[1:]) == cell
    return _parse(key, cell[1:] if guarded else cell)


def _split(listed: str) -> list[str]:
    """At the commas that are outside brackets and quotes."""
    words = [""]
    depth = 0
    for token in _TOKEN.findall(listed):
        depth += (token == "[") - (token == "]")
        if token == "," and depth <= 0:
            words.append("")
        else:
            words[-1] += token
    return [word.strip() for word in words]


def _parse(key: str, word: str) -> Any:
    kind = find_key(key).schema["type"]
    # Spreadsheets write TRUE.
    _, value = parse_assignment(f"{key}={word.lower() if kind == 'boolean' else word}")
    if kind in ("number", "integer") and isinstance(value, str):
        with suppress(ValueError):  # .5 is not TOML, but it is the same setting as 0.5
            value = float(value)
    return _simplest(value)


def _simplest(value: object) -> object:
    """1.0 and 1 are the same value, and a spreadsheet turns one into the other."""
    if isinstance(value, list):
        return list(map(_simplest, value))
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    return value
