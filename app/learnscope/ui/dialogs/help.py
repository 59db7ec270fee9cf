"""The help page: what the scene shows, every key, and every learner."""

from functools import partial

from learnscope.models.registry import BROKEN, KINDS
from learnscope.ui import theme
from learnscope.ui.dialogs.panel import panel
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.family import family_of, with_views
from learnscope.ui.layout import columns, cut_top
from learnscope.ui.widgets.buttons import chip_width, key_chip
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.actions import GROUPS, family_actions, perform
from learnscope.workbench.context import Action, Context
from learnscope.workbench.family import digits_family

_POINTERS = (
    "Drag a point, a target line or the timeline; scroll to zoom; drop a table on the window to "
    "open it. The arrows in a card's corner make it fill the window, and Esc goes back. Without a "
    "mouse, Tab reaches every control and Enter works it. On the plot, the arrows move a "
    "crosshair, Enter draws or erases there, and + and − zoom."
)


def draw_help(gui: Gui, context: Context) -> None:
    canvas = gui.canvas
    side = context.frame.side
    scene_family = with_views(digits_family()) if side.experiment.data.images else family_of(side)
    area = panel(gui, "Help", 900, 720, context.commands.close_dialog)
    with scrolling(gui, "dialog:help", area) as content:
        if words := scene_family.introduction or side.experiment.kind.about:
            canvas.prose(content, words, 13, gap=6)
        for fault in BROKEN.values():
            canvas.prose(content, fault, 12, theme.WRONG, gap=6)
        _draw_keys(gui, context, content)
        canvas.prose(content, _POINTERS, 12, theme.MUTED, gap=4)
        _draw_learners(canvas, content)


def _heading(canvas: Canvas, area: Rect, title: str) -> None:
    canvas.text(title.upper(), area.x, cut_top(area, 26).centery, 11, theme.MUTED, bold=True)


def _draw_keys(gui: Gui, context: Context, area: Rect) -> None:
    """Cut from the top of `area`."""
    canvas = gui.canvas
    frame = context.frame

    def run(action: Action) -> None:
        context.commands.close_dialog()
        perform(action.id, context)

    groups = {title: list(actions) for title, actions in GROUPS.items()}
    groups["Experiment"] += family_actions(frame)
    cells = columns(area, len(groups), 28)
    for column, (title, actions) in zip(cells, groups.items(), strict=True):
        _heading(canvas, column, title)
        for action in (action for action in actions if action.enabled(frame)):
            room = column.w - chip_width(canvas, action.key) - 6
            label = action.label
            if action.key in gui.outside_keys:
                label += " (the browser's key)"
            line = cut_top(column, 6 + 18 * len(canvas.lines(label, room, 13)))
            if gui.add(Control(f"help:{action.id}", line.inflate(12, 0), partial(run, action))):
                canvas.box(line.inflate(12, 0), theme.WELL)
            key_chip(canvas, action.key, line.right, line.y + 12)
            canvas.paragraph(label, line.x, line.y + 3, room, 13)
    area.y = max(column.y for column in cells) + 8


def _draw_learners(canvas: Canvas, area: Rect) -> None:
    _heading(canvas, area, "Learners")
    for name, kind in KINDS.items():
        if not kind.needs_code:
            top = area.y
            bottoms = (
                canvas.paragraph(kind.title, area.x, top, 150, bold=True),
                canvas.paragraph(name, area.x + 160, top, 110, colour=theme.MUTED),
                canvas.paragraph(kind.about, area.x + 280, top, area.w - 280),
            )
            area.y = max(bottoms) + 3
