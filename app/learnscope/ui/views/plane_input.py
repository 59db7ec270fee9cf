"""What the mouse and keyboard do on the plane: draw, erase, drag, pan and zoom."""

from dataclasses import dataclass, field

import numpy as np

from learnscope.base.arrays import Flags, Floats
from learnscope.data.edits import Edits, Row
from learnscope.data.prepared import Part
from learnscope.ui.drawing.geometry import Point, Vector
from learnscope.ui.events import ARROWS, LEFT_BUTTON
from learnscope.ui.views.camera import Camera, Line
from learnscope.ui.views.projection import Projection
from learnscope.ui.widgets.gui import Control, Drag
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side

GRAB_RADIUS = 7
ERASE_RADIUS = 14
BRUSH_SPACING = 16
KEY_STRIDE = 12
HELD_OUT = (
    "Held-out points, the pale ones, cannot be moved or erased: they are there to judge the "
    "learner. The tools change only training points."
)


def target_line(side: Side, view: Projection) -> Line | None:
    data = side.experiment.data
    return (
        (-data.slope, 1, -data.intercept)
        if data.source == "line" and view.indices == [0, 1]
        else None
    )


@dataclass
class Crosshair:
    """Where the keyboard points, from the middle of the plot."""

    offset: Vector = field(default_factory=Vector)


@dataclass
class PlaneInput:
    context: Context
    side: Side
    view: Projection
    camera: Camera
    crosshair: Crosshair
    """Where the keyboard points, from the plot's centre."""

    def control(self, id: str) -> Control:
        return Control(
            id, self.camera.rect.copy(), grab=self._grab, key=self._key, wheel=self._zoom
        )

    def along_target(self, point: Point) -> float | None:
        """How far along the target line a point is, from 0 to 1, if it is on it."""
        line = target_line(self.side, self.view)
        ends = line and self.camera.segment(line)
        if not ends or ends[0] == ends[1]:
            return None
        span = Vector(*ends[1]) - ends[0]
        offset = Vector(*point) - ends[0]
        near = abs(span.cross(offset)) <= GRAB_RADIUS * span.length()
        return offset.dot(span) / max(span.dot(span), 1e-9) if near else None

    def _zoom(self, point: Point, turn: float) -> None:
        self.context.display.view = self.camera.zoomed(point, 0.85 ** max(min(turn, 10), -10))

    def _key(self, name: str) -> bool:
        rect = self.camera.rect
        arrow = ARROWS.get(name)
        at = self.crosshair.offset + rect.center
        if arrow and rect.collidepoint(at + Vector(*arrow) * KEY_STRIDE):
            self.crosshair.offset += Vector(*arrow) * KEY_STRIDE
        elif arrow:
            self.context.display.view = self.camera.panned(
                -arrow[0] * KEY_STRIDE, -arrow[1] * KEY_STRIDE
            )
        elif name in ("+", "−"):
            self._zoom(at, 1 if name == "+" else -1)
        elif name == "Enter":
            self._grab(at, LEFT_BUTTON)
        else:
            return False
        return True

    def _grab(self, point: Point, button: int) -> Drag:
        editable = not self.side.experiment.data.streams
        if button != LEFT_BUTTON:
            return self._pan(point)
        if editable and self.context.display.tool != "move":
            stroke = (
                self._brush(point) if self.context.display.tool == "draw" else self._eraser(point)
            )
            stroke(point)
            return stroke
        along = self.along_target(point)
        distances = self._distances(point) if editable else np.empty(0)
        if (
            len(distances)
            and distances.min() <= GRAB_RADIUS
            and (along is None or len(distances) < 1000)
        ):
            return self._move_row(int(distances.argmin()))
        return self._pan(point) if along is None else self._move_target(point, along)

    def _distances(self, start: Point, end: Point | None = None) -> Floats:
        """From each row to a point on screen, or to the nearest point of a stroke."""
        x, y = self.camera.to_screen(*self.view.place(self.side.points))
        x = x - start[0]
        y = y - start[1]
        if end and end != start:
            dx = end[0] - start[0]
            dy = end[1] - start[1]
            along = np.clip((x * dx + y * dy) / (dx * dx + dy * dy), 0, 1)
            x = x - along * dx
            y = y - along * dy
        return np.sqrt(x * x + y * y)

    def _row_at(self, point: Point, label: float) -> Row:
        rect = self.camera.rect
        inside = (
            min(max(point[0], rect.left), rect.right),
            min(max(point[1], rect.top), rect.bottom),
        )
        place = self.camera.to_world(inside)
        return Row(self.view.cells_at(place), place[1] if self.view.is_curve else label)

    def _send(self, gesture: object, edits: Edits, drawn: tuple[Row, ...] = ()) -> None:
        self.context.player.send(lambda session: session.edit(edits, gesture, drawn), gesture)

    def _pan(self, start: Point) -> Drag:
        def follow(point: Point) -> None:
            self.context.display.view = self.camera.panned(point[0] - start[0], point[1] - start[1])

        return follow

    def _brush(self, start: Point) -> Drag:
        gesture = object()
        last = Vector(*start)
        classes = self.side.classes
        brush = self.context.display.brush
        label = brush % len(classes) if classes else self.view.measurement(2 * (brush % 2) - 1)
        spacing = BRUSH_SPACING / (3 if self.view.is_curve else 1)
        drawn = [self._row_at(start, label)]

        def follow(point: Point) -> None:
            nonlocal last
            while (
                ahead := Vector(*point) - last
            ).length() >= spacing:  # so a fast stroke has no gaps
                last += ahead.unit() * spacing
                if self.camera.rect.collidepoint(last):
                    drawn.append(self._row_at(last, label))
            self._send(gesture, self._drawn_over(drawn), tuple(drawn))

        return follow

    def _drawn_over(self, drawn: list[Row]) -> Edits:
        """A curve has one height at each x, so a stroke replaces the stretch that it covers."""
        if not self.view.is_curve:
            return {}
        covered = [row.cells[self.view.x.name] for row in drawn]
        xs = self.view.place(self.side.points)[0]
        return dict.fromkeys(self._training_ids((xs > min(covered)) & (xs < max(covered))))

    def _training_ids(self, touched: Flags) -> list[int]:
        """Of the points that a tool has touched, those that it may change."""
        points = self.side.points
        held_out = points.parts != Part.TRAIN
        if (touched & held_out).any():
            self.context.commands.say(HELD_OUT)
        ids: list[int] = points.ids[touched & ~held_out].tolist()
        return ids

    def _eraser(self, start: Point) -> Drag:
        gesture = object()
        path = [start]
        erased: dict[int, None] = {}

        def follow(point: Point) -> None:
            touched = self._distances(path[-1], point) <= ERASE_RADIUS
            path.append(point)
            if ids := self._training_ids(touched):
                erased.update(dict.fromkeys(ids))
                self._send(gesture, dict(erased))

        return follow

    def _move_row(self, at: int) -> Drag:
        gesture = object()
        points = self.side.points
        if points.parts[at] != Part.TRAIN:
            self.context.commands.say(HELD_OUT)
            return lambda point: None
        row_id = int(points.ids[at])
        label = points.labels[at].item()
        return lambda point: self._send(gesture, {row_id: self._row_at(point, label)})

    def _move_target(self, start: Point, along: float) -> Drag:
        """Near an end, the line turns about its other end. In the middle, it slides."""
        gesture = object()
        camera = self.camera
        data = self.side.experiment.data
        ends = camera.segment((-data.slope, 1, -data.intercept))
        assert ends
        pivot = camera.to_world(ends[along < 0.5]) if abs(along - 0.5) > 0.17 else None

        def follow(point: Point) -> None:
            x, y = camera.to_world(point)
            slope = data.slope
            if pivot and x != pivot[0]:
                slope = round(min(max((y - pivot[1]) / (x - pivot[0]), -200), 200), 2)
            intercept = round(min(max(y - slope * x, -1e6), 1e6), 2)
            self.context.commands.change(
                {"data.slope": slope, "data.intercept": intercept}, gesture
            )

        return follow
