"""The tree itself, and what the mouse and keys do to it."""

from dataclasses import dataclass

from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Point, Rect
from learnscope.ui.families.trees.focus import TreeFocus
from learnscope.ui.families.trees.layout import lay_out
from learnscope.ui.families.trees.naming import condition, followed_row
from learnscope.ui.families.trees.painting import TALLEST_ROW, Diagram
from learnscope.ui.views.projection import Projection
from learnscope.ui.widgets.buttons import button
from learnscope.ui.widgets.gui import Control, Drag, Gui
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side


def draw_tree(gui: Gui, context: Context, area: Rect, side: Side, view: Projection) -> None:
    focus = context.state(TreeFocus)
    tree = focus.tree_of(side)
    if tree is None or not len(tree):
        gui.canvas.text(
            "There is no tree yet. Press → to grow one.",
            *area.center,
            13,
            theme.MUTED,
            align="centre",
        )
        return
    row = followed_row(side, focus.row)
    selected = focus.node_of(side)
    screen = gui.canvas
    flipped = set(focus.flipped)
    followed = None if row is None else row.tobytes()
    pixels = gui.canvas.pixels(area)
    area = area.copy()

    def paint() -> Diagram:  # off the main loop, since a large tree's counts take a while
        whole = tree.whole()
        path = [] if row is None else whole.path(row).nodes
        placed = lay_out(whole, [selected, *path[-1:]], {*whole.children(selected)[:2]}, flipped)
        canvas = screen.sheet(area.bottomright)
        diagram = Diagram(canvas, focus, area, side, view, whole, placed, placed.keys() & path)
        for node in placed:
            context.background.give_way()
            diagram.draw_branch(node)
        for node in placed:
            context.background.give_way()
            diagram.draw_label(node)
            diagram.draw_node(node, node == selected)
        return diagram

    key = (
        side.version,
        focus.member,
        selected,
        followed,
        flipped,
        focus.zoom,
        focus.pan,
        pixels,
        screen.medium,
    )
    diagram = context.background.latest("tree", key, paint)
    if diagram is None or diagram.side.start is not side.start:
        return
    with screen.clipped(area):
        screen.paste(diagram.canvas, screen.rect)
    focus.hovered = diagram.node_at(gui.mouse) if gui.hovered == "tree" else None
    tip = ""
    if (under := focus.hovered) is not None:
        tip = (
            f"{condition(side, diagram.tree, under)}: {diagram.title(under)} {diagram.tally(under)}"
        )
        with gui.canvas.clipped(area):
            gui.canvas.box(diagram.rects[under].inflate(2, 2), None, theme.INK, 8, 2)
    hands = _Input(diagram, focus)
    gui.add(Control("tree", area.copy(), grab=hands.grab, key=hands.key, wheel=hands.zoom, tip=tip))
    if focus.zoom != 1 or focus.pan != (0, 0):
        button(gui, "tree:fit", Rect(area.right - 48, area.bottom - 28, 48, 28), "Fit", hands.fit)


@dataclass
class _Input:
    shown: Diagram
    focus: TreeFocus

    def grab(self, start: Point, button: int) -> Drag:
        focus = self.focus
        pan = self.focus.pan
        selected = self.focus.node_of(self.shown.side)
        knobs = (
            n
            for n, at in self.shown.placed.items()
            if at.folded or (n == selected and self.shown.tree.children(n))
        )
        if (
            node := next((n for n in knobs if self.shown.knob(n).collidepoint(start)), None)
        ) is not None:
            focus.flipped ^= {node}
            focus.select(node)
        elif (node := self.shown.node_at(start)) is not None:
            focus.select(node)

        def follow(point: Point) -> None:
            focus.pan = pan[0] + point[0] - start[0], pan[1] + point[1] - start[1]

        return follow

    def zoom(self, about: Point, turn: float) -> None:
        focus = self.focus
        row = self.shown.row
        zoom = min(max(focus.zoom * 1.2 ** max(min(turn, 8), -8), 1), 60)
        x = about[0] - self.shown.area.centerx
        y = about[1] - self.shown.area.y
        across = zoom / focus.zoom
        down = min(row * zoom / focus.zoom, TALLEST_ROW) / row
        focus.pan = (
            (x - (x - focus.pan[0]) * across, y - (y - focus.pan[1]) * down) if zoom > 1 else (0, 0)
        )
        focus.zoom = zoom

    def fit(self) -> None:
        self.focus.zoom = 1
        self.focus.pan = (0, 0)

    def key(self, name: str) -> bool:
        focus = self.focus
        tree = self.shown.tree
        node = self.focus.node_of(self.shown.side)
        parent = max(int(tree.parent[node]), 0)
        siblings = tree.children(parent) if node else range(1)
        moves = {
            "↑": parent,
            "↓": next(iter(tree.children(node)), node),
            "←": max(node - 1, siblings.start),
            "→": min(node + 1, max(siblings.stop - 1, node)),
        }
        if name in moves:
            focus.select(moves[name])
            if (rect := self.shown.rects.get(moves[name])) and not self.shown.area.contains(rect):
                focus.pan = (
                    focus.pan[0] + self.shown.area.centerx - rect.centerx,
                    focus.pan[1] + self.shown.area.centery - rect.centery,
                )
        elif name == "Enter":
            focus.flipped ^= {node}
        elif name in ("+", "−"):
            self.zoom(self.shown.rects.get(node, self.shown.area).center, 2 if name == "+" else -2)
        else:
            return False
        return True
