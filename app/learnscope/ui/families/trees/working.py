"""The working behind one split: its sum written out, and its score at every threshold."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.data.dataset import Column
from learnscope.models.trees.nodes import ALONE
from learnscope.models.trees.split_analysis import Candidate
from learnscope.models.trees.structure import Tree
from learnscope.models.trees.wording import SIGNS
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.trees.naming import OR_MISSING, threshold_text
from learnscope.ui.layout import cut_bottom, cut_left
from learnscope.ui.views import axes
from learnscope.ui.views.camera import Camera
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.wording import brief, exact, fixed

MOST_TERMS = 6


def measure(side: Side) -> tuple[str, str]:
    """What impurity is called, in full and as a symbol."""
    if not side.classes:
        return "variance", "Var"
    return (
        ("Gini", "G") if side.experiment.values["model.criterion"] == "gini" else ("entropy", "H")
    )


def spelling(side: Side, all_digits: bool) -> Callable[[float], str]:
    """A variance is in the data's own units, so it may be of any size."""
    if all_digits:
        return exact
    return partial(fixed, decimals=3) if side.classes else partial(brief, digits=3)


def _unbracketed(label: str) -> str:
    """The sum puts each name in brackets of its own."""
    if label.startswith("(") and label.endswith(")"):
        return label[1:-1]
    return label


def branch_names(tree: Tree, candidate: Candidate, digits: int) -> list[str]:
    if not math.isfinite(candidate.threshold):
        return [_unbracketed(branch.label) for branch in candidate.branches]
    number = threshold_text(tree, candidate.feature, candidate.threshold, digits)
    return [
        f"{sign} {number}{OR_MISSING if branch.has_gaps else ''}"
        for sign, branch in zip(SIGNS, candidate.branches, strict=True)
    ]


def draw_sum(
    canvas: Canvas,
    area: Rect,
    side: Side,
    impurity: float,
    candidate: Candidate,
    names: list[str],
    spelled: Callable[[float], str],
) -> None:
    def spell(value: float) -> str:
        return spelled(value) if value else "0"

    symbol = measure(side)[1]
    total = sum(branch.size for branch in candidate.branches)
    some = candidate.branches[:MOST_TERMS]
    more = " − …" if len(candidate.branches) > MOST_TERMS else ""
    words = "".join(
        f" − {b.size:,}/{total:,} × {symbol}({name})" for b, name in zip(some, names, strict=False)
    )
    numbers = "".join(f" − {b.size:,}/{total:,} × {spell(b.impurity)}" for b in some)
    worked = f"= {spell(impurity)}{numbers}{more} = {spell(candidate.gain)}"
    if side.classes and side.experiment.values["model.criterion"] == "gain-ratio":
        worked += (
            f";  ratio = that ÷ {spell(candidate.split_information)} = {spell(candidate.score)}"
        )
    canvas.rule(area.x, area.y, area.w)
    for text, y, colour in (
        (f"Gain = {symbol}{words}{more}", 14, theme.INK),
        (worked, 35, theme.ACCENT),
    ):
        bold = colour == theme.ACCENT
        size = next((s for s in (14, 13, 12, 11) if canvas.measure(text, s, bold) <= area.w), 10)
        canvas.text(text, area.x, area.y + y, size, colour, bold=bold, room=area.w)


def draw_profile(
    canvas: Canvas, area: Rect, column: Column, thresholds: Floats, scores: Floats, best: Candidate
) -> None:
    cut_left(area, 42)
    cut_bottom(area, axes.BELOW - 2)
    low = float(thresholds.min())
    high = float(thresholds.max())
    pad = max(0.04 * (high - low), abs(high) * 1e-9) if high > low else max(abs(high) / 2, 1)
    camera = Camera(
        area, low - pad, 0, high + pad, 1.1 * float(np.nanmax([*scores, best.gain, 1e-9]))
    )
    labels = Column(f"threshold on {column.name}"), Column("gain")
    axes.draw_grid(canvas, camera, labels)
    canvas.curve(
        np.column_stack(camera.to_screen(thresholds, np.maximum(np.nan_to_num(scores), 0))),
        theme.MUTED,
        1.5,
    )
    if best.threshold == ALONE:  # it beats every threshold, and has none of its own
        level = camera.to_screen(low, best.gain)[1]
        canvas.dashes((area.left, level), (area.right, level), theme.ACCENT, 1.5)
        canvas.text("missing alone", area.right - 4, level + 10, 11, theme.ACCENT, align="right")
    elif camera.contains(best.threshold, best.gain):
        canvas.disc(camera.to_screen(best.threshold, best.gain), 4.5, theme.ACCENT, theme.CARD, 1)
    axes.draw_labels(canvas, camera, labels, 46)
