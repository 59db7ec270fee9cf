"""The whole pipeline in words, from the rows that were read to a confusion matrix."""

from collections.abc import Iterator

import numpy as np

from learnscope.base.arrays import Ids
from learnscope.base.words import counted
from learnscope.data.prepared import Part
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import columns, cut_left, cut_top
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Frame, Side
from learnscope.workbench.text.data_notes import in_window_terms
from learnscope.workbench.text.remarks import repeats_in
from learnscope.workbench.text.wording import brief, class_name, percent

MOST_CLASSES = 12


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
    listed = ", ".join(dataset.features[:8]) + (", …" if len(dataset.features) > 8 else "")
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
    classes = frame.side.classes
    if frame.comparing:
        heading = f"Side {'AB'[frame.selected]} (X shows the other)"
        canvas.text(
            heading,
            area.x,
            cut_top(area, 22, 4).centery,
            13,
            theme.SIDES[frame.selected],
            bold=True,
        )
    repeats = repeats_in(side, context.background, context.player.playing)
    with scrolling(gui, "results", area) as content:
        for number, (stage, text) in enumerate(_stages(side, repeats).items(), 1):
            canvas.disc((content.x + 9, content.y + 9), 9, theme.mix(theme.ACCENT, 0.12))
            canvas.text(
                str(number),
                content.x + 9,
                content.y + 9,
                11,
                theme.ACCENT,
                bold=True,
                align="centre",
            )
            canvas.text(stage, content.x + 26, content.y + 9, bold=True)
            content.y = canvas.paragraph(text, content.x + 96, content.y, content.w - 96, 13) + 9
        if side.confusion is None:
            return
        parts = [part for part in Part if side.rows(part)]
        across = 2 if content.w > 100 * len(classes) + 160 else 1
        for first in range(0, len(parts), across):
            cut_top(content, 6)
            cells = zip(columns(content, across, 20), parts[first : first + across], strict=False)
            cut_top(
                content,
                max(
                    _draw_matrix(canvas, cell, part, side.confusion[part], classes)
                    for cell, part in cells
                ),
            )


def _draw_matrix(
    canvas: Canvas, area: Rect, part: Part, counts: Ids, classes: tuple[str, ...]
) -> float:
    """Returns its height."""
    top = area.y
    shown = np.sort(np.argsort(-counts.sum(axis=1), kind="stable")[:MOST_CLASSES])
    title = f"{part.name.capitalize()} rows"
    if len(shown) < len(classes):
        title += f", {len(shown)} largest classes"
    canvas.text(title, area.x, cut_top(area, 22).centery, bold=True)
    names = cut_left(area, 76, 4)
    width = min(area.w / len(shown), 84)
    canvas.text(
        "predicted",
        area.x + width * len(shown) / 2,
        cut_top(area, 16).centery,
        11,
        theme.MUTED,
        align="centre",
    )
    header = cut_top(area, 18)
    canvas.text("true class", names.right, header.centery, 11, theme.MUTED, align="right")
    for at, label in enumerate(shown):
        name = class_name(classes, label)
        canvas.text(
            name, header.x + width * (at + 0.5), header.centery, 12, align="centre", room=width - 4
        )
        line = cut_top(area, 32 if len(shown) < 6 else 24)
        canvas.text(name, names.right, line.centery, 12, align="right", room=names.w)
        for guess in shown:
            cell = cut_left(line, width)
            count = int(counts[label, guess])
            share = count / max(counts[label].sum(), 1)
            colour = theme.RIGHT if guess == label else theme.WRONG
            canvas.box(
                cell.inflate(-2, -2),
                theme.mix(colour, 0.1 + 0.35 * share) if count else theme.WELL,
                radius=4,
            )
            canvas.text(
                f"{count:,}",
                *cell.center,
                12,
                theme.INK if count else theme.FAINT,
                bold=guess == label,
                align="centre",
                room=width - 2,
            )
    return area.y - top + 8
