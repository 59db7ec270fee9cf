"""What a back end must do to be drawn on. Every length here is in real pixels."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, Protocol, Self

from learnscope.base.arrays import Bytes, Floats
from learnscope.ui.drawing.geometry import Point
from learnscope.ui.theme import Colour

Align = Literal["left", "centre", "right"]
ANCHORS: Mapping[Align, float] = {"left": 0.0, "centre": 0.5, "right": 1.0}
"""How much of a line of text lies to the left of its x."""
BASELINE = 0.36
"""How far below the middle of a line its letters stand, as a share of the font's size."""
SYMBOL_GRID = 20


@lru_cache(1024)
def css(colour: Colour | None) -> str:
    return "none" if colour is None else "#{:02x}{:02x}{:02x}".format(*colour)


class Box(NamedTuple):
    """A rectangle of whole pixels."""

    x: int
    y: int
    w: int
    h: int

    @property
    def size(self) -> tuple[int, int]:
        return self.w, self.h


class Font(NamedTuple):
    size: int
    bold: bool = False
    steady: bool = False
    """Every digit the same width, so that a changing number does not jitter."""
    monospaced: bool = False


class Symbol(NamedTuple):
    """A small shape that is drawn many times, such as a class's mark or an icon."""

    path: str
    """SVG path data, on a square of `SYMBOL_GRID` units."""
    fill: Colour | None
    edge: Colour | None
    edge_width: float
    """In the path's units."""
    opacity: float = 1.0


class Renderer(Protocol):
    @property
    def size(self) -> tuple[int, int]: ...

    @property
    def width_of(self) -> Callable[[str, Font], float]: ...

    def blank(self, size: tuple[int, int]) -> Self:
        """Another of its kind, off the screen. It may be drawn on in another thread."""

    def copy(self, box: Box) -> Self:
        """What has been drawn there so far."""

    def paste(self, other: Self, corner: tuple[int, int]) -> None: ...

    def clip(self, box: Box) -> None:
        """Draw only there from now on."""

    def fill(self, box: Box, colour: Colour, opacity: float = 1.0) -> None: ...

    def rounded(
        self, box: Box, fill: Colour | None, edge: Colour | None, radius: int, edge_width: int
    ) -> None:
        """The edge lies inside the box."""

    def disc(
        self, box: Box, fill: Colour | None, edge: Colour | None, edge_width: float
    ) -> None: ...

    def line(self, start: Point, end: Point, colour: Colour, width: float) -> None: ...

    def pieces(self, pieces: Floats, colour: Colour, width: float) -> None:
        """Straight lines that are not joined, as (pieces, 2 ends, x and y)."""

    def curve(self, points: Floats, colour: Colour, width: float) -> None:
        """Straight from point to point. There are at least two."""

    def links(self, ends: Floats, widths: Floats, colours: Bytes, opacities: Floats) -> None:
        """S-shaped lines that start and end level. A row of `ends` is x₀, y₀, x₁, y₁."""

    def polygon(self, corners: Sequence[Point], colour: Colour) -> None: ...

    def symbols(
        self,
        symbols: Mapping[int, Symbol],
        size: int,
        which: Sequence[int],
        lefts: Sequence[int],
        tops: Sequence[int],
    ) -> None:
        """At each corner, the symbol that `which` names."""

    def text(self, text: str, x: int, y: int, font: Font, colour: Colour, align: Align) -> None:
        """One line, with its middle at `y`."""

    def upright_text(self, text: str, x: int, y: int, font: Font, colour: Colour) -> None:
        """One line that reads upwards, with its centre there."""

    def image(self, box: Box, colours: Bytes, smooth: bool) -> None:
        """An array of (rows, columns, 3), stretched over the box."""

    def layer(self, box: Box, codes: Bytes, palette: Sequence[Colour]) -> None:
        """A colour's number for each pixel. The number after the last leaves a pixel as it is."""

    def png(self, box: Box, content: bytes) -> None:
        """The content of a PNG file, stretched over the box."""
