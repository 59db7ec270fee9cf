"""Which two features a plot shows, and where rows and boundaries fall on them.

With more than two features the plot is a slice: every other input is held at its training mean.
"""

import math
from functools import lru_cache

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.data.catalogue import is_generated
from learnscope.data.dataset import Column
from learnscope.data.prepared import Prepared
from learnscope.data.source import Points
from learnscope.ui.drawing.geometry import Point
from learnscope.ui.views.camera import Bounds, Line
from learnscope.ui.views.default_axes import default_axes
from learnscope.workbench.playback.frame import Side

NO_AXIS = Column("", ("",))
"""Stands in for y when there is only one feature."""


class Projection:
    def __init__(self, prepared: Prepared, chosen: tuple[str, ...], source: str) -> None:
        self.encoder = prepared.encoder
        dataset = prepared.dataset
        wanted = dict.fromkeys([*chosen, *default_axes(dataset), *dataset.features])
        names = [name for name in wanted if name in dataset.features][:2]
        self.indices = [dataset.features.index(name) for name in names]
        self.x, self.y, *_ = [*(dataset.columns[at] for at in self.indices), NO_AXIS]
        self.is_curve = not dataset.classes and self.y is NO_AXIS
        """One feature and a measurement, which is then plotted upwards."""
        if self.is_curve:
            self.y = Column(dataset.label)
        low, high = (
            np.quantile(dataset.labels[:: len(dataset) // 5000 + 1], [0.01, 0.99])
            if len(dataset)
            else (0, 0)
        )
        self._middle = (low + high) / 2
        self._reach = (high - low) / 2 or 1.0
        self.is_slice = len(dataset.columns) > 2
        self.is_numeric = self.x.categories is None and self.y.categories is None
        self.is_generated = is_generated(source)
        (left, right), (bottom, top) = (self._extent(prepared, axis, source) for axis in (0, 1))
        self.home: Bounds = (left, bottom, right, top)
        # Data far from the origin needs more digits for its equation to work on raw values.
        offset = max(abs(left + right) / (right - left), abs(bottom + top) / (top - bottom), 1)
        self.digits = min(4 + round(math.log10(offset)), 12)
        self._placed: tuple[Points, Floats, Floats] | None = None

    def _extent(self, prepared: Prepared, axis: int, source: str) -> tuple[float, float]:
        column = (self.x, self.y)[axis]
        if column.categories is not None:
            missing = column is not NO_AXIS and np.isnan(self._cells(prepared, axis)).any()
            return -1.5 if missing else -0.5, max(column.width, 1) - 0.5
        cells = self._cells(prepared, axis)
        cells = cells[~np.isnan(cells)]
        if source == "line" or not len(cells):
            return (-1.1, 1.1) if source == "blank" else (-1, 1)
        low = float(cells.min())
        high = float(cells.max())
        if self.is_generated and len(cells) > 4:
            return min(low, -1) - 0.1, max(high, 1) + 0.1
        margin = (
            max((high - low) * (0.4 if len(cells) <= 8 else 0.1), abs(high) * 1e-9)
            if high > low
            else max(abs(high) / 2, 1)
        )
        return low - margin, high + margin

    def _cells(self, prepared: Prepared, axis: int) -> Floats:
        if axis and self.is_curve:
            return prepared.dataset.labels
        return prepared.dataset.values[:, self.indices[axis]]

    def _slot(self, axis: int) -> slice:
        return self.encoder.slots[self.indices[axis]] if axis < len(self.indices) else slice(0, 0)

    @property
    def inputs_shown(self) -> tuple[int, int]:
        """For numeric axes, which input each is."""
        return self._slot(0).start, self._slot(1).start

    def aspect(self, as_the_learner_sees: bool) -> float | None:
        """Angles mean something only on axes in the same units."""
        if as_the_learner_sees and self.is_numeric:
            x, y = self.inputs_shown
            return float(self.encoder.spread[y] / self.encoder.spread[x])
        return 1.0 if self.is_generated and not self.is_curve else None

    def locate(self, inputs: Floats, ids: Floats | float = 0.0) -> tuple[Floats, Floats]:
        """Where encoded rows fall. Rows of one category are spread out, by their ids."""
        places = []
        for axis, (column, turn) in enumerate(((self.x, 0.7548777), (self.y, 0.5698403))):
            if axis == len(self.indices):
                place = np.zeros(len(inputs))
            else:
                place = self.encoder.decode(inputs, self.indices[axis])
            if column.categories is not None:
                place = place + 0.7 * ((ids * turn + 0.5) % 1 - 0.5)
            places.append(place)
        return places[0], places[1]

    def place(self, points: Points) -> tuple[Floats, Floats]:
        if self._placed is None or self._placed[0] is not points:
            ids = 0.0 if self.is_numeric else points.ids.astype(np.float64)
            xs, ys = self.locate(points.inputs, ids)
            self._placed = points, xs, points.labels if self.is_curve else ys
        return self._placed[1:]

    def cells_at(self, point: Point) -> dict[str, float]:
        """The values that a point on the plot stands for."""
        return {
            column.name: at
            if column.categories is None
            else float(min(max(round(at), 0), column.width - 1))
            for column, at in zip((self.x, self.y)[: len(self.indices)], point, strict=False)
        }

    def inputs_at(self, xs: Floats, ys: Floats) -> Floats:
        """Encoded rows for places on the plot, with every other input at its mean."""
        encoder = self.encoder
        inputs = np.tile((encoder.typical - encoder.centre) / encoder.spread, (len(xs), 1))
        for axis, (column, places) in enumerate(((self.x, xs), (self.y, ys))[: len(self.indices)]):
            slot = self._slot(axis)
            if encoder.raw and column.categories is not None:
                codes = np.rint(places)[:, None]
                inputs[:, slot] = np.where((codes >= 0) & (codes < column.width), codes, np.nan)
            elif column.categories is None:
                inputs[:, slot] = (places[:, None] - encoder.centre[slot]) / encoder.spread[slot]
            else:
                inputs[:, slot] = np.rint(places)[:, None] == range(column.width)
        return inputs

    def levels(self, measurements: Floats) -> Floats:
        """On a scale where nearly all of the data lies between −1 and 1."""
        return np.asarray((measurements - self._middle) / self._reach)

    def measurement(self, level: float) -> float:
        return float(self._middle + level * self._reach)

    def terms(self, weights: Floats) -> tuple[Floats, Floats, Floats]:
        """For each output, in the data's units: its weights on x, on y, and the constant rest."""
        raw = self.encoder.weights_to_raw(weights)
        others = self.encoder.typical.copy()
        others[self._slot(0)] = 0
        others[self._slot(1)] = 0
        return raw[:, self._slot(0)], raw[:, self._slot(1)], raw[:, :-1] @ others + raw[:, -1]

    def lines(self, weights: Floats) -> list[Line]:
        """Where each output's sum is zero. None, unless the axes are numbers."""
        if self.x.categories is not None or not (self.is_numeric or self.y is NO_AXIS):
            return []
        on_x, on_y, rest = self.terms(weights)
        return list(zip(on_x[:, 0].tolist(), on_y.sum(axis=1).tolist(), rest.tolist(), strict=True))


_projection = lru_cache(2)(Projection)


def projection_of(side: Side, chosen: tuple[str, ...]) -> Projection:
    return _projection(side.start.prepared, chosen, side.experiment.data.source)
