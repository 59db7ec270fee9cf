"""The strip above the plot: its pages, its tools and its axes."""

from collections.abc import Callable
from functools import partial

from learnscope.ui import theme
from learnscope.ui.drawing import shapes
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import cut_left, cut_right, cut_top
from learnscope.ui.views.projection import Projection
from learnscope.ui.widgets.buttons import (
    action_button,
    action_width,
    button,
    button_width,
    key_chip,
    segmented,
)
from learnscope.ui.widgets.card import draw_card, guarded
from learnscope.ui.widgets.dropdown import MENU_MARGINS, dropdown, menu_control
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.actions import ACTIONS, find_action, perform
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.wording import class_name

HEIGHT = 28
_TOOLS = {"move": "Move", "draw": "Draw", "erase": "Erase"}
_SWITCHES = {"threshold": "Solid colours"}
BRUSH_WIDTH = 44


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
    tabs = _tabs(context)
    width = sum(gui.canvas.measure(label, bold=True) + 16 for label in tabs.values())
    if len(tabs) < 4:
        width = max(width, 72 * len(tabs))
    if width + 24 <= line.w:
        choose = partial(setattr, context.display, "page")
        segmented(gui, "page", cut_left(line, width, 4), tabs, context.display.page, choose)
    else:
        draw_tab_menu(gui, context, cut_left(line, 140, 4))
    key_chip(gui.canvas, ACTIONS["page"].key, cut_left(line, 18, 8).right, line.centery)
    return line


def _tabs(context: Context) -> dict[str, str]:
    return {page: page.capitalize() for page in context.display.pages}


def draw_tab_menu(gui: Gui, context: Context, rect: Rect) -> None:
    choose = partial(setattr, context.display, "page")
    dropdown(gui, "page", rect, _tabs(context), context.display.page, choose, ACTIONS["page"].tip)


def draw_tools(
    gui: Gui, context: Context, line: Rect, area: Rect, side: Side, view: Projection, switch: str
) -> None:
    """On `line` if they fit, else cut from `area`. `switch` is one more action, on or off."""
    if gui.solo:
        return
    labels = dict(_TOOLS)
    if switch:
        labels[switch] = _SWITCHES.get(switch, switch.capitalize())
    in_use = context.display.tool != "move" or gui.pointed in labels
    if in_use or not gui.stage.projector:
        _draw_tool_row(gui, context, line, area, labels, () if view.is_curve else _classes(side))
    if view.is_slice:
        if not gui.stage.projector:
            _draw_axis_choice(gui, context, area, side, view)
        note = "The background is a slice, at the other features' typical values."
        if gui.canvas.measure(note, 11) > area.w:
            note = "A slice, at the other features' typical values."
        gui.canvas.prose(area, note, 11, theme.MUTED, gap=6)


def _classes(side: Side) -> tuple[str, ...]:
    return side.classes or ("low", "high")


def _draw_tool_row(
    gui: Gui,
    context: Context,
    line: Rect,
    area: Rect,
    labels: dict[str, str],
    classes: tuple[str, ...],
) -> None:
    """There is always room for the choice of a class, so that its coming never moves the plot."""
    canvas = gui.canvas
    actions = {id: find_action(id, context.frame) for id in labels if id not in gui.hidden}
    keys = {id: action.key for id, action in actions.items() if action}

    def width_of(id: str) -> float:
        return button_width(canvas, labels[id], keys[id]) - 6

    needed = sum(map(width_of, keys)) + BRUSH_WIDTH
    on_own_line = needed > line.w
    if on_own_line:
        line = cut_top(area, HEIGHT - 2, 6).inflate(12, 0)
    if needed > line.w:
        keys = dict.fromkeys(keys, "")
    has_brush = bool(classes) and context.display.tool == "draw"
    if not on_own_line:
        cut_left(line, line.w - needed)
        brush = cut_left(line, BRUSH_WIDTH)
    for id, key in keys.items():
        active = id in (context.display.tool, *context.display.switched_on())
        action = actions[id]
        button(
            gui,
            id,
            cut_left(line, width_of(id)),
            labels[id],
            partial(perform, id, context),
            key=key,
            look="selected" if active else "flat",
            tip=action.tip if action else "",
        )
    if on_own_line:
        brush = cut_left(line, BRUSH_WIDTH)
    if has_brush:
        _draw_brush(gui, context, brush.inflate(-4, -2), classes)


def _draw_brush(gui: Gui, context: Context, rect: Rect, classes: tuple[str, ...]) -> None:
    """The mark of the class that is being drawn, which opens a list of them all."""
    canvas = gui.canvas
    names = {label: f"Draw: {class_name(classes, label)}" for label in range(len(classes))}
    label = context.display.brush % len(classes)
    tip = f"{names[label]}. {ACTIONS['draw'].key} picks the next class."
    choose = partial(setattr, context.display, "brush")
    lit = menu_control(gui, "brush", rect, names, label, choose, tip)
    canvas.box(rect, theme.CARD, theme.FAINT if lit else theme.OUTLINE)
    colour = theme.class_colour(label)
    if context.frame.side.classes:
        mark = shapes.mark(label, colour)
    else:
        mark = shapes.mark(1, theme.POSITIVE if label else theme.NEGATIVE)
    canvas.symbol(mark, (rect.x + 13, rect.centery), 15)
    canvas.icon("down", (rect.right - 11, rect.centery), theme.MUTED, 14)


def _draw_axis_choice(gui: Gui, context: Context, area: Rect, side: Side, view: Projection) -> None:
    canvas = gui.canvas
    axes = (view.x.name, view.y.name)
    features = {name: name for name in side.start.prepared.dataset.features}

    def choose(axis: int, name: str) -> None:
        other = axes[axis] if name == axes[1 - axis] else axes[1 - axis]
        context.display.axes = (other, name) if axis else (name, other)

    labels = ("across", "up")
    if 2 * max(map(canvas.measure, axes)) + 144 > area.w:
        labels = ("→", "↑")
    label_widths = [canvas.measure(label, 12) + 4 for label in labels]
    needed = [label_widths[axis] + canvas.measure(axes[axis], 12) + MENU_MARGINS for axis in (0, 1)]
    spare = area.w - sum(needed) - 8
    line = cut_top(area, 26, 4)
    if spare >= 0:
        cells = [cut_left(line, needed[0] + spare / 2, 8), line]
    else:  # the names need a line each
        cells = [line, cut_top(area, 26, 4)]
    for axis, cell in enumerate(cells):
        label = cut_left(cell, label_widths[axis])
        canvas.text(labels[axis], label.x, label.centery, 12, theme.MUTED)
        dropdown(gui, f"axis:{axis}", cell, features, axes[axis], partial(choose, axis), size=12)


def draw_floating_tools(gui: Gui, context: Context, plot: Rect, side: Side, is_curve: bool) -> None:
    """In the plot's corner, so that its coming and going never moves it."""
    line = Rect(plot.x + 6, plot.bottom - HEIGHT - 6, plot.w - 12, HEIGHT)
    if context.display.view:
        action_button(
            gui,
            context,
            "fit",
            cut_right(line, action_width(gui.canvas, context, "fit", "Fit"), 6),
            "Fit",
        )
