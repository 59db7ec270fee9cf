"""The working behind one split: its sum, each branch's impurity, and the gain at each threshold."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from learnscope.base.arrays import Floats, Ids
from learnscope.base.words import counted
from learnscope.models.trees.nodes import ALONE
from learnscope.models.trees.split_analysis import Candidate, SplitAnalysis
from learnscope.models.trees.wording import KNOWN, LACKING, SIGNS
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.trees.bars import draw_shares
from learnscope.ui.families.trees.naming import (
    MOST_CLASSES_NAMED,
    OR_MISSING,
    Wording,
    classes_among,
    tally,
)
from learnscope.ui.layout import cut_top
from learnscope.ui.views.chart_axes import Axis, draw_chart_axes
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.wording import brief, exact, fixed

MOST_TERMS = 12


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


def _spelled(wording: Wording, value: float) -> str:
    return spelling(wording.side, wording.all_digits)(value) if value else "0"


def _branch_names(wording: Wording, split: Candidate) -> list[str]:
    if not math.isfinite(split.threshold):
        # The sum puts each name in brackets of its own.
        labels = (branch.label for branch in split.branches)
        return [label[1:-1] if label in (KNOWN, LACKING) else label for label in labels]
    number = wording.threshold(split.feature, split.threshold)
    return [
        f"{sign} {number}{OR_MISSING if branch.has_gaps else ''}"
        for sign, branch in zip(SIGNS, split.branches, strict=True)
    ]


def _draw_terms(
    canvas: Canvas,
    area: Rect,
    terms: Sequence[str],
    size: int,
    colour: theme.Colour,
    bold: bool = False,
) -> None:
    """Cut from the top of `area`. Lines break between the terms."""
    lines = [terms[0]]
    for term in terms[1:]:
        if canvas.measure(f"{lines[-1]} {term}", size, bold) <= area.w:
            lines[-1] += f" {term}"
        else:
            lines.append(term)
    for line in lines:
        canvas.prose(area, line, size, colour, bold=bold)


def draw_sum(
    canvas: Canvas, area: Rect, wording: Wording, impurity: float, split: Candidate, size: int
) -> None:
    """In symbols and then in numbers, cut from the top of `area`."""
    side = wording.side
    spell = partial(_spelled, wording)
    symbol = measure(side)[1]
    total = sum(branch.size for branch in split.branches)
    symbols = [f"Gain = {symbol}"]
    numbers = [f"= {spell(impurity)}"]
    names = _branch_names(wording, split)
    for branch, name in zip(split.branches[:MOST_TERMS], names, strict=False):
        symbols.append(f"− {branch.size:,}/{total:,} × {symbol}({name})")
        numbers.append(f"− {branch.size:,}/{total:,} × {spell(branch.impurity)}")
    if others := split.branches[MOST_TERMS:]:
        symbols.append(f"− the same for {len(others):,} more")
        numbers.append(f"− {spell(sum(each.size / total * each.impurity for each in others))}")
    numbers.append(f"= {spell(split.gain)}")
    _draw_terms(canvas, area, symbols, size, theme.INK)
    _draw_terms(canvas, area, numbers, size, theme.ACCENT, bold=True)
    if side.classes and side.experiment.values["model.criterion"] == "gain-ratio":
        ratio = [
            f"Ratio = {spell(split.gain)}",
            f"÷ {spell(split.split_information)}",
            f"= {spell(split.score)}",
        ]
        _draw_terms(canvas, area, ratio, size, theme.ACCENT, bold=True)
        sizes = np.array([branch.size for branch in split.branches])
        terms = ["The divisor is the entropy of the branches' sizes:", *_entropy_terms(sizes)]
        if len(sizes) <= MOST_TERMS:
            _draw_terms(canvas, area, terms, size - 1, theme.MUTED)


def _entropy_terms(counts: Ids) -> list[str]:
    shares = (f"{count:,}/{counts.sum():,}" for count in counts)
    return [f"− {share} log₂ {share}" for share in shares]


def _impurity_terms(wording: Wording, counts: Ids, impurity: float) -> list[str]:
    name, symbol = measure(wording.side)
    present = counts[classes_among(counts)]
    result = f"= {_spelled(wording, impurity)}"
    if not 1 < len(present) <= MOST_CLASSES_NAMED:
        return [symbol, result]
    if name == "Gini":
        squares = (f"− ({count:,}/{present.sum():,})²" for count in present)
        return [f"{symbol} = 1", *squares, result]
    return [f"{symbol} =", *_entropy_terms(present), result]


def draw_branches(
    canvas: Canvas, area: Rect, wording: Wording, found: SplitAnalysis, split: Candidate, size: int
) -> None:
    """The rows before the split and down each branch, and the impurity that follows from them."""
    total = sum(branch.size for branch in split.branches)
    groups = [("Before the split", total, found.counts, found.impurity)]
    names = _branch_names(wording, split)
    for branch, name in zip(split.branches[:MOST_TERMS], names, strict=False):
        groups.append((name, branch.size, branch.counts, branch.impurity))
    for name, rows, counts, impurity in groups:
        canvas.prose(area, f"{name}: {counted(rows, 'row')}", size, bold=True, gap=2)
        bar = cut_top(area, 0.6 * size, 3)
        bar.w = max(bar.w * rows / total, 2)
        if wording.side.classes:
            draw_shares(canvas, bar, counts)
            canvas.prose(area, tally(wording.side, counts), size, theme.MUTED)
        else:
            canvas.fill(bar, theme.FAINT)
        _draw_terms(canvas, area, _impurity_terms(wording, counts, impurity), size, theme.INK)
        cut_top(area, 0.8 * size)


def draw_profile(
    canvas: Canvas,
    area: Rect,
    wording: Wording,
    thresholds: Floats,
    gains: Floats,
    split: Candidate,
) -> None:
    """The gain at every threshold that could be chosen, with a dot on the split's own."""
    cuts = np.append(thresholds, split.threshold) if split.threshold != ALONE else thresholds
    low = float(cuts.min())
    high = float(cuts.max())
    pad = max(0.04 * (high - low), abs(high) * 1e-9) if high > low else max(abs(high) / 20, 0.1)
    across = Axis(f"threshold on {wording.feature(split.feature)}", low - pad, high + pad)
    up = Axis("gain", 0, float(np.nanmax([*gains, split.gain])) or 1)
    above = cut_top(area, 18)
    camera = draw_chart_axes(canvas, area, across, up)
    points = np.column_stack(camera.to_screen(thresholds, np.nan_to_num(gains)))
    canvas.curve(points, theme.INK, 1.4)
    x, y = camera.to_screen(min(split.threshold, high), max(split.gain, 0))
    if split.threshold == ALONE:  # it beats every threshold, and has none of its own
        canvas.dashes((camera.rect.left, y), (camera.rect.right, y), theme.ACCENT, 1.5)
        words = "missing alone"
    else:
        canvas.dashes((x, above.bottom - 3), (x, camera.rect.bottom), theme.ACCENT, 1, 3)
        canvas.disc((x, y), 4.5, theme.ACCENT, theme.CARD, 1)
        words = wording.threshold(split.feature, split.threshold)
    label = Rect(0, above.y, canvas.measure(words, 11, bold=True), 14)
    label.centerx = x
    label = label.clamp(above)
    canvas.text(words, label.x, label.centery, 11, theme.ACCENT, bold=True)
