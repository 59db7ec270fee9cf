"""How long jobs say where they are, and how they are stopped."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Called now and then with the share done, from 0 to 1. It may raise to cancel the job."""


def unwatched(share: float) -> None:
    """The `Progress` of a job that nobody is watching."""
