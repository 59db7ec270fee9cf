"""Recolouring many points, beside matplotlib at its fastest."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from benchmarks.measuring import Result, race
from learnscope.runs.opening import open_runs
from learnscope.ui import theme
from learnscope.ui.backends.desktop import DESKTOP
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.views.camera import Camera
from learnscope.ui.views.dots import draw_dots
from learnscope.ui.views.projection import projection_of
from learnscope.workbench.editing.session import Session
from learnscope.workbench.playback.frame import frame_of

SIDE = 600


def points() -> Iterator[Result]:
    side = frame_of(Session(open_runs(None, {"data.points": 100_000}))).side
    xs, ys = side.points.inputs.T.copy()
    guesses = cycle(np.random.default_rng(0).integers(2, size=(3, len(xs)), dtype=np.int32))
    canvas = Canvas(DESKTOP.raster((SIDE, SIDE)), 1)

    def ours() -> None:
        canvas.fill(canvas.rect, theme.CARD)
        camera = Camera(canvas.rect, -1, -1, 1, 1)
        draw_dots(canvas, camera, projection_of(side, ()), replace(side, predicted=next(guesses)))

    figure = Figure(figsize=(SIDE / 100, SIDE / 100), dpi=100)
    agg, axes = FigureCanvasAgg(figure), figure.add_axes((0, 0, 1, 1))
    dots = axes.scatter(xs, ys, s=1, marker="s", linewidths=0, antialiased=False, animated=True)
    agg.draw()
    background, colours = agg.copy_from_bbox(axes.bbox), np.array([theme.WRONG, theme.RIGHT]) / 255

    def theirs() -> None:
        agg.restore_region(background)
        dots.set_facecolor(colours[(next(guesses) == side.points.labels).astype(int)])
        axes.draw_artist(dots)

    yield race("100k recoloured points", ours, theirs, 100)
