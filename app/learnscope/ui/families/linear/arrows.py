"""w as an arrow, and an update as a sum of arrows, at a stated scale."""

import math

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.models.linear.records import LinearModel, LinearStep
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect, Vector, enclosing
from learnscope.ui.views.camera import Camera, Line
from learnscope.ui.views.projection import Projection
from learnscope.ui.views.tags import Tags
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.wording import brief

SHORTEST = 0.12
LONGEST = 0.55
"""Between these shares of the plot's shorter side, the longest arrow has its true length."""
CAPTION_WIDTH = 260
"""Roughly, to know whether the arrows would be in its way."""


def draw_arrows(canvas: Canvas, tags: Tags, camera: Camera, view: Projection, side: Side) -> None:
    model = side.model
    assert isinstance(model, LinearModel)
    lines = view.lines(model.live)
    if len(lines) != 1 or not view.is_numeric:
        return
    step = side.explanation
    has_moved = isinstance(step, LinearStep) and step.change.any()
    after = _on_screen(camera, view, model.live[0])
    before = after
    change = Vector()
    if isinstance(step, LinearStep) and has_moved:
        before = _on_screen(camera, view, step.before[0])
        change = _on_screen(camera, view, step.change[0])
    longest = max(after.length(), before.length(), change.length())
    if not 1e-200 < longest < 1e200:
        return
    factor = _factor_for(longest / min(camera.rect.size))
    after *= factor
    before *= factor
    tail = _tail(camera, lines[0], [before, after])

    arrows = [("w", tail, tail + after, theme.INK)]
    if isinstance(step, LinearStep) and has_moved:
        arrows.append(("w before", tail, tail + before, theme.MUTED))
        if not step.forget:  # or else Δw is w
            arrows.append(("Δw", tail + before, tail + after, theme.ACCENT))
    for _, start, end, colour in reversed(arrows):
        canvas.arrow(start, end, colour, 2.4)
        tags.keep_clear_of_line(start, end)
    canvas.disc(tail, 3, theme.INK)

    middle = tail + (before + after) / 3
    corner = camera.rect.topleft
    inwards = Vector(1, 1)
    if middle.y < camera.rect.centery and middle.x < camera.rect.x + CAPTION_WIDTH:
        corner = camera.rect.bottomleft
        inwards = Vector(1, -1)
    tags.put(_caption(view, factor), corner, inwards.unit(), theme.INK, edge=theme.OUTLINE)
    for name, start, end, colour in arrows:
        label = name if factor == 1 else f"{brief(factor)} × {name}"
        tags.put(label, start.lerp(end, 0.5), _outside(start, end, middle), colour, bold=True)


def _on_screen(camera: Camera, view: Projection, weights: Floats) -> Vector:
    """Its true length in pixels. A weight is measured in the same units as its input."""
    x, y = view.inputs_shown
    spread = view.encoder.spread
    across = weights[x] * spread[x] * camera.rect.w / (camera.right - camera.left)
    up = weights[y] * spread[y] * camera.rect.h / (camera.top - camera.bottom)
    return Vector(float(across), -float(up))


def _factor_for(length: float) -> float:
    """1 if that reads well. Else the largest of …, 0.2, 0.5, 2, 5, 10, … that fits."""
    if SHORTEST <= length <= LONGEST:
        return 1.0
    most = LONGEST / length
    power = 10.0 ** math.floor(math.log10(most))
    return next((digit * power for digit in (5, 2) if digit * power <= most), power)


def _tail(camera: Camera, line: Line, arrows: list[Vector]) -> Vector:
    """The point of the line nearest the plot's centre, moved until every arrow is in view."""
    tail = Vector(*camera.rect.center)
    if camera.segment(line) and (on_screen := camera.on_screen(line)):
        a, b, distance = on_screen
        tail -= Vector(a, b) * distance
    span = enclosing(Rect(*(tail + arrow), 0, 0) for arrow in [Vector(), *arrows])
    inside = span.clamp(camera.rect.inflate(-16, -16))
    return tail + inside.topleft - span.topleft


def _outside(start: Vector, end: Vector, middle: Vector) -> Vector:
    """At right angles to an arrow, away from the middle of the triangle that the arrows make."""
    if (end - start).length() < 0.01:
        return Vector(0, 1)
    aside = (end - start).unit().rotate(90)
    return -aside if aside.dot(middle - start) > 0 else aside


def _caption(view: Projection, factor: float) -> str:
    if factor == 1:
        words = "Arrows are to scale"
    elif factor < 1:
        words = f"Arrows are shortened to {brief(factor)} × true length"
    else:
        words = f"Arrows are lengthened to {brief(factor)} × true length"
    spreads = view.encoder.spread[list(view.inputs_shown)]
    if np.any(spreads != 1):
        across, up = (brief(spread, 3) for spread in spreads)
        words += f". Inputs are scaled: 1 is {across} across, {up} up"
    return words
