"""The whole pipeline in words, from the rows that were read to how each part fared."""

from collections.abc import Iterator

import numpy as np

from learnscope.base.arrays import Ids
from learnscope.base.words import counted
from learnscope.data.prepared import Part
from learnscope.ui import theme
from learnscope.ui.drawing import shapes
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import columns, cut_top
from learnscope.ui.views.chart_axes import Axis, draw_chart_axes
from learnscope.ui.views.confusion import draw_confusion, widths_for
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Frame, Side
from learnscope.workbench.text.data_notes import in_window_terms
from learnscope.workbench.text.remarks import repeats_in
from learnscope.workbench.text.wording import brief, percent

GAP = 24
MOST_POINTS = 600


def _edits(side: Side) -> Iterator[str]:
    """A sentence for each way in which the user has changed the rows."""
    edits = {} if side.experiment.data.streams else side.edits
    counts = {
        "drew": sum(row is not None for row_id, row in edits.items() if row_id < 0),
        "moved": sum(row is not None for row_id, row in edits.items() if row_id >= 0),
        "erased": sum(row is None for row_id, row in edits.items() if row_id >= 0),
    }
    for verb, count in counts.items():
        if count:
            yield f"You {verb} {counted(count, 'row')}."


def _stages(side: Side, repeats: str | None) -> dict[str, str]:
    prepared = side.start.prepared
    experiment = side.experiment
    dataset = prepared.dataset
    parts = [part for part in Part if side.rows(part)]
    listed = ", ".join(dataset.features[:8])
    if len(dataset.features) > 8:
        listed += f" and {len(dataset.features) - 8:,} more"
    features = f"{listed}."
    if len(prepared.encoder.names) > len(dataset.features):
        features += (
            f" Each category is an input of its own, making {len(prepared.encoder.names):,}."
        )
    scaling = "None: the learner sees the values as they are."
    if prepared.encoder.scales:
        centred = "mean 0 and " if experiment.centred else ""
        scaling = f"Numbers are brought to {centred}deviation 1, fitted on training rows only."
    split = ", ".join(f"{side.rows(part):,} {part.name.lower()}" for part in parts) or "No rows"
    if experiment.data.streams:
        split = f"None: a stream is scored on its newest {counted(side.rows(Part.TRAIN), 'point')}"
    rows = len(side.points.ids) if experiment.data.streams else len(dataset)
    read = f"{dataset.name}: {counted(rows, 'row')}, labelled by “{dataset.label}”."
    scores = [f"{percent(side.accuracy(part))} {part.name.lower()}" for part in parts]
    outcome = f"Always guessing the largest class scores {percent(side.baseline)}."
    if not side.classes:
        names = [part.name.lower() for part in parts]
        scores = [f"{brief(side.scores[f'{name}_rmse'])} {name}" for name in names]
        fits = [
            f"{brief(side.scores[f'{name}_r2'], 3)} {name}"
            for name in names
            if f"{name}_r2" in side.scores
        ]
        outcome = (
            f"That is the root mean square error. R² is {', '.join(fits) or 'undefined'}; "
            "guessing the mean scores 0."
        )
    return {
        "Data": " ".join([read, *_edits(side), *map(in_window_terms, prepared.notes)]),
        "Features": features,
        "Split": f"{split}.",
        "Scale": scaling,
        "Train": f"{experiment.kind.title}, {counted(side.step, 'step')}.",
        "Evaluate": f"{', '.join(scores) or 'Nothing to score'}. {outcome} {repeats or ''}",
    }


def draw_results(gui: Gui, context: Context, area: Rect, frame: Frame) -> None:
    canvas = gui.canvas
    side = frame.side
    if frame.comparing:
        heading = f"Side {'AB'[frame.selected]} (X shows the other)"
        canvas.text(heading, area.x, cut_top(area, 22, 4).centery, 13, bold=True)
    repeats = repeats_in(side, context.background, context.player.playing)
    with scrolling(gui, "results", area) as content:
        top = content.y
        _draw_stages(canvas, content, _stages(side, repeats))
        if side.confusion is not None or not side.classes:
            _draw_parts(canvas, content, side, area.h - (content.y - top))


def _draw_stages(canvas: Canvas, area: Rect, stages: dict[str, str]) -> None:
    for number, (stage, text) in enumerate(stages.items(), 1):
        y = area.y + 9
        canvas.disc((area.x + 9, y), 9, theme.WELL)
        canvas.text(str(number), area.x + 9, y, 11, theme.MUTED, bold=True, align="centre")
        canvas.text(stage, area.x + 26, y, bold=True)
        area.y = canvas.paragraph(text, area.x + 96, area.y, area.w - 96, 13) + 9


def _draw_parts(canvas: Canvas, area: Rect, side: Side, height: float) -> None:
    """How each part of the data fared, side by side if they fit. `height` is what is in sight."""
    parts = [part for part in Part if side.rows(part)]
    least = 230.0
    if side.confusion is not None:
        widths = widths_for(canvas, side.confusion[Part.TRAIN], side.classes)
        least = max(widths.names + widths.headed * len(side.classes), 210)
    across = max(min(int((area.w + GAP) // (least + GAP)), len(parts)), 1)
    for first in range(0, len(parts), across):
        cut_top(area, 6)
        cells = columns(area, across, GAP)
        for cell, part in zip(cells, parts[first : first + across], strict=False):
            _draw_part(canvas, cell, side, part, height - 44)
        area.y = max(cell.y for cell in cells)


def _draw_part(canvas: Canvas, area: Rect, side: Side, part: Part, height: float) -> None:
    line = cut_top(area, 22)
    title = f"{part.name.capitalize()} rows"
    x = line.x + canvas.text(title, line.x, line.centery, bold=True) + 8
    if side.confusion is not None:
        counts = side.confusion[part]
        canvas.text(
            f"{counts.trace():,} of {counts.sum():,} right", x, line.centery, 12, theme.MUTED
        )
        draw_confusion(canvas, area, counts, side.classes)
        return
    rows = np.flatnonzero(side.points.parts == part)
    some = rows[:: len(rows) // MOST_POINTS + 1]
    if len(some) < len(rows):
        canvas.text(f"{len(some):,} of {len(rows):,}", x, line.centery, 12, theme.MUTED)
    cut_top(area, 8)
    rect = cut_top(area, min(max(height, 190), area.w), 6)
    rect.w = min(rect.w, 1.3 * rect.h)
    if rect.colliderect(canvas.visible):
        _draw_scatter(canvas, rect, side, some)


def _draw_scatter(canvas: Canvas, area: Rect, side: Side, rows: Ids) -> None:
    """Predictions against the truth. Perfect ones lie on the diagonal."""
    truth = np.asarray(side.points.labels, np.float64)
    pad = 0.08 * float(np.ptp(truth)) or max(abs(float(truth[0])) / 2, 1)
    low = float(truth.min()) - pad
    high = float(truth.max()) + pad
    across = Axis(f"true {side.start.prepared.dataset.label}", low, high)
    camera = draw_chart_axes(canvas, area, across, Axis("predicted", low, high))
    canvas.dashes(camera.rect.bottomleft, camera.rect.topright, theme.GREY)
    predicted = np.nan_to_num(np.asarray(side.predicted[rows], np.float64), nan=high)
    beyond = (predicted <= low) | (predicted >= high)  # drawn hollow, at the edge
    xs, ys = camera.to_screen(truth[rows], np.clip(predicted, low, high))
    looks = {0: shapes.mark(1, theme.INK, faded=True), 1: shapes.mark(1, theme.WRONG, hollow=True)}
    canvas.symbols(looks, beyond.astype(int).tolist(), xs, ys, 7)
