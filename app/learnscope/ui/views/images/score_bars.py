"""A model's guess for one image, and its score for each class."""

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import centred, columns, cut_bottom, cut_left, cut_top
from learnscope.workbench.images.scores import Scored
from learnscope.workbench.text.wording import fixed, percent

MOST_BARS = 12


def draw_scores(
    canvas: Canvas, area: Rect, name: str, classes: tuple[str, ...], scored: Scored | None
) -> None:
    """The guess, and a bar for each class (of many, the likeliest)."""
    canvas.rule(area.x, cut_top(area, 1, 4).y, area.w)
    words = cut_left(area, 80 if area.w > 400 else 66, 4)
    canvas.text(name, words.x, cut_top(words, 14).centery, 12, bold=True)
    if scored is None:
        _draw_bars(canvas, area, classes, np.zeros(len(classes)), None)
        return
    scores = scored.scores[0, : len(classes)]
    guess = min(int(scored.guesses[0]), len(classes) - 1)
    if scored.are_shares:
        _draw_guess(canvas, words, classes[guess], percent(scores[guess]))
        _draw_bars(canvas, area, classes, scores, guess)
    else:
        _draw_guess(canvas, words, classes[guess], fixed(scores[guess], 2), "score ")
        _draw_bars(canvas, area, classes, (scores - scores.min()) / (np.ptp(scores) or 1), guess)


def _draw_guess(canvas: Canvas, room: Rect, guess: str, score: str, label: str = "") -> None:
    if room.h > 52:
        size = min(room.h - 24, 44)
        line = cut_top(room, size + 6)
        canvas.text(guess, line.x, line.centery, size, bold=True, room=line.w)
        score = label + score
    else:
        cut_left(room, canvas.text(guess, room.x, room.y + 11, 18, bold=True, room=room.w), 4)
        cut_top(room, 5)
    canvas.text(score, room.x, room.y + 8, 11, theme.MUTED)


def _draw_bars(
    canvas: Canvas, area: Rect, classes: tuple[str, ...], heights: Floats, guess: int | None
) -> None:
    shown = np.sort(np.argsort(-heights, kind="stable")[:MOST_BARS]).tolist()
    size = 14 if area.w > 340 and area.h > 80 else 11
    labels = cut_bottom(area, size + 5, 1)
    shares = np.nan_to_num(heights).clip(0, 1).tolist()
    for label, cell in zip(shown, columns(area, len(shown), 3), strict=True):
        bar = centred(cell, min(cell.w, 44), cell.h)
        is_guess = label == guess
        canvas.box(bar, theme.WELL, radius=3)
        filled = cut_bottom(bar.copy(), bar.h * shares[label])
        canvas.box(filled, theme.ACCENT if is_guess else theme.MUTED, radius=3)
        ink = theme.INK if is_guess else theme.MUTED
        canvas.text(
            classes[label], cell.centerx, labels.centery, size, ink, bold=is_guess, align="centre"
        )
