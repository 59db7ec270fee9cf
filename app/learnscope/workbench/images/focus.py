"""Which image the Digits scene is about: one of the data's, or the user's drawing."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Bytes, Ids
from learnscope.data.images.drawing import to_image
from learnscope.data.prepared import Part
from learnscope.workbench.images.scores import Scored, score
from learnscope.workbench.playback.frame import Side

MOST_POINTS = 5_000
Point = tuple[float, float]


class Chosen(NamedTuple):
    pixels: Bytes
    """(height, width)."""
    label: int | None
    name: str
    key: object

    @property
    def short_name(self) -> str:
        return "Yours" if self.label is None else f"No. {self.name.split()[-1]}"


def held_out(side: Side, wanted: Part = Part.TEST) -> Part:
    """The wanted part if it has images, or else the fairest one that has."""
    return next((part for part in (wanted, *reversed(Part)) if side.rows(part)), Part.TRAIN)


def image_at(side: Side, row: int) -> Bytes:
    dataset = side.start.prepared.dataset
    pixels: Bytes = dataset.values[row].reshape(dataset.image or (1, -1))
    return pixels


def score_images(side: Side, images: Bytes) -> Scored:
    return score(side.model, side.start.prepared.encoder.encode(images.reshape(len(images), -1)))


@dataclass
class ImageFocus:
    strokes: list[list[Point]] = field(default_factory=list)
    centre: bool = True
    on_drawing: bool = False
    """Whether the drawing is the chosen image."""
    part: Part = Part.TEST
    place: int = 0
    """Of the chosen image, among those of the part."""
    cell: tuple[int, int] | None = None
    """The open cell of the confusion matrix: the true class and the guess."""
    _changes: int = 0
    _drawn: tuple[object, Chosen | None] = (None, None)

    def pen(self, point: Point, *, lifted: bool) -> None:
        if sum(map(len, self.strokes)) < MOST_POINTS:
            if lifted or not self.strokes:
                self.strokes.append([])
            self.strokes[-1].append((min(max(point[0], 0), 1), min(max(point[1], 0), 1)))
            self._changes += 1
            self.on_drawing = True

    def clear(self) -> None:
        self.strokes = []
        self._changes += 1
        self.on_drawing = False

    def drawing(self, side: Side) -> Chosen | None:
        """As the model gets it. None for an empty pad."""
        shape = side.start.prepared.dataset.image or (28, 28)
        key = self._changes, self.centre, shape
        if self._drawn[0] != key:
            pixels = to_image(self.strokes, shape, centre=self.centre)
            self._drawn = key, None if pixels is None else Chosen(pixels, None, "Your drawing", key)
        return self._drawn[1]

    def rows(self, side: Side) -> Ids:
        return np.asarray(side.start.prepared.rows[held_out(side, self.part)])

    def choose(self, side: Side, row: int) -> None:
        self.place = int(np.searchsorted(self.rows(side), row))
        self.on_drawing = False

    def move(self, by: int) -> None:
        if not self.on_drawing:
            self.place += by
        self.on_drawing = False

    def chosen(self, side: Side) -> Chosen:
        if self.on_drawing and (drawing := self.drawing(side)):
            return drawing
        rows = self.rows(side)
        part = held_out(side, self.part)
        place = self.place % len(rows)
        row = int(rows[place])
        name = f"{part.name.capitalize()} image {place + 1:,}"
        return Chosen(image_at(side, row), int(side.points.labels[row]), name, row)
