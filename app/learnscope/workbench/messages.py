"""The passing message at the foot of the window."""

import time
from collections.abc import Callable
from typing import NamedTuple


class Message(NamedTuple):
    text: str
    is_error: bool
    until: float


class Messages:
    """Any thread may speak."""

    def __init__(self) -> None:
        self.current: Message | None = None
        self.reword: Callable[[str], str] = str
        """Every text passes through it. A page takes out the folders that its user cannot see."""

    @property
    def showing(self) -> Message | None:
        """The current one, until its time is up."""
        message = self.current
        return message if message and time.monotonic() <= message.until else None

    def dismiss(self) -> None:
        self.current = None

    def say(self, text: str | None) -> None:
        if text:
            self.current = Message(self.reword(text), False, time.monotonic() + 3 + len(text) / 25)

    def complain(self, text: str) -> None:
        self.current = Message(self.reword(text), True, time.monotonic() + 8 + len(text) / 15)

    def forget_error(self) -> None:
        """It was about an earlier try."""
        if self.current and self.current.is_error:
            self.current = None
