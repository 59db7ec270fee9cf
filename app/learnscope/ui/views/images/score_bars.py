"""A model's guess for one image, and its score for each class."""

import numpy as np

from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import centred, columns, cut_bottom, cut_left, cut_top
from learnscope.workbench.images.scores import Scored
from learnscope.workbench.text.wording import fixed, percent

MOST_BARS = 12


def draw_scores(
    canvas: Canvas,
    area: Rect,
    name: str,
    classes: tuple[str, ...],
    scored: Scored | None,
    colour: theme.Colour,
) -> None:
    """The guess, and a bar for each class (of many, the likeliest)."""
    canvas.rule(area.x, cut_top(area, 1, 5).y, area.w)
    words = cut_left(area, 66, 4)
    roomy = area.h > 72
    canvas.text(name, words.x, words.y + 7, 12, colour, bold=True)
    scores = np.zeros(len(classes)) if scored is None else scored.scores[0, : len(classes)]
    guess = None if scored is None else min(int(scored.guesses[0]), len(classes) - 1)
    heights = scores
    if scored and guess is not None:
        y = words.y + (36 if roomy else 27)
        used = canvas.text(classes[guess], words.x, y, 30 if roomy else 20, bold=True, room=words.w)
        sure = percent(scores[guess]) if scored.are_shares else f"score {fixed(scores[guess], 2)}"
        place = (words.x, y + 24) if roomy else (words.x + used + 4, y + 2)
        canvas.text(sure, *place, 11, theme.MUTED, steady=True, room=words.right + 4 - place[0])
        if not scored.are_shares:
            heights = (scores - scores.min()) / (np.ptp(scores) or 1)
    shown = np.sort(np.argsort(-scores, kind="stable")[:MOST_BARS]).tolist()
    labels = cut_bottom(area, 16, 1)
    shares = np.nan_to_num(heights).clip(0, 1).tolist()
    for label, cell in zip(shown, columns(area, len(shown), 3), strict=True):
        bar = centred(cell, min(cell.w, 24), cell.h)
        is_guess = label == guess
        canvas.box(bar, theme.WELL, radius=3)
        filled = cut_bottom(bar.copy(), bar.h * shares[label])
        canvas.box(filled, colour if is_guess else theme.mix(colour, 0.45), radius=3)
        ink = theme.INK if is_guess else theme.MUTED
        canvas.text(
            classes[label], cell.centerx, labels.centery, 11, ink, bold=is_guess, align="centre"
        )
