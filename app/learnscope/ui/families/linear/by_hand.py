"""Setting up one step by hand: type the weights and the next sample, then take it."""

from functools import partial

from learnscope.data.edits import Row
from learnscope.models.linear.records import LinearModel
from learnscope.ui import theme
from learnscope.ui.dialogs.dock import Dock, docked_panel
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.linear.view_state import LinearView, TypedSample
from learnscope.ui.layout import cut_bottom, cut_top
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

BY_HAND_DOCK = Dock(least_width=288, share=0.2, keeps_cards=True)
SETTINGS = ("model.bias", "training.update", "training.learning_rate")


def draw_by_hand(gui: Gui, context: Context) -> None:
    side = context.frame.side
    sample = context.state(LinearView).typed
    sample.label = min(sample.label, len(side.classes) - 1)
    area = docked_panel(gui, "One step by hand", context.commands.close_dialog)
    footer = cut_bottom(area, 30, 8)

    with scrolling(gui, "dialog:by_hand", area) as content:
        hint = "In the data's own units. Weights take effect as you enter them."
        gui.canvas.prose(content, hint, 12, theme.MUTED)
        _weights(gui, context, content, side)
        _sample(gui, content, side, sample)
        cut_top(content, 4)
        for name in SETTINGS:
            key = side.experiment.keys[name]
            setting_control(gui, context, content, key, side.experiment.values[name])

    def take() -> None:
        names = side.start.prepared.dataset.features
        row = Row({name: sample.cells[name] for name in names}, sample.label)
        context.player.set_playing(False)
        context.player.send(lambda session: session.train_on(row))

    button(gui, "take", footer, "Take this step", take, look="primary")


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


def _sample(gui: Gui, area: Rect, side: Side, sample: TypedSample) -> None:
    dataset = side.start.prepared.dataset
    gui.canvas.text("NEXT SAMPLE", area.x, cut_top(area, 26).centery, 11, theme.MUTED, bold=True)

    edit_row(gui, area, dataset.columns, sample.cells)
    if rect := labelled_line(gui, area, "label"):
        names = {k: class_name(dataset.classes, k) for k in range(len(dataset.classes))}
        widget = segmented if len(names) == 2 and max(map(len, names.values())) < 7 else dropdown
        widget(gui, "sample-label", rect, names, sample.label, partial(setattr, sample, "label"))
