"""What a model answers across the plane, painted off the main loop.

While the model keeps changing the map is coarse. Once it holds still, it is painted again at the
screen's own resolution.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Bytes, Floats, Ids
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.views.camera import Camera
from learnscope.ui.views.projection import Projection
from learnscope.workbench.context import Context
from learnscope.workbench.workers.worker import CancelledError

TINT = 0.42
"""How strongly a map is coloured."""
EFFORT = 4e6
"""Multiplications for a coarse map."""

Painter = Callable[[Floats], Bytes]
"""From encoded rows to a colour for each."""


class _Map(NamedTuple):
    subject: object
    sheet: Canvas


def draw_map(
    canvas: Canvas,
    context: Context,
    id: str,
    camera: Camera,
    view: Projection,
    state: object,
    cost: int,
    paint: Painter,
    region_of: Callable[[Floats], Ids] | None = None,
) -> None:
    """`state` is whatever the colours depend on, and `cost` the work for one pixel.

    With `region_of`, a line is drawn wherever one region meets another.
    """
    area = canvas.pixels(camera.rect)
    background = context.background
    topic = ("map", id)
    subject = (state, view, camera.bounds, area.size, canvas.medium)
    shown: _Map | None = background.peek(topic)
    sharp = shown is not None and shown.subject == subject
    rows = max(int(EFFORT / (cost + len(view.encoder.names))), 576)
    stride = max(rows // 4, 128)
    shrink = 1.0 if sharp else min((rows / max(area.w * area.h, 1)) ** 0.5, 1)

    def work() -> _Map:
        width = max(round(area.w * shrink), 1)
        height = max(round(area.h * shrink), 1)
        xs, ys = camera.grid(width, height)
        image = np.empty((len(xs), 3), np.uint8)
        regions = np.zeros(len(xs), np.int64)
        for start in range(0, len(xs), stride):
            if sharp and not background.wants(topic, (subject, sharp)):
                raise CancelledError
            background.give_way()
            some = slice(start, start + stride)
            inputs = view.inputs_at(xs[some], ys[some])
            image[some] = paint(inputs)
            if region_of:
                regions[some] = region_of(inputs)
        if region_of:
            grid = regions.reshape(height, width)
            across = np.diff(grid, append=grid[:, -1:])
            down = np.diff(grid, axis=0, append=grid[-1:])
            image[np.flatnonzero(across | down)] = theme.mix(theme.MUTED, 0.8)
        sheet = canvas.sheet((area.w / canvas.scale, area.h / canvas.scale))
        sheet.image(sheet.rect, image.reshape(height, width, 3), smooth=True)
        return _Map(subject, sheet)

    if shown := background.latest(topic, (subject, sharp), work):
        canvas.paste(shown.sheet, camera.rect)
