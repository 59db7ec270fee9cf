"""Small smooth pictures, drawn once from SVG. pygame's own shapes have jagged edges."""

import io
from functools import lru_cache

import pygame
from pygame.typing import RectLike

from learnscope.ui.drawing.renderer import SYMBOL_GRID, Symbol, css
from learnscope.ui.theme import Colour

_LARGEST_CACHED_BOX = 12_000


def _from_svg(body: str, units: float, size: int) -> pygame.Surface:
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{units}" height="{units}" '
        f'stroke-linejoin="round" stroke-linecap="round">{body}</svg>'
    )
    drawn = pygame.image.load_sized_svg(io.BytesIO(svg.encode()), (max(size, 1), max(size, 1)))
    # Copied into the screen's own channel order, which blits several times faster.
    sprite = pygame.Surface(drawn.size, pygame.SRCALPHA)
    sprite.blit(drawn, (0, 0))
    return sprite


@lru_cache(512)
def disc(size: int, fill: Colour | None, edge: Colour | None, edge_width: float) -> pygame.Surface:
    size = max(size, 1)
    inset = edge_width / 2 if edge else 0
    circle = f'<circle cx="{size / 2}" cy="{size / 2}" r="{size / 2 - inset}"'
    paint = f'fill="{css(fill)}" stroke="{css(edge)}" stroke-width="{edge_width}"'
    return _from_svg(f"{circle} {paint}/>", size, size)


def fill(surface: pygame.Surface, area: RectLike, colour: Colour, blend: int = 0) -> None:
    # Surface.fill moves a rectangle that starts off the surface, where it should cut it.
    surface.fill(colour, surface.get_rect().clip(area), blend)


def draw_box(
    surface: pygame.Surface,
    area: pygame.Rect,
    inside: Colour | None,
    edge: Colour | None,
    radius: int,
    line: int,
) -> None:
    if area.w * area.h <= _LARGEST_CACHED_BOX:
        surface.blit(_box(area.size, inside, edge, radius, line), area)
    else:
        _paint_box(surface, area, inside, edge, radius, line)


@lru_cache(256)
def _box(
    size: tuple[int, int], inside: Colour | None, edge: Colour | None, radius: int, line: int
) -> pygame.Surface:
    sprite = pygame.Surface(size, pygame.SRCALPHA)
    _paint_box(sprite, sprite.get_rect(), inside, edge, radius, line)
    return sprite


def _paint_box(
    surface: pygame.Surface,
    area: pygame.Rect,
    inside: Colour | None,
    edge: Colour | None,
    radius: int,
    line: int,
) -> None:
    """The four quarters of a disc, and plain fills between them."""
    if inside:
        fill(surface, area.inflate(0, -2 * radius), inside)
        for y in (area.top, area.bottom - radius):
            fill(surface, (area.left + radius, y, area.w - 2 * radius, radius), inside)
    if edge:
        for y in (area.top, area.bottom - line):
            fill(surface, (area.left + radius, y, area.w - 2 * radius, line), edge)
        for x in (area.left, area.right - line):
            fill(surface, (x, area.top + radius, line, area.h - 2 * radius), edge)
    if radius:
        corners = disc(2 * radius, inside, edge, line)
        for x, from_x in ((area.left, 0), (area.right - radius, radius)):
            for y, from_y in ((area.top, 0), (area.bottom - radius, radius)):
                surface.blit(corners, (x, y), (from_x, from_y, radius, radius))


@lru_cache(1024)
def symbol(shape: Symbol, size: int) -> pygame.Surface:
    paint = f'fill="{css(shape.fill)}" stroke="{css(shape.edge)}" stroke-width="{shape.edge_width}"'
    return _from_svg(
        f'<path {paint} opacity="{shape.opacity}" d="{shape.path}"/>', SYMBOL_GRID, size
    )
