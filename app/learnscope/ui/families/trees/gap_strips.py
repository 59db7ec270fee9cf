"""Where a tree sends missing numbers, on the plane.

A row that lacks a plotted number is drawn at that number's mean, but a tree does not treat it as
the mean. So a strip along the mean takes the colours that such rows really get.
"""

from collections.abc import Iterator

import numpy as np

from learnscope.base.arrays import Bytes
from learnscope.models.trees.structure import Tree
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.views.camera import Camera
from learnscope.ui.views.decision_map import Painter
from learnscope.ui.views.projection import Projection
from learnscope.workbench.context import Context

WIDTH = 14
SAMPLES = 200


def strips_of(camera: Camera, view: Projection, tree: Tree) -> Iterator[tuple[int, Rect]]:
    """Each axis that is a number with gaps, and its strip on screen if that is in view."""
    for axis, feature in enumerate(view.indices):
        if view.encoder.columns[feature].categories is None and tree.examples.has_gaps[feature]:
            mean = float(view.encoder.typical[feature])
            strip = camera.rect.copy()
            if not camera.bounds[axis] < mean < camera.bounds[axis + 2]:
                continue
            if axis == 0:
                strip.x = camera.to_screen(mean, camera.top)[0] - WIDTH / 2
                strip.w = WIDTH
            else:
                strip.y = camera.to_screen(camera.left, mean)[1] - WIDTH / 2
                strip.h = WIDTH
            yield axis, strip


def colour_strips(
    canvas: Canvas,
    context: Context,
    id: str,
    camera: Camera,
    view: Projection,
    strips: dict[int, Rect],
    state: object,
    paint: Painter,
) -> None:
    """`state` is whatever the colours depend on."""

    def work() -> list[Bytes]:
        gaps = np.full(SAMPLES, np.nan)
        xs = camera.grid(SAMPLES, 1)[0]
        ys = camera.grid(1, SAMPLES)[1]
        return [
            paint(view.inputs_at(gaps, ys)).reshape(SAMPLES, 1, 3),
            paint(view.inputs_at(xs, gaps)).reshape(1, SAMPLES, 3),
            paint(view.inputs_at(gaps[:1], gaps[:1])).reshape(1, 1, 3),
        ]

    colours = context.background.latest(("gaps", id), (state, view, camera.bounds), work)
    if colours is None:
        return
    pieces = [(strip, colours[axis]) for axis, strip in strips.items()]
    if len(strips) == 2:  # where they cross, both numbers are missing
        pieces.append((strips[0].clip(strips[1]), colours[2]))
    for rect, image in pieces:
        canvas.image(rect, image, smooth=True)


def label_strips(canvas: Canvas, view: Projection, strips: dict[int, Rect]) -> None:
    for strip in strips.values():
        canvas.box(strip, None, theme.MUTED, 0)
    plane = canvas.visible
    for axis, strip in strips.items():
        text = f"{(view.x, view.y)[axis].name} missing"
        if canvas.measure(text, 11) > 0.4 * plane.w:  # the axis beside the strip has the name
            text = "missing"
        pill = Rect(0, 0, canvas.measure(text, 11) + 12, 17)
        if axis == 0:
            pill.centerx = strip.centerx
            pill.y = strip.top + 3
        else:
            pill.right = strip.right - 3
            pill.bottom = strip.top - 2
            if pill.top < plane.top + 22:  # where the other strip's label may be
                pill.y = max(strip.bottom + 2, plane.top + 22)
        pill = pill.clamp(plane)
        canvas.box(pill, theme.CARD, theme.OUTLINE, 8)
        canvas.text(text, *pill.center, 11, align="centre")
