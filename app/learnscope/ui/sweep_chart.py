"""A sweep as a picture: the first varied key across, and a shape for each mix of the others."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from learnscope.base.files import replacing
from learnscope.base.words import counted
from learnscope.runs.sweep.plan import Cells
from learnscope.runs.sweep.summary import Results, has_diverged, scores_in, spread_of
from learnscope.ui import theme
from learnscope.ui.backend import Backend
from learnscope.ui.drawing import shapes
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Point, Rect
from learnscope.ui.layout import cut_right, cut_top
from learnscope.ui.views.camera import Camera
from learnscope.ui.views.chart_axes import Axis, Tick, as_percent, draw_chart_axes
from learnscope.workbench.text.wording import brief

SIZE = (900, 560)
SCALE = 2
Groups = Mapping[Cells, Results]


@dataclass(frozen=True)
class _Axis:
    """The score, upwards."""

    score: str
    logarithmic: bool

    def height(self, value: float) -> float:
        return math.log10(value) if self.logarithmic else value

    def label(self, height: float) -> str:
        if self.score.endswith("accuracy"):
            return as_percent(height)
        return brief(10**height, 2) if self.logarithmic else brief(height)

    @property
    def name(self) -> str:
        name = self.score.replace("_", " ").replace("rmse", "RMSE")
        return f"{name} (logarithmic)" if self.logarithmic else name

    def between(self, low: float, high: float) -> Axis:
        """With no ticks at scores that cannot be."""
        ceiling = 1 if self.score.endswith("accuracy") else math.inf
        floor = -math.inf if self.logarithmic else 0
        possible = Axis("", max(low, floor), min(high, ceiling), self.label)
        return Axis(self.name, low, high, marks=possible.ticks(8))


def save_sweep_chart(backend: Backend, keys: Cells, groups: Groups, path: Path) -> None:
    raster = backend.raster((SIZE[0] * SCALE, SIZE[1] * SCALE))
    canvas = Canvas(raster, SCALE)
    canvas.fill(canvas.rect, theme.BACKDROP)
    _draw(canvas, canvas.card(canvas.rect.inflate(-2 * theme.GAP, -2 * theme.GAP)), keys, groups)
    with replacing(path) as stream:
        stream.write(backend.png(raster.pixels()))


def _draw(canvas: Canvas, area: Rect, keys: Cells, groups: Groups) -> None:
    runs = [row for rows in groups.values() for row in rows]
    # The most telling of the scores that the most runs have.
    scores = scores_in(groups.values()) or ["steps"]
    score = max(scores, key=lambda name: sum(bool(row.get(name)) for row in runs))
    _, low, high = spread_of(runs, score) or (0, 0, 0)
    # A diverged run's error would otherwise flatten all the others.
    axis = _Axis(score, score.endswith("rmse") and high > 100 * low > 0)
    across = {cell: at for at, cell in enumerate(dict.fromkeys(cells[:1] for cells in groups))}
    series = {rest: at for at, rest in enumerate(dict.fromkeys(cells[1:] for cells in groups))}

    _draw_heading(canvas, area, axis, keys, runs, len(runs) // len(groups))
    if keys[1:]:
        _draw_legend(canvas, area, keys[1:], list(series))
    low = axis.height(low)
    high = axis.height(high)
    pad = 0.06 * (high - low) if high - low > 1e-9 * abs(high) else 0.02 * (abs(high) or 1)
    values = ["".join(cell) for cell in across]
    level = _values_axis(canvas, area.w - 80, keys[0] if keys else "", values)
    camera = draw_chart_axes(canvas, area, level, axis.between(low - pad, high + pad))
    lane = 0.8 / len(series)
    for cells, rows in groups.items():
        at = series[cells[1:]]
        x = across[cells[:1]] + 0.1 + lane * (at + 0.5)
        _draw_runs(canvas, camera, axis, rows, x, lane * camera.rect.w / len(across), at)


def _draw_heading(
    canvas: Canvas, area: Rect, axis: _Axis, keys: Cells, runs: Results, seeds: int
) -> None:
    line = cut_top(area, 24)
    title = axis.name[0].upper() + axis.name[1:] + (f" by {keys[0]}" if keys else "")
    canvas.text(title, line.x, line.centery, 16, bold=True, room=line.w)
    line = cut_top(area, 20, 14)
    guide = f"Median and range over {counted(seeds, 'seed')}. Each small mark is one run"
    guide += "; hollow ones diverged." if any(map(has_diverged, runs)) else "."
    canvas.text(guide, line.x, line.centery, 12, theme.MUTED, room=line.w)


def _draw_legend(canvas: Canvas, area: Rect, keys: Cells, series: list[Cells]) -> None:
    names = [", ".join(cells) for cells in series]
    width = min(max(canvas.measure(text, 12) for text in (*keys, *names)) + 24, 240)
    column = cut_right(area, width, 20)
    for key in keys:
        canvas.text(key, column.x, cut_top(column, 18).centery, 12, bold=True, room=width)
    for at, name in enumerate(canvas.names(names, width - 20, 12)):
        y = cut_top(column, 22).centery
        if column.h < 22 and at < len(names) - 1:
            canvas.text(f"and {len(names) - at:,} more", column.x, y, 12, theme.MUTED)
            return
        _draw_mark(canvas, (column.x + 7, y), at, 13, hollow=False)
        canvas.text(name, column.x + 20, y, 12, theme.MUTED)


def _values_axis(canvas: Canvas, width: float, key: str, values: list[str]) -> Axis:
    """A lane for each value. Of very many, only some are named."""
    every = math.ceil(len(values) * 48 / width)
    labels = canvas.names(values, every * width / len(values) - 6, 11)
    marks = [Tick(at + 0.5, labels[at]) for at in range(0, len(values), every)]
    return Axis(key or "runs, in the order of their seeds", 0, len(values), marks=marks)


def _draw_runs(
    canvas: Canvas, camera: Camera, axis: _Axis, rows: Results, x: float, room: float, series: int
) -> None:
    """One combination, in a lane that is `room` pixels wide."""
    if not (spread := spread_of(rows, axis.score)):
        return
    centre = camera.to_screen(x, 0.0)[0]
    median, low, high = (camera.to_screen(x, axis.height(value))[1] for value in spread)
    half = min(0.42 * room, 36)
    band = Rect(centre - half, high, 2 * half, low - high)
    canvas.box(band, theme.mix(_colour(series), 0.12), radius=0)
    for at, row in enumerate(rows):
        if row.get(axis.score):
            aside = 1.7 * half * ((at + 0.5) / len(rows) - 0.5)  # so that equal scores all show
            y = camera.to_screen(x, axis.height(float(row[axis.score])))[1]
            _draw_mark(canvas, (centre + aside, y), series, 10, hollow=has_diverged(row))
    canvas.fill(Rect(band.x, median - 1, max(band.w, 1), 2), _colour(series))


def _draw_mark(canvas: Canvas, centre: Point, series: int, size: float, *, hollow: bool) -> None:
    canvas.symbol(shapes.mark(series, _colour(series), hollow=hollow), centre, size)


def _colour(series: int) -> theme.Colour:
    """Neighbours differ in shade as well as in shape. A hue would pass for a class."""
    return theme.GREY if series % 2 else theme.INK
