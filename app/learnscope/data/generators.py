"""Synthetic points in the square from −1 to 1."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.random import Generator as Random

from learnscope.base.arrays import Floats, Labels, Targets
from learnscope.data.dataset import Column

PLANE = (Column("x"), Column("y"))
LINE_CLASSES = ("-1", "1")

Drawn = tuple[Floats, Targets]


def uniform(random: Random, count: int) -> Floats:
    return random.uniform(-1, 1, (count, 2))


def side_of_line(points: Floats, slope: float, intercept: float) -> Labels:
    """Class 1 (called +1) on or above y = slope · x + intercept, else class 0 (called −1)."""
    return (points[:, 1] >= slope * points[:, 0] + intercept).astype(np.int32)


def _in_turn(count: int, classes: int) -> Labels:
    return np.arange(count, dtype=np.int32) % np.int32(classes)


def _polar(radius: Floats | float, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _gate(outputs: list[int], random: Random, count: int, classes: int) -> Drawn:
    return np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array(outputs, np.int32)


def _blank(random: Random, count: int, classes: int) -> Drawn:
    return np.empty((0, 2)), np.empty(0, np.int32)


def _blobs(random: Random, count: int, classes: int) -> Drawn:
    """Centres on a ring; the noise alone gives each blob its size."""
    labels = _in_turn(count, classes)
    return _polar(0.55, 2 * np.pi * labels / classes + 0.2 * np.pi), labels


def _circle(random: Random, count: int, classes: int) -> Drawn:
    """A disc, and a ring around it for each further class."""
    labels = _in_turn(count, classes)
    radius = 0.9 * (labels + 0.55 * np.sqrt(random.random(count))) / (classes - 0.45)
    return _polar(radius, random.uniform(0, 2 * np.pi, count)), labels


def _moons(random: Random, count: int, classes: int) -> Drawn:
    """Half circles that hook into each other, alternately up and down."""
    labels = _in_turn(count, classes)
    arcs = _polar(1.0, random.uniform(0, np.pi, count))
    x = arcs[:, 0] + labels - (classes - 1) / 2
    y = (arcs[:, 1] - 0.25) * np.where(labels % 2, -1, 1)
    return np.column_stack([x, y]) * 1.8 / (classes + 1), labels


def _spiral(random: Random, count: int, classes: int) -> Drawn:
    labels = _in_turn(count, classes)
    along = np.sqrt(random.uniform(0.01, 1, count))  # the root spaces points evenly along an arm
    return _polar(0.9 * along, 2 * np.pi * (3 * along + labels) / classes), labels


def _checkerboard(squares: int, random: Random, count: int, classes: int) -> Drawn:
    points = uniform(random, count)
    cells = np.floor((points + 1) * squares / 2).astype(np.int32)
    return points, (cells[:, 0] + cells[:, 1]) % np.int32(classes)


def _plane(random: Random, count: int, classes: int) -> Drawn:
    points = uniform(random, count)
    return points, points.mean(axis=1)


def _gaussians(random: Random, count: int, classes: int) -> Drawn:
    """Three hills and three hollows."""
    points = uniform(random, count)
    height = np.zeros(count)
    for at, (x, y) in enumerate(
        [(-0.6, 0.45), (0, 0.45), (0.6, 0.45), (0.6, -0.45), (0, -0.45), (-0.6, -0.45)]
    ):
        height += (-1) ** at * np.exp(-((points - (x, y)) ** 2).sum(axis=1) / 0.1)
    return points, height


def _curve(random: Random, count: int, classes: int) -> Drawn:
    x = np.linspace(-1, 1, count)
    return x[:, None], 0.45 * np.sin(5.5 * x + 0.9) + 0.4 * x


@dataclass(frozen=True)
class Shape:
    title: str
    draw: Callable[[Random, int, int], Drawn]
    """(random, count, classes) to points and labels."""
    uses: tuple[str, ...] = ("points", "noise", "classes")
    """The data settings that mean something for it."""
    noise: float = 0.0
    plain: bool = False
    """Textbook data, best left unscaled, unsplit and in its given order."""
    measures: bool = False
    """Whether its labels are measurements, for regression."""


SHAPES = {
    "and-gate": Shape("AND gate", partial(_gate, [0, 0, 0, 1]), (), plain=True),
    "or-gate": Shape("OR gate", partial(_gate, [0, 1, 1, 1]), (), plain=True),
    "xor-gate": Shape("XOR gate", partial(_gate, [0, 1, 1, 0]), (), plain=True),
    "blobs": Shape("Blobs", _blobs, noise=0.15),
    "circle": Shape("Circle", _circle, noise=0.02),
    "moons": Shape("Moons", _moons, noise=0.06),
    "xor": Shape("XOR quadrants", partial(_checkerboard, 2), ("points", "noise")),
    "spiral": Shape("Spiral", _spiral, noise=0.02),
    "checkerboard": Shape("Checkerboard", partial(_checkerboard, 4)),
    "blank": Shape("Blank: draw your own", _blank, ("classes",), plain=True),
    "plane": Shape("Plane (regression)", _plane, ("points", "noise"), measures=True),
    "gaussians": Shape("Gaussians (regression)", _gaussians, ("points", "noise"), measures=True),
    "curve": Shape("Curve: draw your own", _curve, ("points", "noise"), measures=True),
}
