"""Pieces of the messages and notes about tables."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from learnscope.base.errors import InputError


def quote(text: str) -> str:
    """Text from the file, short enough for a message."""
    text = text.strip()
    return repr(text if len(text) <= 40 else text[:39] + "…")


def listed(names: Sequence[str], most: int = 8) -> str:
    """Names for a message, cut short if there are many."""
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(quote, names[:most])) + rest


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Start every message raised inside with the name of the file."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
