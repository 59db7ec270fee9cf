"""Faults in drawing and in handling input, which the window outlives."""

import traceback

from learnscope.base.errors import explain_failure


class Faults:
    def __init__(self) -> None:
        self.reports: dict[str, str] = {}
        """What the user was told of each fault, by the calls that led to it."""

    def note(self, error: Exception) -> str:
        """Returns the words to show. A fault may recur on every frame, but is printed once."""
        calls = "".join(traceback.format_tb(error.__traceback__))
        words = explain_failure(error)
        if calls not in self.reports:
            traceback.print_exception(error)  # for a bug report
        self.reports[calls] = words
        return words
