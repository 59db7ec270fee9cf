"""Drawing on a pygame surface."""

import io
import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Self

import numpy as np
import pygame

from learnscope.base.arrays import Bytes, Floats
from learnscope.ui.backends.desktop import fonts, sprites
from learnscope.ui.backends.desktop.links import blend_links
from learnscope.ui.drawing.geometry import Point
from learnscope.ui.drawing.renderer import ANCHORS, Align, Box, Font, Symbol
from learnscope.ui.theme import Colour


def _surface_of(colours: Bytes) -> pygame.Surface:
    rows, columns, channels = colours.shape
    content = np.ascontiguousarray(colours).data
    return pygame.image.frombuffer(content, (columns, rows), "RGB" if channels == 3 else "RGBA")


def as_png(colours: Bytes) -> bytes:
    stream = io.BytesIO()
    pygame.image.save(_surface_of(colours), stream, "png")
    return stream.getvalue()


def _smoothly_scaled(picture: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    # In the screen's own pixel format, which scales and blits several times faster.
    native = pygame.Surface(picture.size, depth=32)
    native.blit(picture)
    return native if size == native.size else pygame.transform.smoothscale(native, size)


@lru_cache(32)
def _decoded(content: bytes, size: tuple[int, int]) -> pygame.Surface:
    return _smoothly_scaled(pygame.image.load(io.BytesIO(content)), size)


class SurfaceRenderer:
    def __init__(self, surface: pygame.Surface) -> None:
        self.surface = surface
        self.width_of = fonts.width_of
        pygame.font.init()

    @classmethod
    def of_size(cls, size: tuple[int, int]) -> Self:
        return cls(pygame.Surface(size, depth=32))

    @property
    def size(self) -> tuple[int, int]:
        return self.surface.size

    def pixels(self) -> Bytes:
        content = pygame.image.tobytes(self.surface, "RGB")
        return np.frombuffer(content, np.uint8).reshape(self.surface.height, self.surface.width, 3)

    def blank(self, size: tuple[int, int]) -> Self:
        return self.of_size(size)

    def copy(self, box: Box) -> Self:
        copied = type(self)(pygame.Surface((max(box.w, 0), max(box.h, 0)), 0, self.surface))
        copied.surface.blit(self.surface, (0, 0), box)
        return copied

    def paste(self, other: Self, corner: tuple[int, int]) -> None:
        self.surface.blit(other.surface, corner)

    def clip(self, box: Box) -> None:
        self.surface.set_clip(box)

    def fill(self, box: Box, colour: Colour, opacity: float = 1.0) -> None:
        if opacity == 1:
            sprites.fill(self.surface, box, colour)
            return
        # pygame's fills do not blend, but these two add up to that.
        kept = round(255 * (1 - opacity))
        sprites.fill(self.surface, box, (kept, kept, kept), pygame.BLEND_RGB_MULT)
        if any(colour):
            red, green, blue = (round(channel * opacity) for channel in colour)
            sprites.fill(self.surface, box, (red, green, blue), pygame.BLEND_RGB_ADD)

    def rounded(
        self, box: Box, fill: Colour | None, edge: Colour | None, radius: int, edge_width: int
    ) -> None:
        sprites.draw_box(self.surface, pygame.Rect(box), fill, edge, radius, edge_width)

    def disc(self, box: Box, fill: Colour | None, edge: Colour | None, edge_width: float) -> None:
        self.surface.blit(sprites.disc(box.w, fill, edge, edge_width), (box.x, box.y))

    def line(self, start: Point, end: Point, colour: Colour, width: float) -> None:
        across = abs(end[0] - start[0])
        down = abs(end[1] - start[1])
        if width > 1 and across + down:  # pygame measures along an axis, not across the line
            width *= math.hypot(across, down) / max(across, down)
        pygame.draw.aaline(self.surface, colour, start, end, max(round(width), 1))

    def pieces(self, pieces: Floats, colour: Colour, width: float) -> None:
        thickness = max(round(width), 1)
        for start, end in pieces.tolist():
            pygame.draw.aaline(self.surface, colour, start, end, thickness)

    def curve(self, points: Floats, colour: Colour, width: float) -> None:
        """As several thin smooth lines side by side."""
        if len(points) == 2:  # pygame reads a third regardless, which now and then crashes it
            points = np.linspace(points[0], points[1], 3)
        reach = max(width - 1, 0) / 2
        nudges = {(0.0, -reach), (reach, reach)}
        if reach > 0.6:
            nudges = {(reach, 0), (0, reach), (-reach, 0), (0, -reach), (0, 0)}
        for nudge in nudges:
            pygame.draw.aalines(self.surface, colour, False, (points + nudge).tolist())

    def links(self, ends: Floats, widths: Floats, colours: Bytes, opacities: Floats) -> None:
        clip = self.surface.get_clip()
        if clip.w > 0 and clip.h > 0:
            whole = pygame.surfarray.pixels3d(self.surface).swapaxes(0, 1)
            image = whole[clip.top : clip.bottom, clip.left : clip.right]
            corner = np.tile(clip.topleft, 2)
            table = np.column_stack([ends - corner, widths / 2, opacities, colours])
            blend_links(image, np.ascontiguousarray(table, np.float64))

    def polygon(self, corners: Sequence[Point], colour: Colour) -> None:
        pygame.draw.polygon(self.surface, colour, corners)

    def symbols(
        self,
        symbols: Mapping[int, Symbol],
        size: int,
        which: Sequence[int],
        lefts: Sequence[int],
        tops: Sequence[int],
    ) -> None:
        pictures = {key: sprites.symbol(symbol, size) for key, symbol in symbols.items()}
        # Paired only as they are drawn: thousands of live tuples would set off the collector.
        corners = zip(lefts, tops, strict=True)
        self.surface.fblits(zip(map(pictures.__getitem__, which), corners, strict=True))

    def text(self, text: str, x: int, y: int, font: Font, colour: Colour, align: Align) -> None:
        picture, middle = fonts.lettering(text, font, colour)
        self.surface.blit(picture, (x - round(picture.width * ANCHORS[align]), y - middle))

    def upright_text(self, text: str, x: int, y: int, font: Font, colour: Colour) -> None:
        picture = pygame.transform.rotate(fonts.lettering(text, font, colour).picture, 90)
        self.surface.blit(picture, picture.get_rect(center=(x, y)))

    def image(self, box: Box, colours: Bytes, smooth: bool) -> None:
        if smooth:
            picture = _smoothly_scaled(_surface_of(colours), box.size)
        else:
            picture = pygame.transform.scale(_surface_of(colours), box.size)
        self.surface.blit(picture, (box.x, box.y))

    def layer(self, box: Box, codes: Bytes, palette: Sequence[Colour]) -> None:
        picture = pygame.image.frombuffer(codes.data, box.size, "P")
        picture.set_palette([*palette, (0, 0, 0)])
        picture.set_colorkey(len(palette))
        self.surface.blit(picture, (box.x, box.y))

    def png(self, box: Box, content: bytes) -> None:
        self.surface.blit(_decoded(content, box.size), (box.x, box.y))
