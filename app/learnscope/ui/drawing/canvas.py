"""Drawing in logical pixels. The one place where the interface scale is applied."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, TypeVar

import numpy as np

from learnscope.base.arrays import Bytes, Floats
from learnscope.ui import theme
from learnscope.ui.drawing import shapes, typesetting
from learnscope.ui.drawing.dashing import dashed
from learnscope.ui.drawing.geometry import Point, Rect, Vector
from learnscope.ui.drawing.renderer import ANCHORS, Align, Box, Font, Renderer, Symbol
from learnscope.ui.drawing.transcript import Transcript, Words
from learnscope.ui.layout import cut_top
from learnscope.ui.theme import Colour

T = TypeVar("T")
LINE_SPACING = 1.4
_MOST_FITTED = 2048
_fitted: dict[tuple[object, ...], Any] = {}
"""Text that has been wrapped or shortened, since each frame asks for the same again."""


@lru_cache(256)
def _font(
    size: float, scale: float, bold: bool = False, steady: bool = False, monospaced: bool = False
) -> Font:
    return Font(max(round(size * scale), 1), bold, steady, monospaced)


class Canvas:
    def __init__(
        self, renderer: Renderer, scale: float, transcript: Transcript | None = None
    ) -> None:
        self.renderer = renderer
        self.transcript = transcript
        """Where to note what is written, if a screen reader is to be told."""
        self.scale = scale
        width, height = renderer.size
        self.rect = Rect(0, 0, width / scale, height / scale)
        self.visible = self.rect
        """The part that drawing is clipped to."""
        self._clip_to(self.rect)

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def pixels(self, rect: Rect) -> Box:
        scale = self.scale
        left = round(rect.x * scale)
        top = round(rect.y * scale)
        right = round((rect.x + rect.w) * scale)
        bottom = round((rect.y + rect.h) * scale)
        return Box(left, top, right - left, bottom - top)

    def _clip_to(self, rect: Rect) -> None:
        self.visible = rect
        self.renderer.clip(self.pixels(rect))

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        before = self.visible
        self._clip_to(before.clip(rect))
        try:
            yield
        finally:
            self._clip_to(before)

    # Sheets: what is drawn once, or away from the main loop, and pasted in many frames

    @property
    def medium(self) -> object:
        """For the key of a kept sheet, which must be drawn again when this changes."""
        return type(self.renderer), self.scale, theme.CARD

    def sheet(self, size: tuple[float, float]) -> Canvas:
        """A canvas off the screen, in the colour of a card. Any thread may ask for one."""
        width, height = (max(math.ceil(round(side * self.scale, 3)), 1) for side in size)
        sheet = Canvas(self.renderer.blank((width, height)), self.scale)
        sheet.fill(sheet.rect, theme.CARD)
        sheet.rect = Rect(0, 0, *size)
        return sheet

    def copy(self, rect: Rect) -> Canvas:
        """A sheet of what has been drawn there."""
        return Canvas(self.renderer.copy(self.pixels(rect)), self.scale)

    def paste(self, sheet: Canvas, rect: Rect) -> None:
        """With their top left corners together, and no more than fits."""
        if type(sheet.renderer) is not type(self.renderer):
            return  # kept from another medium, and shown only until it has been drawn again
        with self.clipped(rect):
            self.renderer.paste(sheet.renderer, (self.px(rect.x), self.px(rect.y)))

    # Areas

    def fill(self, rect: Rect, colour: Colour, opacity: float = 1.0) -> None:
        area = self.pixels(rect)
        if area.w > 0 and area.h > 0:
            self.renderer.fill(area, colour, opacity)

    def box(
        self,
        rect: Rect,
        fill: Colour | None,
        edge: Colour | None = None,
        radius: float = 7,
        edge_width: float = 1,
    ) -> None:
        """A rounded rectangle."""
        area = self.pixels(rect)
        if area.w > 0 and area.h > 0:
            corner = min(self.px(radius), area.w // 2, area.h // 2)
            self.renderer.rounded(area, fill, edge, corner, max(self.px(edge_width), 1))

    def card(self, rect: Rect) -> Rect:
        """Returns the room inside it."""
        self.box(rect, theme.CARD, theme.BORDER, 10)
        return rect.inflate(-2 * theme.PAD, -24)

    def veil(self, rect: Rect) -> None:
        """Fade what has been drawn there."""
        self.fill(rect, theme.CARD, 0.6)

    def dim(self, rect: Rect | None = None) -> None:
        self.fill(self.rect if rect is None else rect, (0, 0, 0), 1 - theme.SHADE[0] / 255)

    def spotlight(self, rect: Rect) -> None:
        """Dim all that is visible around a rectangle."""
        whole = self.visible
        lit = rect.clip(whole)
        self.dim(Rect(whole.x, whole.y, whole.w, lit.top - whole.top))
        self.dim(Rect(whole.x, lit.bottom, whole.w, whole.bottom - lit.bottom))
        self.dim(Rect(whole.x, lit.y, lit.left - whole.left, lit.h))
        self.dim(Rect(lit.right, lit.y, whole.right - lit.right, lit.h))

    def polygon(self, corners: Sequence[Point], colour: Colour) -> None:
        if len(corners) > 2:
            self.renderer.polygon([(self.px(x), self.px(y)) for x, y in corners], colour)

    # Small shapes

    def disc(
        self,
        centre: Point,
        radius: float,
        fill: Colour | None,
        edge: Colour | None = None,
        edge_width: float = 2,
    ) -> None:
        half = max(self.px(radius), 1)
        area = Box(self.px(centre[0]) - half, self.px(centre[1]) - half, 2 * half, 2 * half)
        self.renderer.disc(area, fill, edge, edge_width * self.scale)

    def symbol(self, symbol: Symbol, centre: Point, size: float) -> None:
        side = max(self.px(size), 1)
        left = self.px(centre[0]) - side // 2
        top = self.px(centre[1]) - side // 2
        self.renderer.symbols({0: symbol}, side, [0], [left], [top])

    def symbols(
        self,
        symbols: Mapping[int, Symbol],
        which: Sequence[int],
        xs: Floats,
        ys: Floats,
        size: float,
    ) -> None:
        """Thousands at once. `which` has a key of `symbols` for each centre."""
        side = max(self.px(size), 1)
        lefts, tops = np.rint(np.array([xs, ys]) * self.scale - side / 2).astype(int).tolist()
        self.renderer.symbols(symbols, side, which, lefts, tops)

    def icon(
        self, name: str, centre: Point, colour: Colour | None = None, size: float = 18
    ) -> None:
        self.symbol(shapes.icon(name, colour or theme.INK), centre, size)

    # Lines. Their ends must be near the canvas: a back end may hang on huge or undefined numbers.

    def rule(
        self,
        x: float,
        y: float,
        length: float,
        colour: Colour | None = None,
        *,
        upright: bool = False,
    ) -> None:
        """A hairline."""
        thin = max(self.px(0.8), 1)
        long = self.px(length)
        if long > 0:
            size = (thin, long) if upright else (long, thin)
            self.renderer.fill(Box(self.px(x), self.px(y), *size), colour or theme.BORDER)

    def line(self, start: Point, end: Point, colour: Colour, width: float = 1) -> None:
        scale = self.scale
        real_start = (start[0] * scale, start[1] * scale)
        real_end = (end[0] * scale, end[1] * scale)
        self.renderer.line(real_start, real_end, colour, width * scale)

    def dashes(
        self, start: Point, end: Point, colour: Colour, width: float = 1, dash: float = 6
    ) -> None:
        count = max(int(math.dist(start, end) / dash), 1) | 1
        pieces = np.linspace(start, end, count + 1).reshape(-1, 2, 2)
        self.renderer.pieces(pieces * self.scale, colour, width * self.scale)

    def arrow(self, start: Point, end: Point, colour: Colour, width: float = 2) -> None:
        self.line(start, end, colour, width)
        shaft = Vector(*start) - end
        if shaft.length() > 1:
            barb = shaft.unit() * min(9, shaft.length())
            for angle in (-26, 26):
                self.line(end, barb.rotate(angle) + end, colour, width)

    def curve(
        self,
        points: Floats,
        colour: Colour,
        width: float = 1.6,
        dashes: tuple[float, float] | None = None,
    ) -> None:
        """Through the rows of an (n, 2) array. `dashes` are the lengths of a dash and of a gap."""
        if len(points) < 2:
            return
        if dashes is None:
            self.renderer.curve(points * self.scale, colour, width * self.scale)
        elif len(pieces := dashed(points, *dashes)):
            self.renderer.pieces(pieces * self.scale, colour, width * self.scale)

    def links(self, ends: Floats, widths: Floats, colours: Bytes, opacities: Floats) -> None:
        """Hundreds of S-shaped lines, left to right. A row of `ends` is x₀, y₀, x₁, y₁."""
        if len(ends):
            self.renderer.links(ends * self.scale, widths * self.scale, colours, opacities)

    # Arrays of pixels

    def image(self, rect: Rect, colours: Bytes, *, smooth: bool = False) -> None:
        """An array of (rows, columns, 3), stretched. Unless `smooth`, its pixels stay square."""
        area = self.pixels(rect)
        if area.w > 0 and area.h > 0:
            self.renderer.image(area, colours, smooth)

    def layer(self, rect: Rect, codes: Bytes, palette: Sequence[Colour]) -> None:
        """A colour's number for each real pixel. The number after the last is see-through."""
        if codes.size:
            self.renderer.layer(self.pixels(rect), codes, palette)

    def png(self, rect: Rect, content: bytes) -> None:
        self.renderer.png(self.pixels(rect), content)

    # Text

    def measure(
        self, text: str, size: float = 13, bold: bool = False, steady: bool = False
    ) -> float:
        return self.renderer.width_of(text, _font(size, self.scale, bold, steady)) / self.scale

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = 13,
        colour: Colour | None = None,
        *,
        bold: bool = False,
        align: Align = "left",
        room: float | None = None,
        steady: bool = False,
    ) -> float:
        """One line, centred on `y` and shortened in the middle to `room`. Returns its width."""
        scale = self.scale
        font = _font(size, scale, bold, steady)
        width = self.renderer.width_of(text, font)
        whole = text
        if room is not None and width > round(room * scale):
            text = self._fit(typesetting.shortened, text, font, room)
            width = self.renderer.width_of(text, font)
        self.renderer.text(
            text, round(x * scale), round(y * scale), font, colour or theme.INK, align
        )
        if self.transcript:
            self._note(
                whole, x, y - size * LINE_SPACING / 2, width / scale, size * LINE_SPACING, align
            )
        return width / scale

    def _note(self, text: str, x: float, top: float, w: float, h: float, align: Align) -> None:
        if self.transcript:
            self.transcript.add(Words(text, Rect(x - ANCHORS[align] * w, top, w, h), self.visible))

    def upright_text(self, text: str, centre: Point, size: float, room: float) -> None:
        font = _font(size, self.scale)
        text = self._fit(typesetting.shortened, text, font, room)
        self.renderer.upright_text(text, self.px(centre[0]), self.px(centre[1]), font, theme.MUTED)

    def column_width(self, size: float) -> float:
        """Of one letter of `code`."""
        return self.renderer.width_of("0", _font(size, self.scale, monospaced=True)) / self.scale

    def code(self, text: str, x: float, y: float, size: float, colour: Colour) -> None:
        """Monospaced, and centred on `y`."""
        font = _font(size, self.scale, monospaced=True)
        self.renderer.text(text, self.px(x), self.px(y), font, colour, "left")
        self._note(text, x, y - size / 2, 0.6 * size * len(text), size, "left")

    def names(
        self, names: Sequence[str], room: float, size: float = 13, bold: bool = False
    ) -> list[str]:
        """Names that are shown together, shortened if they must be, but never to look alike."""
        return self._fit(typesetting.told_apart, tuple(names), _font(size, self.scale, bold), room)

    def lines(
        self, text: str, room: float, size: float = 12, bold: bool = False
    ) -> tuple[str, ...]:
        return self._fit(typesetting.wrapped, text, _font(size, self.scale, bold), room)

    def paragraph_height(
        self, text: str, room: float, size: float = 12, bold: bool = False
    ) -> float:
        return size * LINE_SPACING * len(self.lines(text, room, size, bold))

    def paragraph(
        self,
        text: str,
        x: float,
        top: float,
        room: float,
        size: float = 12,
        colour: Colour | None = None,
        *,
        bold: bool = False,
        align: Align = "left",
    ) -> float:
        """Returns the y just below it."""
        lines = self.lines(text, room, size, bold)
        self._note(text, x, top, room, size * LINE_SPACING * len(lines), align)
        font = _font(size, self.scale, bold)
        for line in lines:
            y = self.px(top + size * LINE_SPACING / 2)
            self.renderer.text(line, self.px(x), y, font, colour or theme.INK, align)
            top += size * LINE_SPACING
        return top

    def prose(
        self,
        area: Rect,
        text: str,
        size: float = 12,
        colour: Colour | None = None,
        gap: float = 0,
        *,
        bold: bool = False,
    ) -> None:
        """A paragraph, cut from the top of `area`."""
        bottom = self.paragraph(text, area.x, area.y, area.w, size, colour, bold=bold)
        cut_top(area, bottom - area.y, gap)

    def _fit(
        self, how: Callable[[Any, typesetting.Fits], T], text: object, font: Font, room: float
    ) -> T:
        width = self.px(room)
        key = (how, text, font, width)
        found: T | None = _fitted.get(key)
        if found is None:
            found = how(text, lambda line: self.renderer.width_of(line, font) <= width)
            if len(_fitted) > _MOST_FITTED:
                _fitted.clear()
            _fitted[key] = found
        return found
