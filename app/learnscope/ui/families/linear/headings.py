"""Fitting the names of inputs over narrow columns of numbers."""

import re
from typing import NamedTuple

from learnscope.ui.drawing.canvas import Canvas

SPACING = 6


class Heading(NamedTuple):
    lines: tuple[str, ...]
    inset: float
    """From the table's right edge to the column's."""


def fit_headings(
    canvas: Canvas, names: list[str], width: float, labels: float, numbers: float, size: float
) -> list[Heading]:
    """Equal columns if the names allow it. Else names take two lines, and columns what they need.

    `labels` is the width of the rows' names, over which the first heading may reach. `numbers` is
    the width of what goes under a heading.
    """
    room = width - labels
    share = room / max(len(names), 3)
    overhangs = [labels] + [0.0] * (len(names) - 1)
    broken = []
    needs = []
    for name, overhang in zip(names, overhangs, strict=True):
        lines = _on_two_lines(canvas, name, share + overhang - SPACING, size)
        broken.append(lines)
        needs.append(max(_width(canvas, lines, size) - overhang, numbers) + SPACING)
    widths = [share] * len(names) if max(needs) <= share else _shared_out(room, needs)

    headings = []
    for at, lines in enumerate(broken):
        own_room = widths[at] + overhangs[at] - SPACING
        if _width(canvas, lines, size) > own_room + 1:
            lines = (canvas.names(names, own_room, size)[at],)
        headings.append(Heading(lines, sum(widths[at + 1 :])))
    return headings


def _width(canvas: Canvas, lines: tuple[str, ...], size: float) -> float:
    return max(canvas.measure(line, size) for line in lines)


def _on_two_lines(canvas: Canvas, name: str, room: float, size: float) -> tuple[str, ...]:
    """Broken at the joint that makes it narrowest, unless it fits as it is."""
    choices: list[tuple[str, ...]] = [(name,)]
    if canvas.measure(name, size) > room:
        for joint in re.finditer(r"[ _=/-](?=.)", name[:100]):
            choices.append((name[: joint.end()].rstrip(), name[joint.end() :]))
    return min(choices, key=lambda lines: _width(canvas, lines, size))


def _shared_out(room: float, needs: list[float]) -> list[float]:
    """Each gets what it needs and a share of the rest. If room is short, the widest go without."""
    spare = room - sum(needs)
    if spare >= 0:
        return [need + spare / len(needs) for need in needs]
    widths = list(needs)
    for served, at in enumerate(sorted(range(len(needs)), key=needs.__getitem__)):
        widths[at] = min(needs[at], room / (len(needs) - served))
        room -= widths[at]
    return widths
