"""Errors that users are meant to read."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class InputError(ValueError):
    """Something the user gave cannot be used. The message names the cause and the fix."""


@contextmanager
def prefixed(where: str) -> Iterator[None]:
    """Start the message of any `InputError` raised inside with where it arose."""
    try:
        yield
    except InputError as error:
        error.args = (f"{where}{error}",)
        raise


def suggest(word: str, known: Iterable[str], closeness: float = 0.6) -> str:
    """A sentence that offers the nearest valid spelling, or nothing if none is near."""
    by_lower = {name.lower(): name for name in known}
    nearest = get_close_matches(word.lower(), by_lower, n=1, cutoff=closeness)
    return f" Did you mean {by_lower[nearest[0]]!r}?" if nearest else ""


FORESEEN = (InputError, OSError, MemoryError)


def explain_failure(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, OSError):
        return (
            f"{error.strerror}{f': {error.filename}' if error.filename else ''}."
            if error.strerror
            else str(error)
        )
    # With addresses of 32 bits, as in a page, numpy refuses an array of 2 GB in these words.
    if isinstance(error, MemoryError) or str(error).startswith("array is too big"):
        return "There is not enough memory for that. Use fewer rows or columns."
    return f"Something went wrong inside learnscope: {error!r}"
