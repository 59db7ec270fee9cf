"""The help page: what the scene shows, and every key."""

from functools import partial

from learnscope.ui import theme
from learnscope.ui.dialogs.panel import panel
from learnscope.ui.layout import columns, cut_bottom, cut_right, cut_top
from learnscope.ui.widgets.buttons import key_chip
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.actions import GROUPS, Action, perform
from learnscope.workbench.app_state import AppState
from learnscope.workbench.playback.frame import Frame

_INTRODUCTIONS = {
    "Perceptron": (
        "A perceptron guesses which side of a line each point is on. When it guesses wrong, it "
        "moves its weights a little, and the red line moves with them. Pause, and check any step "
        "by hand."
    ),
    "Networks": (
        "Each square is a neuron, showing what it outputs across the plane: blue is positive and "
        "orange negative, as for the weights. Click one to see its arithmetic and edit its weights."
    ),
    "Trees": (
        "A tree asks one question at each node: the one that leaves the rows least mixed. Click a "
        "node to see why its question won. A forest grows trees on random draws, and they vote."
    ),
    "Digits": (
        "A learner reads handwritten digits. Draw one at any time to try it. Inside follows one "
        "image through the layers, Mistakes shows what it confuses, and Ladder has recipes that "
        "each add one idea."
    ),
}
_POINTERS = (
    "Drag a point, a target line or the timeline; scroll to zoom; drop a table on the window to "
    "open it. Without a mouse, Tab reaches every control and Enter works it. On the plot, the "
    "arrows move a crosshair, Enter draws or erases there, and + and − zoom."
)


def draw_help(gui: Gui, app: AppState, frame: Frame) -> None:
    def run(action: Action) -> None:
        app.close_dialog()
        perform(action, app)

    introduction = _INTRODUCTIONS[frame.side.experiment.scene]
    canvas = gui.canvas
    area = panel(gui, "Help", 900, 608, app.close_dialog)
    canvas.prose(area, introduction, 13, gap=12)
    footer = cut_bottom(area, 38)
    canvas.paragraph(_POINTERS, footer.x, footer.y, footer.w, 12, theme.MUTED)
    for column, (title, actions) in zip(
        columns(area, len(GROUPS), 28), GROUPS.items(), strict=True
    ):
        canvas.text(
            title.upper(), column.x, cut_top(column, 26).centery, 11, theme.MUTED, bold=True
        )
        for action in (action for action in actions if action.enabled(frame)):
            line = cut_top(column, 25)
            if gui.add(Control(f"help:{action.id}", line.inflate(12, 0), partial(run, action))):
                canvas.box(line.inflate(12, 0), theme.WELL)
            key_chip(canvas, action.key, cut_right(line, 66).right, line.centery)
            canvas.text(action.label, line.x, line.centery, room=line.w)
