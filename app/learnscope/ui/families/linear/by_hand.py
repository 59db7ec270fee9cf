"""Setting up one step by hand: type the weights and the next sample, then take it."""

from dataclasses import dataclass, field
from functools import partial

from learnscope.data.edits import Row
from learnscope.models.linear.records import LinearModel
from learnscope.ui import theme
from learnscope.ui.dialogs.panel import panel
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.linear.view_state import LinearView
from learnscope.ui.layout import columns, cut_bottom, cut_right, cut_top
from learnscope.ui.widgets.buttons import button, segmented
from learnscope.ui.widgets.dropdown import dropdown
from learnscope.ui.widgets.field import number_field
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.row_editor import edit_row, labelled_line
from learnscope.ui.widgets.scroll import scrolling
from learnscope.ui.widgets.setting import setting_control
from learnscope.workbench.context import Context
from learnscope.workbench.editing.session import Session
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.rounding import in_own_units, spell_weights
from learnscope.workbench.text.wording import brief, class_name


@dataclass
class _Sample:
    cells: dict[str, float] = field(default_factory=dict)
    label: int = 1


def draw_by_hand(gui: Gui, context: Context) -> None:
    canvas = gui.canvas
    side = context.frame.side
    encoder = side.start.prepared.encoder
    sample = gui.remember("sample", _Sample)
    lines = max(len(encoder.names) + 1, 3)
    if len(side.classes) > 2:
        lines += 1  # to choose the output
    height = 244 + 34 * min(lines, 9)
    area = panel(gui, "One step by hand", 600, height, context.commands.close_dialog)
    hint = "Weights take effect as you enter them. Everything is in the data's own units."
    canvas.prose(area, hint, 12, theme.MUTED, gap=6)
    footer = cut_bottom(area, 32, 6)
    settings = cut_bottom(area, 62, 10)
    sample.label = min(sample.label, len(side.classes) - 1)

    with scrolling(gui, "dialog:by_hand", area) as content:
        left, right = columns(content, 2, 32)
        _weights(gui, context, left, side)
        _sample(gui, right, side, sample)
        content.y = max(left.y, right.y)
    names = ("model.bias", "training.update", "training.learning_rate")
    for cell, name in zip(columns(settings, 3, 16), names, strict=True):
        setting_control(
            gui, context, cell, side.experiment.keys[name], side.experiment.values[name]
        )

    def take() -> None:
        context.commands.close_dialog()
        row = Row(
            {column.name: sample.cells[column.name] for column in encoder.columns}, sample.label
        )
        context.player.send(lambda session: session.train_on(row))

    button(gui, "take", cut_right(footer, 140), "Take this step", take, look="primary")


def _weights(gui: Gui, context: Context, area: Rect, side: Side) -> None:
    model = side.model
    prepared = side.start.prepared
    assert isinstance(model, LinearModel)
    gui.canvas.text("WEIGHTS", area.x, cut_top(area, 26).centery, 11, theme.MUTED, bold=True)
    k = min(context.state(LinearView).output or 0, len(model.live) - 1)
    if len(model.live) > 1 and (rect := labelled_line(gui, area, "output for")):
        dropdown(
            gui,
            "weights:output",
            rect,
            dict(enumerate(prepared.dataset.classes)),
            k,
            partial(setattr, context.state(LinearView), "output"),
        )

    def set_weight(at: int, value: float) -> None:
        def command(session: Session) -> None:
            now = session.run.learner.model()  # not the one on screen, which may be a step behind
            assert isinstance(now, LinearModel)
            weights = prepared.encoder.weights_to_raw(now.live)
            weights[k, at] = value
            session.type_weights(weights.tolist())

        context.player.send(command)

    raw = prepared.encoder.weights_to_raw(model.live)[k]
    some_rows = in_own_units(side.points.inputs[:500], prepared.encoder)
    texts = spell_weights(raw.tolist(), some_rows, brief, 6)
    names = list(prepared.encoder.names)
    if side.experiment.model.has_bias:
        names.append("bias")
    for at, name in enumerate(names):
        if rect := labelled_line(gui, area, name):
            number_field(gui, f"weight:{at}", rect, texts[at], partial(set_weight, at))


def _sample(gui: Gui, area: Rect, side: Side, sample: _Sample) -> None:
    dataset = side.start.prepared.dataset
    gui.canvas.text("NEXT SAMPLE", area.x, cut_top(area, 26).centery, 11, theme.MUTED, bold=True)

    edit_row(gui, area, dataset.columns, sample.cells)
    if rect := labelled_line(gui, area, "label"):
        names = {k: class_name(dataset.classes, k) for k in range(len(dataset.classes))}
        widget = segmented if len(names) == 2 and max(map(len, names.values())) < 7 else dropdown
        widget(gui, "sample-label", rect, names, sample.label, partial(setattr, sample, "label"))
