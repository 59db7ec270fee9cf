"""Drawing as a list of calls, which `painter.js` carries out on a browser's canvas.

A call is a list: a painter's method, then its arguments. One list a frame costs far less than a
crossing from Python to JavaScript for each shape.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import count
from typing import Self

import numpy as np

from learnscope.base.arrays import Bytes, Floats
from learnscope.ui.drawing.geometry import Point
from learnscope.ui.drawing.renderer import BASELINE, Align, Box, Font, Symbol, css
from learnscope.ui.drawing.typesetting import TABULAR_DIGITS
from learnscope.ui.drawing.writing_systems import in_reading_order
from learnscope.ui.theme import Colour

Measure = Callable[[str, Font], float]
_ids = count()


@lru_cache(256)
def css_font(font: Font) -> str:
    family = "monospace" if font.monospaced else "learnscope-inter, sans-serif"
    return f"{600 if font.bold else 400} {font.size}px {family}"


@lru_cache(4096)
def as_written(text: str, font: Font) -> str:
    """The characters that a browser must be given."""
    written = in_reading_order(text)
    return written.translate(TABULAR_DIGITS) if font.steady else written


def _singles(values: Floats) -> bytes:
    return values.astype(np.float32).tobytes()


class ListRenderer:
    def __init__(self, size: tuple[int, int], width_of: Measure) -> None:
        self.size = size
        self.width_of = width_of
        self.id = next(_ids)
        self.calls: list[tuple[object, ...]] = []
        """Among their arguments may be bytes, and other renderers."""

    def blank(self, size: tuple[int, int]) -> Self:
        return type(self)(size, self.width_of)

    def copy(self, box: Box) -> Self:
        copied = self.blank(box.size)
        self.calls.append(("copy", copied, box.x, box.y))
        return copied

    def paste(self, other: Self, corner: tuple[int, int]) -> None:
        self.calls.append(("paste", other, *corner))

    def clip(self, box: Box) -> None:
        if self.calls and self.calls[-1][0] == "clip":
            self.calls.pop()  # nothing was drawn under it
        self.calls.append(("clip", *box))

    def fill(self, box: Box, colour: Colour, opacity: float = 1.0) -> None:
        self.calls.append(("fill", *box, css(colour), opacity))

    def rounded(
        self, box: Box, fill: Colour | None, edge: Colour | None, radius: int, edge_width: int
    ) -> None:
        self.calls.append(("rounded", *box, css(fill), css(edge), radius, edge_width))

    def disc(self, box: Box, fill: Colour | None, edge: Colour | None, edge_width: float) -> None:
        self.calls.append(("rounded", *box, css(fill), css(edge), box.w / 2, edge_width))

    def line(self, start: Point, end: Point, colour: Colour, width: float) -> None:
        self.calls.append(("line", *start, *end, css(colour), width))

    def pieces(self, pieces: Floats, colour: Colour, width: float) -> None:
        self.calls.append(("pieces", _singles(pieces), css(colour), width))

    def curve(self, points: Floats, colour: Colour, width: float) -> None:
        self.calls.append(("curve", _singles(points), css(colour), width))

    def links(self, ends: Floats, widths: Floats, colours: Bytes, opacities: Floats) -> None:
        self.calls.append(("links", _singles(np.column_stack([ends, widths, colours, opacities]))))

    def polygon(self, corners: Sequence[Point], colour: Colour) -> None:
        self.calls.append(("polygon", _singles(np.array(corners)), css(colour)))

    def symbols(
        self,
        symbols: Mapping[int, Symbol],
        size: int,
        which: Sequence[int],
        lefts: Sequence[int],
        tops: Sequence[int],
    ) -> None:
        looks = {
            key: (
                symbol.path,
                css(symbol.fill),
                css(symbol.edge),
                symbol.edge_width,
                symbol.opacity,
            )
            for key, symbol in symbols.items()
        }
        self.calls.append(("symbols", looks, size, which, lefts, tops))

    def text(self, text: str, x: int, y: int, font: Font, colour: Colour, align: Align) -> None:
        baseline = y + round(BASELINE * font.size)
        self.calls.append(("text", *self._lettering(text, font, colour), x, baseline, align))

    def upright_text(self, text: str, x: int, y: int, font: Font, colour: Colour) -> None:
        baseline = x + round(BASELINE * font.size)
        self.calls.append(("uprightText", *self._lettering(text, font, colour), baseline, y))

    def _lettering(self, text: str, font: Font, colour: Colour) -> tuple[str, str, str, float]:
        return as_written(text, font), css_font(font), css(colour), self.width_of(text, font)

    def image(self, box: Box, colours: Bytes, smooth: bool) -> None:
        rows, columns, _ = colours.shape
        self.calls.append(("image", *box, colours.tobytes(), columns, rows, smooth))

    def layer(self, box: Box, codes: Bytes, palette: Sequence[Colour]) -> None:
        self.calls.append(("layer", *box, codes.tobytes(), palette))

    def png(self, box: Box, content: bytes) -> None:
        self.calls.append(("png", *box, content))
