"""Drawing as an SVG document: shapes stay vectors and text stays text.

It keeps to what browsers, Inkscape (and so LaTeX) and slide programs all read: SVG 1.1, with no
style sheet, script or outside file.
"""

import zlib
from base64 import b64encode
from collections.abc import Mapping, Sequence
from html import escape
from itertools import groupby
from typing import NamedTuple, Self

import numpy as np

from learnscope.base.arrays import Bytes, Floats
from learnscope.ui.backend import Backend
from learnscope.ui.drawing.geometry import Point, Rect
from learnscope.ui.drawing.renderer import (
    ANCHORS,
    BASELINE,
    SYMBOL_GRID,
    Align,
    Box,
    Font,
    Symbol,
    css,
)
from learnscope.ui.drawing.writing_systems import in_reading_order
from learnscope.ui.theme import Colour

FONT_FAMILY = "Inter, Helvetica, Arial, 'Liberation Sans', sans-serif"
"""Those that stand in for Inter are narrower than it, so no line outgrows its place."""
_TEXT_ANCHORS = {"left": "start", "centre": "middle", "right": "end"}


class _Element(NamedTuple):
    markup: str
    bounds: Rect
    clip: Rect
    shift: Point = (0, 0)
    """How far pasting has moved it. `bounds` and `clip` have been moved already."""

    def moved(self, across: float, down: float, clip: Rect) -> Self:
        return self._replace(
            bounds=self.bounds.move(across, down),
            clip=self.clip.move(across, down).clip(clip),
            shift=(self.shift[0] + across, self.shift[1] + down),
        )

    @property
    def is_visible(self) -> bool:
        return self.bounds.colliderect(self.clip)

    @property
    def grouping(self) -> tuple[Rect | None, Point]:
        """Most elements lie wholly inside their clip, and are easier to edit without one."""
        return None if self.clip.contains(self.bounds) else self.clip, self.shift


def _number(value: float) -> str:
    return f"{round(value, 2):.7g}"


def _attributes(**values: float | str) -> str:
    written = {k: v if isinstance(v, str) else _number(v) for k, v in values.items()}
    return " ".join(f'{name.replace("_", "-")}="{value}"' for name, value in written.items())


def _place(rect: Rect) -> str:
    return _attributes(x=rect.x, y=rect.y, width=rect.w, height=rect.h)


def _paint(fill: Colour | None, edge: Colour | None, edge_width: float) -> str:
    if edge is None:
        return _attributes(fill=css(fill))
    return _attributes(fill=css(fill), stroke=css(edge), stroke_width=edge_width)


def _id_for(markup: str) -> str:
    """From its content, so that two pictures in one page cannot mean different things by one id."""
    return f"d{zlib.crc32(markup.encode()):08x}"


class SvgRenderer:
    def __init__(self, backend: Backend, size: tuple[int, int]) -> None:
        """`backend` measures the text and encodes the embedded pictures."""
        self.size = size
        self._backend = backend
        self.width_of = backend.raster((1, 1)).width_of
        self._clip = Rect(0, 0, *size)
        self._elements: list[_Element] = []
        self._symbols: dict[str, str] = {}

    def document(self, width: int, height: int) -> str:
        """To be shown at that size."""
        clips: dict[str, str] = {}
        body = []
        for (clip, shift), elements in groupby(self._elements, lambda element: element.grouping):
            markup = "\n".join(element.markup for element in elements)
            if any(shift):
                markup = f'<g transform="translate({shift[0]} {shift[1]})">\n{markup}\n</g>'
            if clip:
                id = _id_for(_place(clip))
                clips[id] = f'<clipPath id="{id}"><rect {_place(clip)}/></clipPath>'
                markup = f'<g clip-path="url(#{id})">\n{markup}\n</g>'
            body.append(markup)
        start = (
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'width="{width}" height="{height}" viewBox="0 0 {self.size[0]} {self.size[1]}" '
            f'font-family="{FONT_FAMILY}" stroke-linecap="round" stroke-linejoin="round" '
            'xml:space="preserve">'
        )
        definitions = ["<defs>", *clips.values(), *self._symbols.values(), "</defs>"]
        return "\n".join([start, *definitions, *body, "</svg>\n"])

    def _add(self, markup: str, bounds: Rect) -> None:
        element = _Element(markup, bounds, self._clip)
        if element.is_visible:
            self._elements.append(element)

    def _add_line(self, markup: str, points: Floats, width: float) -> None:
        left, top = points.min(axis=0).tolist()
        right, bottom = points.max(axis=0).tolist()
        self._add(markup, Rect(left, top, right - left, bottom - top).inflate(width, width))

    def blank(self, size: tuple[int, int]) -> Self:
        return type(self)(self._backend, size)

    def copy(self, box: Box) -> Self:
        copied = self.blank(box.size)
        copied.paste(self, (-box.x, -box.y))
        return copied

    def paste(self, other: Self, corner: tuple[int, int]) -> None:
        moved = (element.moved(*corner, self._clip) for element in other._elements)
        self._elements += [element for element in moved if element.is_visible]
        self._symbols |= other._symbols

    def clip(self, box: Box) -> None:
        self._clip = Rect(*box)

    def fill(self, box: Box, colour: Colour, opacity: float = 1.0) -> None:
        rect = Rect(*box)
        paint = _attributes(fill=css(colour))
        if opacity < 1:
            paint += " " + _attributes(fill_opacity=opacity)
        elif rect.clip(self._clip).size == self.size:
            self._elements = []  # nothing that was drawn before can be seen any more
        self._add(f"<rect {_place(rect)} {paint}/>", rect)

    def rounded(
        self, box: Box, fill: Colour | None, edge: Colour | None, radius: int, edge_width: int
    ) -> None:
        inset = edge_width / 2 if edge else 0  # SVG centres an edge on the outline
        outline = Rect(*box).inflate(-2 * inset, -2 * inset)
        corners = _attributes(rx=max(radius - inset, 0))
        if outline:
            paint = _paint(fill, edge, edge_width)
            self._add(f"<rect {_place(outline)} {corners} {paint}/>", Rect(*box))

    def disc(self, box: Box, fill: Colour | None, edge: Colour | None, edge_width: float) -> None:
        rect = Rect(*box)
        inset = edge_width / 2 if edge else 0
        place = _attributes(cx=rect.centerx, cy=rect.centery, r=max(rect.w / 2 - inset, 0))
        self._add(f"<circle {place} {_paint(fill, edge, edge_width)}/>", rect)

    def line(self, start: Point, end: Point, colour: Colour, width: float) -> None:
        place = _attributes(x1=start[0], y1=start[1], x2=end[0], y2=end[1])
        paint = _attributes(stroke=css(colour), stroke_width=width)
        self._add_line(f"<line {place} {paint}/>", np.array([start, end]), width)

    def pieces(self, pieces: Floats, colour: Colour, width: float) -> None:
        rows = pieces.reshape(-1, 4).tolist()
        path = "".join("M{} {}L{} {}".format(*map(_number, row)) for row in rows)
        markup = f'<path d="{path}" {_paint(None, colour, width)}/>'
        self._add_line(markup, pieces.reshape(-1, 2), width)

    def curve(self, points: Floats, colour: Colour, width: float) -> None:
        stops = " ".join(f"{_number(x)},{_number(y)}" for x, y in points.tolist())
        self._add_line(f'<polyline points="{stops}" {_paint(None, colour, width)}/>', points, width)

    def links(self, ends: Floats, widths: Floats, colours: Bytes, opacities: Floats) -> None:
        for row, width, colour, opacity in zip(ends, widths, colours, opacities, strict=True):
            x0, y0, x1, y1 = row.tolist()
            third = (x1 - x0) / 3
            stops = map(_number, (x0, y0, x0 + third, y0, x1 - third, y1, x1, y1))
            path = "M{} {}C{} {} {} {} {} {}".format(*stops)
            paint = f"{_paint(None, tuple(colour), width)} {_attributes(stroke_opacity=opacity)}"
            if opacity > 0:
                self._add_line(f'<path d="{path}" {paint}/>', row.reshape(2, 2), width)

    def polygon(self, corners: Sequence[Point], colour: Colour) -> None:
        stops = " ".join(f"{_number(x)},{_number(y)}" for x, y in corners)
        self._add_line(f'<polygon points="{stops}" fill="{css(colour)}"/>', np.array(corners), 0)

    def symbols(
        self,
        symbols: Mapping[int, Symbol],
        size: int,
        which: Sequence[int],
        lefts: Sequence[int],
        tops: Sequence[int],
    ) -> None:
        ids = {key: self._define(symbol, size) for key, symbol in symbols.items()}
        for key, x, y in zip(which, lefts, tops, strict=True):
            self._add(f'<use xlink:href="#{ids[key]}" x="{x}" y="{y}"/>', Rect(x, y, size, size))

    def _define(self, symbol: Symbol, size: int) -> str:
        paint = _paint(symbol.fill, symbol.edge, symbol.edge_width)
        look = _attributes(opacity=symbol.opacity, transform=f"scale({size / SYMBOL_GRID:g})")
        shape = f'd="{symbol.path}" {paint} {look}'
        id = _id_for(shape)
        self._symbols[id] = f'<path id="{id}" {shape}/>'
        return id

    def text(self, text: str, x: int, y: int, font: Font, colour: Colour, align: Align) -> None:
        width = self.width_of(text, font)
        bounds = Rect(x - width * ANCHORS[align], y - font.size / 2, width, font.size)
        place = _attributes(x=x, y=y + BASELINE * font.size, text_anchor=_TEXT_ANCHORS[align])
        self._add_text(text, place, font, colour, bounds)

    def upright_text(self, text: str, x: int, y: int, font: Font, colour: Colour) -> None:
        length = self.width_of(text, font)
        bounds = Rect(x - font.size / 2, y - length / 2, font.size, length)
        baseline = y + BASELINE * font.size
        place = _attributes(x=x, y=baseline, text_anchor="middle", transform=f"rotate(-90 {x} {y})")
        self._add_text(text, place, font, colour, bounds)

    def _add_text(self, text: str, place: str, font: Font, colour: Colour, bounds: Rect) -> None:
        look = _attributes(font_size=font.size, fill=css(colour))
        if font.bold:
            look += ' font-weight="600"'
        if font.monospaced:
            look += ' font-family="monospace"'
        words = escape(in_reading_order(text), quote=False)
        self._add(f"<text {place} {look}>{words}</text>", bounds)

    def image(self, box: Box, colours: Bytes, smooth: bool) -> None:
        if not smooth:  # enlarged here, since many programs blur whatever they enlarge
            rows = np.arange(box.h) * colours.shape[0] // box.h
            columns = np.arange(box.w) * colours.shape[1] // box.w
            colours = colours[rows][:, columns]
        self.png(box, self._backend.png(colours))

    def layer(self, box: Box, codes: Bytes, palette: Sequence[Colour]) -> None:
        opaque = [(*colour, 255) for colour in palette]
        colours = np.array([*opaque, (0, 0, 0, 0)], np.uint8)
        self.png(box, self._backend.png(colours[codes]))

    def png(self, box: Box, content: bytes) -> None:
        source = f"data:image/png;base64,{b64encode(content).decode()}"
        place = _place(Rect(*box))
        self._add(f'<image {place} preserveAspectRatio="none" xlink:href="{source}"/>', Rect(*box))
