"""Words on a plot, each near what it names, and clear of the others."""

from itertools import product

from learnscope.ui import theme
from learnscope.ui.drawing.canvas import LINE_SPACING, Canvas
from learnscope.ui.drawing.geometry import Point, Rect, Vector
from learnscope.ui.theme import Colour

SIZE = 12
TURNS = (0, 45, -45, 90, -90, 135, -135, 180)
"""Degrees from the direction that a tag would like, in the order that they are tried."""
FURTHER = (0, 20, 40, 70, 110)


class Tags:
    def __init__(self, canvas: Canvas, plot: Rect) -> None:
        self._canvas = canvas
        self._room = plot.inflate(-8, -8)
        self._taken: list[Rect] = []

    def keep_clear(self, rect: Rect) -> None:
        self._taken.append(rect)

    def keep_clear_of_line(self, start: Vector, end: Vector) -> None:
        stops = int((end - start).length() / 12) + 1
        for stop in range(stops + 1):
            self.keep_clear(Rect(*start.lerp(end, stop / stops), 0, 0).inflate(6, 6))

    def put(
        self,
        text: str,
        near: Point,
        towards: Vector,
        colour: Colour,
        *,
        gap: float = 7,
        bold: bool = False,
        edge: Colour | None = None,
    ) -> None:
        """`towards` is a unit vector, to the side of `near` where it would best go."""
        canvas = self._canvas
        room = self._room.w - 12
        lines = canvas.lines(text, room, SIZE, bold)
        width = max(canvas.measure(line, SIZE, bold) for line in lines)
        box = Rect(0, 0, width + 12, LINE_SPACING * SIZE * len(lines) + 3)
        box = self._free_place(box, Vector(*near), towards, gap)
        self.keep_clear(box)
        canvas.box(box, theme.CARD, edge, 6)
        canvas.paragraph(
            text, box.centerx, box.y + 1.5, room, SIZE, colour, bold=bold, align="centre"
        )

    def _free_place(self, box: Rect, near: Vector, towards: Vector, gap: float) -> Rect:
        def beside(direction: Vector, distance: float) -> Rect:
            across = direction.x * (box.w / 2 + distance)
            down = direction.y * (box.h / 2 + distance)
            box.center = near + Vector(across, down)
            return box.clamp(self._room)

        for further, turn in product(FURTHER, TURNS):
            place = beside(towards.rotate(turn), gap + further)
            if not any(place.colliderect(other) for other in self._taken):
                return place
        return beside(towards, gap)
