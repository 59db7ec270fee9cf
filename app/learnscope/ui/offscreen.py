"""Canvases off the screen, for what is painted once or away from the main loop."""

import pygame
from pygame import FRect

from learnscope.ui import theme
from learnscope.ui.canvas import Canvas


def blank_sheet(size: tuple[float, float], scale: float) -> Canvas:
    surface = pygame.Surface([max(round(side * scale), 1) for side in size], depth=32)
    surface.fill(theme.CARD)
    return Canvas(surface, scale)


def draw_sheet(canvas: Canvas, area: FRect, sheet: Canvas) -> None:
    with canvas.clipped(area):
        canvas.surface.blit(sheet.surface, canvas.pixels(area))
