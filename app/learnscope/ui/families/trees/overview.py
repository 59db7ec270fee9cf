"""A small map of a tree that is too big for its card, with the part in view marked."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Point, Rect, Vector
from learnscope.ui.families.trees.layout import Layout
from learnscope.ui.widgets.gui import Control, Drag, Gui

MOST_STROKES = 40
"""From one node."""
TIP = "The whole tree. Click or drag to move. A wedge is a folded part."


@dataclass(frozen=True)
class Overview:
    layout: Layout
    frame: Rect

    @staticmethod
    def in_corner(layout: Layout, area: Rect) -> "Overview":
        """The top right, where a tree has the fewest nodes."""
        width = min(max(0.22 * area.w, 84), 220)
        height = min(0.55 * width, 0.3 * area.h)
        return Overview(layout, Rect(area.right - width, area.y, width, height))

    @property
    def _map(self) -> Rect:
        return self.frame.inflate(-10, -10)

    def _shrunk(self, point: Point) -> Vector:
        whole = self.layout.bounds
        small = self._map
        x = small.x + (point[0] - whole.x) * small.w / whole.w
        y = small.y + (point[1] - whole.y) * small.h / whole.h
        return Vector(x, y)

    def place_of(self, node: int) -> Vector:
        return self._shrunk(self.layout.nodes[node].box.center)

    def _enlarged(self, point: Point) -> Vector:
        whole = self.layout.bounds
        small = self._map
        x = whole.x + (point[0] - small.x) * whole.w / small.w
        y = whole.y + (point[1] - small.y) * whole.h / small.h
        return Vector(x, y)

    def paint(self, canvas: Canvas, view: Rect) -> None:
        layout = self.layout
        canvas.box(self.frame, theme.CARD, theme.OUTLINE, 6)
        seen = view.clip(layout.bounds)
        corner = self._shrunk(seen.topleft)
        mark = Rect(*corner, *(self._shrunk(seen.bottomright) - corner)).inflate(4, 4)
        canvas.box(mark, theme.mix(theme.ACCENT, 0.14), radius=2)

        for start, end, at in _strokes(self):
            if at in layout.path:
                canvas.line(start, end, theme.INK, 1.6)
            else:
                canvas.line(start, end, theme.MUTED)
            if layout.nodes[at].folded_away:
                base = min(end.y + 7, self.frame.bottom - 2)
                canvas.polygon([end, (end.x - 1.5, base), (end.x + 1.5, base)], theme.FAINT)
        canvas.box(mark, None, theme.ACCENT, 2)
        canvas.disc(self.place_of(layout.in_question), 2.5, theme.ACCENT)

    def listen(self, gui: Gui, look_at: Callable[[Vector], None]) -> None:
        def follow(point: Point) -> None:
            look_at(self._enlarged(point))

        def grab(start: Point, button: int) -> Drag:
            follow(start)
            return follow

        gui.add(Control("tree:overview", self.frame.copy(), grab=grab, tip=TIP))


def _strokes(overview: Overview) -> Iterator[tuple[Vector, Vector, int]]:
    """Each branch's ends and node. Of hundreds, which would blur together, only some."""
    layout = overview.layout
    for above, children in layout.branches.items():
        every = len(children) // MOST_STROKES + 1
        for at in {*children[::every], *children[-1:], *layout.path.intersection(children)}:
            yield overview.place_of(above), overview.place_of(at), at
