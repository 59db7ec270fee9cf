"""The tree itself: which part of it is in view, and what the mouse and keys do to it."""

import math
from dataclasses import dataclass

from learnscope.base.words import counted
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Point, Rect, Vector
from learnscope.ui.families.trees.focus import Pin, TreeFocus
from learnscope.ui.families.trees.layout import (
    LARGEST_FITTED_TEXT,
    LARGEST_TEXT,
    SMALLEST_TEXT,
    Layout,
    Wanted,
    lay_out,
)
from learnscope.ui.families.trees.naming import tally
from learnscope.ui.families.trees.overview import Overview
from learnscope.ui.families.trees.painting import Painter, knob_of
from learnscope.ui.views.projection import Projection
from learnscope.ui.widgets.buttons import button
from learnscope.ui.widgets.gui import Control, Drag, Gui
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side


def draw_tree(gui: Gui, context: Context, area: Rect, side: Side, projection: Projection) -> None:
    canvas = gui.canvas
    focus = context.state(TreeFocus)
    tree = focus.tree_of(side)
    if tree is None or not len(tree):
        words = "There is no tree yet. Press → to grow one."
        canvas.paragraph(words, *area.center, area.w, 13, theme.MUTED, align="centre")
        return
    wording = focus.wording(side, tree)
    selected = focus.node_of(side)
    # A picture is often finer than the screen, so smaller words are as readable there.
    smallest = min(math.ceil(SMALLEST_TEXT / canvas.scale), SMALLEST_TEXT)
    sizes = range(smallest if gui.solo else SMALLEST_TEXT, LARGEST_FITTED_TEXT + 1)
    if focus.text_size:
        sizes = range(focus.text_size, focus.text_size + 1)
    wanted = Wanted(area.size, sizes, selected, focus.watches_row, focus.opened.copy())
    key = (side.version, focus.member, focus.row_as_text, focus.all_digits, wanted, canvas.medium)
    layout = context.background.latest("tree", key, lambda: lay_out(canvas, wording, wanted))
    if layout is None or layout.wording.side.start is not side.start:
        return

    diagram = Diagram(layout, focus, area.copy(), _view_of(layout, focus.pin, area))
    fits = diagram.view.inflate(1, 1).contains(layout.bounds)
    overview = None if fits else Overview.in_corner(layout, area)
    is_moved = focus.text_size is not None or diagram.view != _view_of(layout, None, area)
    is_moved = is_moved and not gui.solo
    reset = Rect(area.right - 90, area.bottom - 26, 90, 26) if is_moved else Rect()
    canvas.paste(_picture(gui, diagram, projection, overview is not None, reset), area)

    hovered = diagram.node_at(gui.mouse) if gui.hovered == "tree" else None
    if hovered != focus.hovered:
        focus.hovered = hovered
        gui.redraw_in(0)  # the plane, which lights that node's region, may be drawn already
    tip = ""
    if focus.hovered is not None:
        tip = _description(layout, focus.hovered)
        with canvas.clipped(area):
            canvas.box(diagram.on_screen(focus.hovered).inflate(2, 2), None, theme.INK, 8, 2)
    control = Control(
        "tree", area.copy(), grab=diagram.grab, key=diagram.key, wheel=diagram.zoom, tip=tip
    )
    gui.add(control)
    if overview:
        overview.listen(gui, diagram.look_at)
    if is_moved:
        button(gui, "tree:fit", reset, "Reset view", diagram.reset)


def _view_of(layout: Layout, pin: Pin | None, area: Rect) -> Rect:
    """The part of the layout that is on screen."""
    bounds = layout.bounds
    view = Rect(0, 0, *area.size)
    if pin and pin.node in layout.nodes:
        view.center = Vector(*layout.nodes[pin.node].box.center) - pin.offset
    else:
        view.center = layout.nodes[layout.in_question].box.center
    view = view.clamp(bounds)
    if view.h > bounds.h:  # so that the root stays where it is while the tree grows
        view.y = bounds.y
    return view


def _picture(
    gui: Gui, diagram: "Diagram", projection: Projection, has_overview: bool, reset: Rect
) -> Canvas:
    """Painted again only when something in it has changed."""
    kept: dict[str, tuple[object, Canvas]] = gui.remember("tree picture", dict)
    key = (diagram.layout, diagram.view, projection, reset, gui.canvas.medium)
    if "last" not in kept or kept["last"][0] != key:
        sheet = gui.canvas.sheet(diagram.area.size)
        overview = Overview.in_corner(diagram.layout, sheet.rect)
        covered = [reset.move(-diagram.area.x, -diagram.area.y)]
        if has_overview:
            covered.append(overview.frame)
        Painter(sheet, diagram.layout, projection, Vector(*diagram.view.topleft), covered).paint()
        if has_overview:
            overview.paint(sheet, diagram.view)
        kept["last"] = key, sheet
    return kept["last"][1]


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


@dataclass
class Diagram:
    layout: Layout
    focus: TreeFocus
    area: Rect
    view: Rect
    """The part of the layout that `area` shows."""

    def on_screen(self, node: int) -> Rect:
        box = self.layout.nodes[node].box
        return box.move(self.area.x - self.view.x, self.area.y - self.view.y)

    def _in_layout(self, point: Point) -> Vector:
        return Vector(*point) - self.area.topleft + self.view.topleft

    def node_at(self, point: Point) -> int | None:
        point = self._in_layout(point)
        nodes = self.layout.nodes.items()
        return next((at for at, node in nodes if node.box.collidepoint(point)), None)

    def _knob_at(self, point: Point) -> int | None:
        point = self._in_layout(point)
        knobs = ((at, knob_of(self.layout, at)) for at in self.layout.nodes)
        return next((at for at, knob in knobs if knob and knob.collidepoint(point)), None)

    def _pin(self, node: int) -> Pin:
        """Where it is now."""
        return Pin(node, Vector(*self.layout.nodes[node].box.center) - self.view.center)

    def _select(self, node: int) -> None:
        """A node that is in sight stays where it is. Otherwise the view goes to it."""
        self.focus.select(node)
        if node in self.layout.nodes and self.view.contains(self.layout.nodes[node].box):
            self.focus.pin = self._pin(node)

    def _fold_or_unfold(self, node: int) -> None:
        self.focus.opened[node] = not self.layout.branches.get(node)
        self._select(node)

    def look_at(self, point: Vector) -> None:
        node = self.layout.in_question
        self.focus.pin = Pin(node, Vector(*self.layout.nodes[node].box.center) - point)

    def grab(self, start: Point, button: int) -> Drag:
        held = self.layout.in_question
        if (node := self._knob_at(start)) is not None:
            held = node
            self._fold_or_unfold(node)
        elif (node := self.node_at(start)) is not None:
            held = node
            self._select(node)
        offset = self._pin(held).offset

        def follow(point: Point) -> None:
            self.focus.pin = Pin(held, offset + point - start)

        return follow

    def zoom(self, about: Point, turn: float) -> None:
        """Never to words that are too small to read: the overview is for seeing all at once."""
        nodes = self.layout.nodes
        size = (self.focus.text_size or self.layout.text_size) + math.copysign(
            math.ceil(abs(turn)), turn
        )
        self.focus.text_size = int(min(max(size, SMALLEST_TEXT), LARGEST_TEXT))
        point = self._in_layout(about)
        nearest = min(nodes, key=lambda at: math.dist(nodes[at].box.center, point))
        growth = self.focus.text_size / self.layout.text_size
        from_point = (Vector(*nodes[nearest].box.center) - point) * growth
        self.focus.pin = Pin(nearest, point + from_point - self.view.center)

    def reset(self) -> None:
        self.focus.text_size = None
        self.focus.pin = None

    def key(self, name: str) -> bool:
        tree = self.layout.wording.tree
        node = self.focus.node_of(self.layout.wording.side)
        parent = max(int(tree.parent[node]), 0)
        siblings = tree.children(parent) if node else range(1)
        moves = {
            "↑": parent,
            "↓": next(iter(tree.children(node)), node),
            "←": max(node - 1, siblings.start),
            "→": min(node + 1, max(siblings.stop - 1, node)),
        }
        if name in moves:
            if name == "↓":
                self.focus.opened[node] = True
            self._select(moves[name])
        elif name == "Enter":
            self._fold_or_unfold(node)
        elif name in ("+", "−"):
            self.zoom(self.on_screen(self.layout.in_question).center, 2 if name == "+" else -2)
        else:
            return False
        return True
