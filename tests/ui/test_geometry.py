"""Our rectangles and vectors, beside pygame's."""

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from learnscope.ui.drawing.geometry import Rect, Vector, enclosing

places, sizes = st.integers(-12, 12), st.integers(1, 24)
rects, points = st.tuples(places, places, sizes, sizes), st.tuples(places, places)


@given(rects, rects, points)
def test_rectangles(one, other, point):
    a, b, their_a, their_b = Rect(*one), Rect(*other), pygame.FRect(one), pygame.FRect(other)
    assert tuple(a.clip(b)) == tuple(their_a.clip(their_b))
    assert tuple(a.clamp(b)) == tuple(their_a.clamp(their_b))
    assert tuple(a.inflate(*point)) == tuple(their_a.inflate(point))
    assert tuple(enclosing([a, b])) == tuple(their_a.union(their_b))
    assert a.colliderect(b) == their_a.colliderect(their_b)
    assert a.contains(b) == their_a.contains(their_b)
    assert a.collidepoint(point) == their_a.collidepoint(point)
    a.center = their_a.center = point
    assert (a.topleft, a.bottomright) == (their_a.topleft, their_a.bottomright)


@given(points, points, st.integers(-360, 360))
def test_vectors(one, other, angle):
    ours, theirs = Vector(*one), pygame.Vector2(one)
    assert ours.rotate(angle) == pytest.approx(tuple(theirs.rotate(angle)), abs=1e-9)
    assert ours.lerp(other, 0.3) == pytest.approx(tuple(theirs.lerp(other, 0.3)))
    assert (ours.dot(other), ours.cross(other)) == (theirs.dot(other), theirs.cross(other))
    assert (ours - other).length() == pytest.approx(theirs.distance_to(other))
