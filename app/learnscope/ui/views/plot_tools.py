"""The strip above the plot: its pages, its tools and its axes."""

from collections.abc import Callable
from functools import partial

from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import columns, cut_left, cut_right, cut_top
from learnscope.ui.views.projection import Projection
from learnscope.ui.widgets.buttons import action_button, action_width, key_chip, segmented
from learnscope.ui.widgets.card import draw_card, guarded
from learnscope.ui.widgets.dropdown import dropdown
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.actions import ACTIONS
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.wording import class_name

HEIGHT = 28
_TOOLS = {"move": "Move", "draw": "Draw", "erase": "Erase"}


def main_card(gui: Gui, context: Context, rect: Rect, draw: Callable[[Rect, Rect], object]) -> None:
    """`draw` gets the room beside the tabs, and the room below. A fault leaves the tabs working."""

    def draw_inside(area: Rect) -> None:
        line = _draw_pages(gui, context, area)
        with guarded(gui, area.inflate(8, 8)):
            draw(line, area)

    draw_card(gui, "main", rect, draw_inside)


def _draw_pages(gui: Gui, context: Context, area: Rect) -> Rect:
    """Cut a line from the top of `area`. Returns the part of it that is still free."""
    if gui.solo:
        return Rect(area.x, area.y - 40, area.w, 0)
    if gui.stage.projector:  # the timeline has the tabs
        return Rect(area.right, area.y, 0, HEIGHT)
    line = cut_top(area, HEIGHT, 8)
    pages = {page: page.capitalize() for page in context.display.pages}
    needed = max(
        sum(gui.canvas.measure(label) + 18 for label in pages.values()),
        72 * len(pages) if len(pages) < 4 else 0,
    )
    widget, width = (segmented, needed) if needed + 24 <= line.w else (dropdown, 140)
    widget(
        gui,
        "page",
        cut_left(line, width, 4),
        pages,
        context.display.page,
        partial(setattr, context.display, "page"),
    )
    key_chip(gui.canvas, ACTIONS["page"].key, cut_left(line, 18, 8).right, line.centery)
    return line


def draw_tools(
    gui: Gui, context: Context, line: Rect, area: Rect, side: Side, view: Projection, switch: str
) -> None:
    """On `line` if they fit, else cut from `area`. `switch` is one more action, on or off."""
    if gui.solo or gui.stage.projector:
        return
    labels = _TOOLS | ({switch: switch.capitalize()} if switch else {})
    widths = {
        action: action_width(gui.canvas, context, action, label) - 6
        for action, label in labels.items()
    }
    if sum(widths.values()) > line.w:
        line = cut_top(area, HEIGHT - 2, 6).inflate(12, 0)
    else:
        cut_left(line, line.w - sum(widths.values()))
    for action, label in labels.items():
        active = action in (context.display.tool, *context.display.switched_on())
        action_button(
            gui,
            context,
            action,
            cut_left(line, widths[action]),
            label,
            "selected" if active else "flat",
        )
    if view.is_slice:
        _draw_axis_choice(gui, context, area, side, view)


def _draw_axis_choice(gui: Gui, context: Context, area: Rect, side: Side, view: Projection) -> None:
    canvas = gui.canvas
    line = cut_top(area, 26, 4)
    axes = (view.x.name, view.y.name)
    features = {name: name for name in side.start.prepared.dataset.features}

    def choose(axis: int, name: str) -> None:
        other = axes[axis] if name == axes[1 - axis] else axes[1 - axis]
        context.display.axes = (other, name) if axis else (name, other)

    for axis, cell in enumerate(columns(line, 2, 12)):
        canvas.text(
            ("across", "up")[axis], cut_left(cell, (44, 20)[axis]).x, cell.centery, 12, theme.MUTED
        )
        dropdown(gui, f"axis:{axis}", cell, features, axes[axis], partial(choose, axis))
    note = "The background is a slice, at the other features' typical values."
    canvas.prose(area, note, 11, theme.MUTED, gap=6)


def draw_floating_tools(gui: Gui, context: Context, plot: Rect, side: Side, is_curve: bool) -> None:
    """In the plot's corners, so that their coming and going never moves it."""
    line = Rect(plot.x + 6, plot.bottom - HEIGHT - 6, plot.w - 12, HEIGHT)
    if context.display.view:
        action_button(
            gui,
            context,
            "fit",
            cut_right(line, action_width(gui.canvas, context, "fit", "Fit"), 6),
            "Fit",
        )
    if context.display.tool == "draw" and not is_curve:
        classes = side.classes or ("low", "high")
        names = {k: f"Draw: {class_name(classes, k)}" for k in range(len(classes))}
        rect = cut_left(line, min(line.w, 170))
        tip = "B picks the next class."
        dropdown(
            gui,
            "brush",
            rect,
            names,
            context.display.brush % len(classes),
            partial(setattr, context.display, "brush"),
            tip,
        )
