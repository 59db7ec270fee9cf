"""What is charted as a run goes on: accuracy, loss, and the size of each layer's gradient."""

import math
from collections.abc import Callable

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.data.catalogue import STREAM_WINDOW
from learnscope.runs.run import CURVE_ROWS
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.views.chart_axes import Axis, as_percent
from learnscope.ui.views.curves import KEY_LINE, Curve, draw_curves, extent, is_large
from learnscope.ui.views.key import Pen
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.redraw_cache import in_turn
from learnscope.workbench.playback.frame import Frame, Side
from learnscope.workbench.text.wording import brief, fixed, percent

DASHED = (6.0, 5.0)
DOTTED = (2.0, 3.0)
LONG_DASHED = (12.0, 3.0)


def _points(side: Side, score: str, most: int = 200) -> Floats:
    """(position, value) rows, ending with the present one if that is the latest."""
    curve = side.curve[:: len(side.curve) // most + 1]
    every = (*curve, side.now) if curve[-1].step <= side.now.step else curve
    found = [(at, scores[score]) for _, at, scores in every if score in scores]
    return np.array(found, np.float64).reshape(-1, 2)


def _score_curves(frame: Frame, score: str, spell: Callable[[float], str]) -> list[Curve]:
    """Dashes tell the parts of the data apart, and ink or grey the sides of a comparison."""
    curves = []
    for letter, side, colour in zip("AB", frame.sides, theme.SIDES, strict=False):
        width = 1.6 if letter == "A" else 2.6  # so that B shows where A runs over it
        parts = {
            "train": ("train", Pen(colour, width)),
            "test": ("test", Pen(colour, width, DASHED)),
        }
        if not frame.comparing:
            parts["validation"] = ("validation", Pen(theme.GREY, 1.8, DOTTED))
            parts["oob"] = ("out of bag", Pen(theme.GREY, 1.5, LONG_DASHED))
            parts["train_plain"] = ("plain rule", Pen(theme.FAINT, 1))
        for part, (name, pen) in parts.items():
            if (column := f"{part}_{score}") in side.scores:
                label = f"{letter} {name}" if frame.comparing else name
                value = spell(side.scores[column])
                curves.append(Curve(label, pen, side, _points(side, column), value))
    return curves


def _rows_scored(side: Side) -> str:
    """Empty if the curves are scored on every row."""
    if side.experiment.data.streams:
        has_older_points = side.now.position > STREAM_WINDOW
        return f"scored on the newest {STREAM_WINDOW}" if has_older_points else ""
    sizes = [len(rows.chosen) for rows in side.every_row.values()]
    if max(sizes, default=0) <= CURVE_ROWS:
        return ""
    if len(sizes) == 1:
        return f"scored on {CURVE_ROWS} of {sizes[0]:,} rows"
    return f"scored on at most {CURVE_ROWS} rows"


def draw_accuracy(canvas: Canvas, area: Rect, frame: Frame, close_up: bool = False) -> None:
    """`close_up` leaves out the low scores of the start, once the last few per cent matter."""
    side = frame.side
    curves = _score_curves(frame, "accuracy", percent)
    if not is_large(area):
        curves = [curve._replace(value="") for curve in curves]
        if len(curves) == 1:
            curves = [curves[0]._replace(name="")]
    floor = 0.0
    if close_up:
        floor = _floor_under(curves)
        curves = [_from_last_passing(floor, curve) for curve in curves]
    elif side.baseline is not None:
        end = extent(frame, side.experiment.kind.axis)
        level = np.array([(0, side.baseline), (end, side.baseline)])
        pen = Pen(theme.GREY, 1, (3, 3))
        curves.append(Curve("largest class", pen, side, level, percent(side.baseline)))
    up = Axis("share of rows that it gets right", floor, 1, as_percent)
    draw_curves(canvas, area, frame, "Accuracy", up, curves, _rows_scored(side))


def _floor_under(curves: list[Curve]) -> float:
    """A round score that the last two thirds of every curve stay above."""
    later = [curve.points[len(curve.points) // 3 :, 1] for curve in curves]
    lowest = min((scores.min(initial=1) for scores in later), default=0)
    return next((floor for floor in (0.98, 0.96, 0.9, 0.8, 0.6) if floor < lowest), 0)


def _from_last_passing(floor: float, curve: Curve) -> Curve:
    last_below = np.flatnonzero(curve.points[:, 1] < floor).max(initial=0)
    return curve._replace(points=curve.points[last_below:])


def draw_loss(canvas: Canvas, area: Rect, frame: Frame) -> None:
    curves = _score_curves(frame, "loss", lambda loss: fixed(loss, 3))
    losses = np.concatenate([[1e-12], *(curve.points[:, 1] for curve in curves)])
    up = Axis("mean loss of a row", 0, 1.05 * float(losses[losses < 1e300].max()))
    draw_curves(canvas, area, frame, "Loss", up, curves, _rows_scored(frame.side))


def draw_gradients(canvas: Canvas, area: Rect, frame: Frame) -> None:
    """On a log scale, since layers can differ by many powers of ten."""
    side = frame.side
    title = "Gradient size by layer"
    layers = [name for name in side.scores if name.startswith("gradient_")]
    if not layers:
        canvas.text(title, area.x, area.y + 10, 14, bold=True)
        canvas.text("It appears with the first step.", area.x, area.y + 38, 12, theme.MUTED)
        return
    # Of a deep network, as many layers as can be named, evenly spaced.
    most = max(int((area.h - 24) // KEY_LINE), 2)
    shown = sorted({round(at) for at in np.linspace(0, len(layers) - 1, most)}, reverse=True)
    curves = []
    for rank, at in enumerate(shown):
        name = "output" if rank == 0 else f"hidden {at + 1}"
        colour = theme.mix(theme.GREY, rank / max(len(shown) - 1, 1), theme.INK)
        pen = Pen(colour, 1.5 if is_large(area) else 1, (None, DASHED, None, DOTTED)[rank % 4])
        points = _smoothed_logarithm(_points(side, layers[at], 100 if len(layers) < 5 else 60))
        size = side.scores[layers[at]]
        curves.append(Curve(name, pen, side, points, brief(size, 2 if size >= 1e-3 else 1)))
    powers = np.concatenate([curve.points[:, 1] for curve in curves])
    low = math.floor(powers.min())
    high = max(math.ceil(min(powers.max(), 300)), low + 2)
    up = Axis("root mean square, smoothed", low, high, _power_of_ten, whole=True)
    draw_curves(canvas, area, frame, title, up, curves, named_at_ends=True)


def _smoothed_logarithm(points: Floats) -> Floats:
    powers = np.log10(np.maximum(points[:, 1], 1e-16))
    if len(powers) > 30:  # one batch's gradient is noisy
        powers = np.convolve(np.pad(powers, 4, "edge"), np.ones(9) / 9, "valid")
    return np.column_stack([points[:, 0], powers])


def _power_of_ten(power: float) -> str:
    return brief(10.0**power) if -3 <= power <= 3 else f"1e{brief(power)}"


def chart_card(
    gui: Gui, name: str, rect: Rect, chart: Callable[[Canvas, Rect, Frame], None], frame: Frame
) -> None:
    in_turn(gui, name, rect, lambda area: chart(gui.canvas, area, frame))
