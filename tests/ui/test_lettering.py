import pygame
import pytest

from learnscope.ui.canvas import Canvas


@pytest.mark.parametrize("size", range(10, 30))
def test_a_descender_does_not_lift_its_word(size):
    pygame.font.init()

    def top_of(text):
        surface = pygame.Surface((200, 100), pygame.SRCALPHA)
        Canvas(surface, 1.0).text(text, 10, 50, size)
        return surface.get_bounding_rect().top

    assert top_of("Tg") == top_of("Ta")
