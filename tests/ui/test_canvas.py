import numpy as np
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


def test_a_curve_of_two_points_is_drawn_without_pygame_reading_past_them(monkeypatch):
    draw = pygame.draw.aalines

    def checked(surface, colour, closed, points):
        assert len(points) > 2
        draw(surface, colour, closed, points)

    monkeypatch.setattr(pygame.draw, "aalines", checked)
    surface = pygame.Surface((50, 50))
    Canvas(surface, 1.0).curve(np.array([[5.0, 5.0], [45.0, 25.0]]), (255, 0, 0))
    assert all(surface.get_at(at).r > 100 for at in ((7, 6), (25, 15), (43, 24)))
