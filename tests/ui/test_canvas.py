import numpy as np
import pygame
import pytest

from learnscope.ui.backends.desktop.renderer import SurfaceRenderer
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.writing_systems import stretches


@pytest.mark.parametrize("size", range(10, 30))
def test_a_descender_does_not_lift_its_word(size):

    def top_of(text):
        surface = pygame.Surface((200, 100), pygame.SRCALPHA)
        Canvas(SurfaceRenderer(surface), 1.0).text(text, 10, 50, size)
        return surface.get_bounding_rect().top

    assert top_of("Tg") == top_of("Ta")


def test_a_curve_of_two_points_is_drawn_without_pygame_reading_past_them(monkeypatch):
    draw = pygame.draw.aalines

    def checked(surface, colour, closed, points):
        assert len(points) > 2
        draw(surface, colour, closed, points)

    monkeypatch.setattr(pygame.draw, "aalines", checked)
    surface = pygame.Surface((50, 50))
    Canvas(SurfaceRenderer(surface), 1.0).curve(np.array([[5.0, 5.0], [45.0, 25.0]]), (255, 0, 0))
    assert all(surface.get_at(at).r > 100 for at in ((7, 6), (25, 15), (43, 24)))


def ink(*texts, steady=False):
    """Of the texts, drawn one after another."""
    surface = pygame.Surface((400, 60))
    surface.fill("white")
    canvas, x = Canvas(SurfaceRenderer(surface), 1.0), 5.0
    for text in texts:
        x += canvas.text(text, x, 30, 20, (0, 0, 0), steady=steady)
    return pygame.surfarray.array_red(surface).astype(int)


@pytest.mark.parametrize("name", ["طول", "وزن الجسم", "אורך", "花", "はな", "꽃"])
@pytest.mark.parametrize("steady", [False, True])
def test_numbers_beside_a_name_in_any_script_are_drawn_as_they_are_alone(name, steady):
    pieces = name, " = −0.714·", name, " + 10.36"
    assert abs(ink("".join(pieces), steady=steady) - ink(*pieces, steady=steady)).max() <= 2


def test_arabic_words_run_from_the_right_and_their_digits_from_the_left():
    assert stretches("وزن الجسم ١٢") == [
        ("وزن الجسم", "Arabic"),
        (" ", None),
        ("١٢", "ArabicDigits"),
    ]
    assert abs(ink("אב") - ink("ב", "א")).max() <= 2
    assert abs(ink("١٢") - ink("١", "٢")).max() <= 2
