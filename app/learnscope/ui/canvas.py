"""Drawing in logical pixels. The one place where the interface scale is applied."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

import numpy as np
import pygame
from pygame import FRect

from learnscope.ui import fonts, sprites, theme
from learnscope.ui.layout import cut_top
from learnscope.ui.theme import Colour

Point = tuple[float, float]
Align = Literal["left", "centre", "right"]
_ANCHORS = {"left": 0.0, "centre": 0.5, "right": 1.0}


class Canvas:
    def __init__(self, surface: pygame.Surface, scale: float, solo: str | None = None) -> None:
        self.surface = surface
        self.scale = scale
        self.solo = solo
        """The one card to draw, over the whole canvas, for a picture of that view alone."""
        self.cards: dict[str, FRect] = {}
        self.rect = FRect(0, 0, surface.width / scale, surface.height / scale)
        self.visible = self.rect
        """The part that drawing is clipped to."""

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def pixels(self, rect: FRect) -> pygame.Rect:
        s = self.scale
        x, y, width, height = rect
        left = round(x * s)
        top = round(y * s)
        return pygame.Rect(left, top, round((x + width) * s) - left, round((y + height) * s) - top)

    @contextmanager
    def clipped(self, rect: FRect) -> Iterator[None]:
        before = self.visible
        self.visible = self.visible.clip(rect)
        self.surface.set_clip(self.pixels(self.visible))
        try:
            yield
        finally:
            self.visible = before
            self.surface.set_clip(self.pixels(before))

    def fill(self, rect: FRect, colour: Colour) -> None:
        sprites.fill(self.surface, self.pixels(rect), colour)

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
        width = thin if upright else long
        height = long if upright else thin
        sprites.fill(self.surface, (self.px(x), self.px(y), width, height), colour or theme.BORDER)

    def box(
        self,
        rect: FRect,
        fill: Colour | None,
        edge: Colour | None = None,
        radius: float = 7,
        edge_width: float = 1,
    ) -> None:
        """A rounded rectangle."""
        area = self.pixels(rect)
        if area.w > 0 and area.h > 0:
            corner = self.px(radius)
            line = max(self.px(edge_width), 1)
            sprites.draw_box(self.surface, area, fill, edge, corner, line)

    def card(self, rect: FRect, name: str = "") -> FRect:
        """Returns the room inside it. The scene's own cards have names, from `VIEWS`."""
        if name:
            self.cards[name] = rect.copy()
        if name and self.solo:
            self.visible = self.rect if name == self.solo else FRect()
            self.surface.set_clip(self.pixels(self.visible))
            if name == self.solo:
                return self.rect.inflate(-2 * theme.PAD, -24)
        self.box(rect, theme.CARD, theme.BORDER, 10)
        return rect.inflate(-2 * theme.PAD, -24)

    def veil(self, rect: FRect) -> None:
        """Fade what has been drawn there."""
        sheet = pygame.Surface(self.pixels(rect).size)
        sheet.fill(theme.CARD)
        sheet.set_alpha(150)
        self.surface.blit(sheet, self.pixels(rect))

    def dim(self) -> None:
        self.surface.fill(theme.SHADE, special_flags=pygame.BLEND_RGB_MULT)

    def spotlight(self, rect: FRect) -> None:
        """Dim all that is visible around a rectangle."""
        x, y, w, h = self.pixels(rect.clip(self.visible))
        whole = self.pixels(self.visible)
        strips = (
            (whole.x, whole.y, whole.w, y - whole.y),
            (whole.x, y + h, whole.w, whole.bottom - y - h),
            (whole.x, y, x - whole.x, h),
            (x + w, y, whole.right - x - w, h),
        )
        for strip in strips:
            self.surface.fill(theme.SHADE, strip, pygame.BLEND_RGB_MULT)

    def sprite(self, picture: pygame.Surface, centre: Point) -> None:
        self.surface.blit(
            picture, picture.get_rect(center=(self.px(centre[0]), self.px(centre[1])))
        )

    def icon(
        self, name: str, centre: Point, colour: Colour | None = None, size: float = 18
    ) -> None:
        self.sprite(sprites.icon(name, self.px(size), colour or theme.INK), centre)

    def disc(
        self,
        centre: Point,
        radius: float,
        fill: Colour | None,
        edge: Colour | None = None,
        edge_width: float = 2,
    ) -> None:
        self.sprite(
            sprites.disc(2 * max(self.px(radius), 1), fill, edge, edge_width * self.scale), centre
        )

    def line(self, start: Point, end: Point, colour: Colour, width: float = 1) -> None:
        """The ends must be near the canvas: pygame hangs on huge or undefined coordinates."""
        s = self.scale
        a = (start[0] * s, start[1] * s)
        b = (end[0] * s, end[1] * s)
        dx = abs(b[0] - a[0])
        dy = abs(b[1] - a[1])
        if width > 1 and dx + dy:  # pygame measures width along an axis, not across the line
            width *= math.hypot(dx, dy) / max(dx, dy)
        pygame.draw.aaline(self.surface, colour, a, b, max(self.px(width), 1))

    def dashes(
        self, start: Point, end: Point, colour: Colour, width: float = 1, dash: float = 6
    ) -> None:
        count = max(int(math.hypot(end[0] - start[0], end[1] - start[1]) / dash), 1) | 1
        stops = np.linspace(start, end, count + 1).tolist()
        for a, b in zip(stops[::2], stops[1::2], strict=True):
            self.line(a, b, colour, width)

    def arrow(self, start: Point, end: Point, colour: Colour, width: float = 2) -> None:
        self.line(start, end, colour, width)
        shaft = pygame.Vector2(start) - end
        if shaft.length() > 1:
            shaft.scale_to_length(min(9, shaft.length()))
            for angle in (-26, 26):
                barb = shaft.rotate(angle) + end
                self.line(end, (barb.x, barb.y), colour, width)

    def curve(self, points: np.ndarray, colour: Colour, width: float = 1.6) -> None:
        """An (n, 2) array, drawn as several thin smooth lines side by side."""
        if len(points) == 2:  # pygame reads a third regardless, which now and then crashes it
            points = np.linspace(points[0], points[1], 3)
        if len(points) > 1:
            reach = max(width * self.scale - 1, 0) / 2
            nudges = {(0.0, -reach), (reach, reach)}
            if reach > 0.6:
                nudges = {(reach, 0), (0, reach), (-reach, 0), (0, -reach), (0, 0)}
            for nudge in nudges:
                pygame.draw.aalines(
                    self.surface, colour, False, (points * self.scale + nudge).tolist()
                )

    def polygon(self, corners: Sequence[Point], colour: Colour) -> None:
        if len(corners) > 2:
            pygame.draw.polygon(
                self.surface, colour, [(self.px(x), self.px(y)) for x, y in corners]
            )

    def measure(
        self, text: str, size: float = 13, bold: bool = False, steady: bool = False
    ) -> float:
        return fonts.width_of(text, self._points(size), bold, steady) / self.scale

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
        """One line, centred on `y` and cut to fit `room`. Returns its width."""
        scale = self.scale
        limit = None if room is None else round(room * scale)
        points = self._points(size)
        picture = fonts.lettering(text, points, bold, steady, colour or theme.INK, limit)
        width = picture.width
        baseline = round(y * scale) + fonts.baseline_below_middle(points, bold)
        left = round(x * scale) - round(width * _ANCHORS[align])
        self.surface.blit(picture, (left, baseline - fonts.baseline_of(text, points, bold)))
        return width / scale

    def column_width(self, size: float) -> float:
        """Of one letter of `code`."""
        return fonts.column_width(self._points(size)) / self.scale

    def code(self, text: str, x: float, y: float, size: float, colour: Colour) -> None:
        """Monospaced, and centred on `y`."""
        if text.strip():
            picture = fonts.monospaced(text, self._points(size), colour)
            self.surface.blit(picture, (self.px(x), self.px(y) - picture.height // 2))

    def upright_text(self, text: str, centre: Point, size: float, room: float) -> None:
        picture = fonts.lettering(
            text, self._points(size), False, False, theme.MUTED, self.px(room)
        )
        self.sprite(pygame.transform.rotate(picture, 90), centre)

    def lines(self, text: str, room: float, size: float = 12) -> tuple[str, ...]:
        return fonts.wrapped(text, self._points(size), self.px(room))

    def paragraph(
        self,
        text: str,
        x: float,
        top: float,
        room: float,
        size: float = 12,
        colour: Colour | None = None,
    ) -> float:
        """Returns the y just below it."""
        for line in self.lines(text, room, size):
            self.text(line, x, top + size * 0.7, size, colour, room=room)
            top += size * 1.4
        return top

    def prose(
        self, area: FRect, text: str, size: float = 12, colour: Colour | None = None, gap: float = 0
    ) -> None:
        """A paragraph, cut from the top of `area`."""
        cut_top(area, self.paragraph(text, area.x, area.y, area.w, size, colour) - area.y, gap)

    def _points(self, size: float) -> int:
        return round(size * self.scale) or 1
