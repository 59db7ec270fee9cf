"""The font of a field that is being edited. pygame_gui's own knows one script at a time."""

import pygame
from pygame_gui.core.gui_font_pygame import GUIFontPygame

from learnscope.ui.backends.desktop import fonts
from learnscope.ui.drawing.renderer import Font


class FieldFont(GUIFontPygame):
    """Measures and draws as the rest of the interface does."""

    def __init__(self, size: int) -> None:
        super().__init__(fonts.inter_path(False), size)
        self._line = super().get_rect("A")

    def get_rect(self, text: str) -> pygame.Rect:
        """Its `y` is the baseline."""
        if not text:
            return pygame.Rect()
        width = fonts.width_of(text, Font(self.point_size))
        return pygame.Rect(0, self._line.y, width, self._line.height)

    def render_premul_to(
        self,
        text: str,
        text_colour: pygame.Color,
        surf_size: tuple[int, int],
        surf_position: tuple[int, int],
    ) -> pygame.Surface:
        colour = text_colour.r, text_colour.g, text_colour.b
        picture = fonts.lettering(text, Font(self.point_size), colour).picture
        left, baseline = surf_position
        surface = pygame.Surface(surf_size, pygame.SRCALPHA)
        surface.blit(picture, (left, baseline - fonts.baseline_of(text, Font(self.point_size))))
        return surface.premul_alpha()
