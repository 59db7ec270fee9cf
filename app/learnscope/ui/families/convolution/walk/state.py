"""Which kernel the tab follows, where it stands, and how much of its map it has filled in."""

import time
from collections.abc import Collection
from copy import deepcopy
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np

from learnscope.base.arrays import Flags
from learnscope.ui.drawing.geometry import Point
from learnscope.ui.families.convolution.walk.arithmetic import (
    Cell,
    Convolution,
    FeatureMap,
    feature_map,
)
from learnscope.workbench.view_state import ViewState

TAB = "convolution"
SPEEDS = (1, 4, 16)
SECONDS_A_PATCH = 0.5
SECONDS_A_BLANK_PATCH = 0.02
"""There is nothing to read there, and most of a digit's image is blank."""
LONGEST_FRAME = 0.1


@dataclass
class Choice:
    """In one layer. Where the user has not chosen, the strongest is shown."""

    kernel: int | None = None
    cell: Cell | None = None
    channel: int | None = None


class Walk(NamedTuple):
    """What one frame shows."""

    layers: list[Convolution]
    """From the first, up to the one in question."""
    kernel: int
    channel: int
    map: FeatureMap
    cell: Cell
    """Of the sums: where the kernel stands."""
    filled: Flags
    """The sums that are on show."""

    @property
    def layer(self) -> Convolution:
        return self.layers[-1]

    @property
    def channel_name(self) -> str:
        return "map" if len(self.layers) > 1 else "channel"

    def within(self, cell: Cell) -> Cell:
        """The nearest place where the kernel can stand."""
        rows, columns = self.map.sums.shape
        return min(max(cell[0], 0), rows - 1), min(max(cell[1], 0), columns - 1)

    def looking_at(self, cell: Cell) -> "Walk":
        cell = self.within(cell)
        filled = self.filled.copy()
        filled[cell] = True
        return self._replace(cell=cell, filled=filled)


@dataclass
class WalkState(ViewState):
    layer: int = 0
    """Among the convolutions."""
    choices: dict[int, Choice] = field(default_factory=dict)
    visited: set[Cell] | None = None
    """None while the whole map is on show."""
    sliding: bool = False
    speed: int = SPEEDS[0]
    drawing: bool = False
    """Whether the pad lies over the image."""
    resting_mouse: Point | None = None
    """Where the mouse was when something else moved the kernel. It points again once it moves."""
    _spare_seconds: float = 0
    _slid_at: float = 0

    def switched_on(self) -> list[str]:
        return ["slide"] if self.sliding else []

    def show_only(self, switches: Collection[str]) -> None:
        self.sliding = False
        self.visited = None
        if "slide" in switches:
            self.layer = 0
            self.toggle_slide()

    def __copy__(self) -> Self:
        """For an export, in which the kernel stands still and the image is in sight."""
        twin = deepcopy(self)
        twin.sliding = False
        twin.drawing = False
        return twin

    @property
    def choice(self) -> Choice:
        return self.choices.setdefault(self.layer, Choice())

    def open(self, layer: int, choice: Choice | None = None) -> None:
        """With no choice, the layer is as it was left."""
        self.layer = layer
        self.sliding = False
        self.visited = None
        if choice:
            self.choices[layer] = choice

    def move_to(self, cell: Cell) -> None:
        self.choice.cell = cell
        if self.visited is not None:
            self.visited.add(cell)

    def toggle_map(self) -> None:
        """Between empty and full."""
        self.sliding = False
        self.visited = set() if self.visited is None else None

    def toggle_slide(self) -> None:
        self.sliding = not self.sliding
        self._spare_seconds = 0
        self._slid_at = time.monotonic()
        if self.sliding and not self.visited:
            self.visited = set()
            self.move_to((0, 0))

    def slide(self, layers: list[Convolution]) -> None:
        """As far as the time since the last frame allows: left to right, and then down."""
        now = time.monotonic()
        self._spare_seconds += self.speed * min(now - self._slid_at, LONGEST_FRAME)
        self._slid_at = now
        walk = self.walk(layers)
        rows, columns = walk.map.sums.shape
        cell = walk.cell
        while self.sliding:
            self.move_to(cell)
            seconds = SECONDS_A_PATCH if walk.map.patch(cell).any() else SECONDS_A_BLANK_PATCH
            if self._spare_seconds < seconds:
                return
            self._spare_seconds -= seconds
            cell = divmod(cell[0] * columns + cell[1] + 1, columns)
            if cell[0] == rows:
                self.open(self.layer)
                self.choice.cell = None

    def walk(self, layers: list[Convolution]) -> Walk:
        """The choices, kept within a network that may have shrunk."""
        self.layer = min(self.layer, len(layers) - 1)
        choice = self.choice
        layer = layers[self.layer]
        if choice.kernel is None or choice.kernel >= len(layer.kernels):
            choice.kernel = int(layer.pooled.max(axis=(1, 2)).argmax())
        kernel = choice.kernel
        found = feature_map(layer, kernel)
        rows, columns = found.sums.shape
        strongest = divmod(int(found.sums.argmax()), columns)
        filled = np.full((rows, columns), self.visited is None)
        for row, column in self.visited or ():
            if row < rows and column < columns:
                filled[row, column] = True
        walk = Walk(layers[: self.layer + 1], kernel, 0, found, strongest, filled)
        walk = walk.looking_at(choice.cell or strongest)
        if choice.channel is None or choice.channel >= len(layer.inputs):
            choice.channel = int(np.abs(found.shares(walk.cell)).argmax())
        return walk._replace(channel=choice.channel)
