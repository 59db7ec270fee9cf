"""Sharing one progress bar between the stages of reading."""

from learnscope.base.progress import Progress

_SPLITTING = 0.5
"""The share of the time that goes on splitting the file into cells."""


def while_splitting(progress: Progress) -> Progress:
    return lambda share: progress(share * _SPLITTING)


def while_converting(progress: Progress, position: int, columns: int) -> Progress:
    """For one of the columns. A column may be tried twice, but the bar never goes back."""
    furthest = 0.0

    def report(share: float) -> None:
        nonlocal furthest
        furthest = max(furthest, share)
        progress(_SPLITTING + (1 - _SPLITTING) * (position + furthest) / columns)

    return report
