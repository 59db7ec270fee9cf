"""Small smooth pictures, drawn once from SVG. pygame's own shapes have jagged edges."""

import io
from functools import lru_cache

import pygame
from pygame.typing import RectLike

from learnscope.ui import theme
from learnscope.ui.theme import Colour

_LARGEST_CACHED_BOX = 12_000

# All on a 20 × 20 grid.
_MARKERS = (
    '<rect x="3.6" y="3.6" width="12.8" height="12.8" rx="1.5"/>',
    '<circle cx="10" cy="10" r="7.2"/>',
    '<path d="M10 2.2 18.2 16.5H1.8Z"/>',
    '<path d="M10 1.5 18.5 10 10 18.5 1.5 10Z"/>',
    '<path d="M10 17.8 18.2 3.5H1.8Z"/>',
    '<path d="M7 2h6v5h5v6h-5v5H7v-5H2V7h5Z"/>',
    '<rect x="1.6" y="6" width="16.8" height="8" rx="1.5"/>',
    '<rect x="6" y="1.6" width="8" height="16.8" rx="1.5"/>',
)
_ICONS = {
    "play": '<path d="M7 4.5v11L16 10Z" fill="INK"/>',
    "pause": '<path d="M6 5h2v10H6ZM12 5h2v10h-2Z" fill="INK"/>',
    "left": '<path d="M12.5 4.5 7 10l5.5 5.5"/>',
    "right": '<path d="M7.5 4.5 13 10l-5.5 5.5"/>',
    "down": '<path d="M5 7.5 10 12.5l5-5"/>',
    "up": '<path d="M5 12.5 10 7.5l5 5"/>',
    "skip": '<path d="M5 4.5 10.5 10 5 15.5M14.5 4.5v11"/>',
    "close": '<path d="M5 5l10 10M15 5 5 15"/>',
    "tick": '<path d="M4.5 10.5 8.5 14.5 15.5 6"/>',
    "undo": '<path d="M7.5 4 3.5 8l4 4M3.5 8H12a4.2 4.2 0 0 1 0 8.4H9"/>',
    "redo": '<path d="M12.5 4l4 4-4 4M16.5 8H8a4.2 4.2 0 0 0 0 8.4h3"/>',
    "dark": '<path d="M16.5 12.2A7 7 0 1 1 7.8 3.5a5.9 5.9 0 0 0 8.7 8.7Z"/>',
    "projector": '<path d="M2.5 3.8h15M4 3.8v9h12v-9M10 12.8v2M7 17.2l3-2.4 3 2.4"/>',
    "folder": '<path d="M2.5 5h5l2 2.2h8V16h-15Z"/>',
    "file": '<path d="M5 2.8h6.5L15.5 7v10.2H5Z"/>',
}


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


def _css(colour: Colour | None) -> str:
    return "none" if colour is None else "#{:02x}{:02x}{:02x}".format(*colour)


@lru_cache(512)
def disc(size: int, fill: Colour | None, edge: Colour | None, edge_width: float) -> pygame.Surface:
    size = max(size, 1)
    inset = edge_width / 2 if edge else 0
    circle = f'<circle cx="{size / 2}" cy="{size / 2}" r="{size / 2 - inset}"'
    paint = f'fill="{_css(fill)}" stroke="{_css(edge)}" stroke-width="{edge_width}"'
    return _from_svg(f"{circle} {paint}/>", size, size)


def fill(surface: pygame.Surface, area: RectLike, colour: Colour) -> None:
    # Surface.fill moves a rectangle that starts off the surface, where it should cut it.
    surface.fill(colour, surface.get_rect().clip(area))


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
    r = min(radius, area.w // 2, area.h // 2)
    if inside:
        fill(surface, area.inflate(0, -2 * r), inside)
        for y in (area.top, area.bottom - r):
            fill(surface, (area.left + r, y, area.w - 2 * r, r), inside)
    if edge:
        for y in (area.top, area.bottom - line):
            fill(surface, (area.left + r, y, area.w - 2 * r, line), edge)
        for x in (area.left, area.right - line):
            fill(surface, (x, area.top + r, line, area.h - 2 * r), edge)
    if r:
        corners = disc(2 * r, inside, edge, line)
        for x, from_x in ((area.left, 0), (area.right - r, r)):
            for y, from_y in ((area.top, 0), (area.bottom - r, r)):
                surface.blit(corners, (x, y), (from_x, from_y, r, r))


@lru_cache(128)
def icon(name: str, size: int, colour: Colour) -> pygame.Surface:
    paths = _ICONS[name].replace("INK", _css(colour))
    return _from_svg(
        f'<g fill="none" stroke="{_css(colour)}" stroke-width="1.9">{paths}</g>', 20, size
    )


@lru_cache(512)
def marker(label: int, size: int, colour: Colour, hollow: bool, faded: bool) -> pygame.Surface:
    """A point: its shape is its class."""
    fill, edge, width = (theme.CARD, colour, 3) if hollow else (colour, theme.CARD, 1.4)
    paint = f'fill="{_css(fill)}" stroke="{_css(edge)}" stroke-width="{width}"'
    shape = _MARKERS[label % len(_MARKERS)]
    return _from_svg(f'<g {paint} opacity="{0.5 if faded else 1}">{shape}</g>', 20, size)
