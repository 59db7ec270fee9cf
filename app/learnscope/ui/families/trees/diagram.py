"""The tree on its card: laid out and painted away from the main loop, and then worked by hand."""

import math
from collections.abc import Callable
from typing import NamedTuple

from learnscope.base.words import counted
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect, Vector
from learnscope.ui.families.trees.focus import TreeFocus
from learnscope.ui.families.trees.layout import (
    LARGEST_FITTED_TEXT,
    SMALLEST_TEXT,
    Layout,
    Wanted,
    lay_out,
)
from learnscope.ui.families.trees.naming import tally
from learnscope.ui.families.trees.navigation import Navigator, view_of
from learnscope.ui.families.trees.overview import Overview
from learnscope.ui.families.trees.painting import Painter
from learnscope.ui.views.projection import Projection
from learnscope.ui.widgets.buttons import button
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side


class _Framing(NamedTuple):
    """All that decides what a picture of the tree holds."""

    layout: Layout
    projection: Projection
    view: Rect
    medium: object
    has_reset_button: bool

    @property
    def has_overview(self) -> bool:
        return not self.view.inflate(1, 1).contains(self.layout.bounds)


class _Picture(NamedTuple):
    framing: _Framing
    sheet: Canvas


def draw_tree(gui: Gui, context: Context, area: Rect, side: Side, projection: Projection) -> None:
    canvas = gui.canvas
    focus = context.state(TreeFocus)
    tree = focus.tree_of(side)
    if tree is None or not len(tree):
        words = "There is no tree yet. Press → to grow one."
        canvas.paragraph(words, *area.center, area.w, 13, theme.MUTED, align="centre")
        return
    area = area.copy()
    wording = focus.wording(side, tree)
    sizes = _text_sizes(gui, focus)
    wanted = Wanted(area.size, sizes, focus.node_of(side), focus.watches_row, focus.opened.copy())

    def framed(layout: Layout) -> _Framing:
        view = view_of(layout, focus.pin, area)
        is_moved = focus.text_size is not None or view != view_of(layout, None, area)
        return _Framing(layout, projection, view, canvas.medium, is_moved and not gui.solo)

    def lay_out_and_paint() -> _Picture:
        layout = lay_out(canvas, wording, wanted)
        return _paint(canvas, framed(layout), context.background.give_way)

    key = (side.version, focus.member, focus.row_as_text, focus.all_digits, wanted, canvas.medium)
    picture = context.background.latest("tree", key, lay_out_and_paint)
    if picture is None or picture.framing.layout.wording.side.start is not side.start:
        return
    framing = framed(picture.framing.layout)
    if framing != picture.framing:  # it has been moved, and must keep up with the mouse
        kept: dict[str, _Picture] = gui.remember("tree picture", dict)
        if "moved" not in kept or kept["moved"].framing != framing:
            kept["moved"] = _paint(canvas, framing, lambda: None)
        picture = kept["moved"]
    canvas.paste(picture.sheet, area)
    _listen(gui, Navigator(framing.layout, focus, area, framing.view), framing)


def _text_sizes(gui: Gui, focus: TreeFocus) -> range:
    if focus.text_size:
        return range(focus.text_size, focus.text_size + 1)
    smallest = SMALLEST_TEXT
    if gui.solo and gui.canvas.scale > 1:  # an export has finer pixels, so more of a tree can fit
        smallest = math.ceil(SMALLEST_TEXT / gui.canvas.scale)
    return range(smallest, LARGEST_FITTED_TEXT + 1)


def _reset_button(area: Rect) -> Rect:
    return Rect(area.right - 90, area.bottom - 26, 90, 26)


def _paint(canvas: Canvas, framing: _Framing, give_way: Callable[[], None]) -> _Picture:
    sheet = canvas.sheet(framing.view.size)
    overview = Overview.in_corner(framing.layout, sheet.rect)
    covered = []
    if framing.has_overview:
        covered.append(overview.frame)
    if framing.has_reset_button:
        covered.append(_reset_button(sheet.rect))
    corner = Vector(*framing.view.topleft)
    Painter(sheet, framing.layout, framing.projection, corner, covered).paint(give_way)
    if framing.has_overview:
        overview.paint(sheet, framing.view)
    return _Picture(framing, sheet)


def _listen(gui: Gui, navigator: Navigator, framing: _Framing) -> None:
    area = navigator.area
    hovered = navigator.node_at(gui.mouse) if gui.hovered == "tree" else None
    if hovered != navigator.focus.hovered:
        navigator.focus.hovered = hovered
        gui.redraw_in(0)  # the plane, which lights that node's region, may be drawn already
    tip = ""
    if hovered is not None:
        tip = _description(framing.layout, hovered)
        with gui.canvas.clipped(area):
            gui.canvas.box(navigator.on_screen(hovered).inflate(2, 2), None, theme.INK, 8, 2)
    gui.add(
        Control(
            "tree",
            area.copy(),
            grab=navigator.grab,
            whole_turns=True,
            key=navigator.key,
            wheel=navigator.zoom,
            tip=tip,
        )
    )
    if framing.has_overview:
        Overview.in_corner(framing.layout, area).listen(gui, navigator.look_at)
    if framing.has_reset_button:
        button(gui, "tree:fit", _reset_button(area), "Reset view", navigator.reset)


def _description(layout: Layout, node: int) -> str:
    wording = layout.wording
    tree = wording.tree
    rows = counted(int(tree.size[node]), "row")
    if wording.side.classes:
        rows += f" ({tally(wording.side, layout.nodes[node].counts)})"
    does = wording.title(node)
    if tree.children(node):
        does = wording.split(int(tree.feature[node]), float(tree.threshold[node]))
    return f"{wording.condition(node)}: {rows} → {does}"
