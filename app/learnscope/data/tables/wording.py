"""Pieces of the messages and notes about tables."""

from collections.abc import Sequence
from contextlib import AbstractContextManager

from learnscope.base.errors import prefixed


def quote(text: str) -> str:
    """Text from the file, short enough for a message."""
    text = text.strip()
    return repr(text if len(text) <= 40 else text[:39] + "…")


def listed(names: Sequence[str], most: int = 8) -> str:
    """Names for a message, cut short if there are many."""
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(quote, names[:most])) + rest


def naming(name: str | None) -> AbstractContextManager[None]:
    """Start every message raised inside with the name of the file."""
    return prefixed(f"{name}: " if name else "")
