import tracemalloc

import numpy as np
import pytest
from scipy import ndimage

from learnscope.data.images.drawing import PEN, to_image
from learnscope.data.images.mnist import read_sample

SEVEN = np.array([(0, 0), (0.7, 0), (0.25, 1)])
TURN = np.linspace(0, 2 * np.pi, 60)
ZERO = np.column_stack([0.5 + 0.3 * np.cos(TURN), 0.5 + 0.4 * np.sin(TURN)])
ONE = [(0.5, 0.1), (0.5, 0.9)]


@pytest.mark.parametrize("size", [0.15, 0.45])
@pytest.mark.parametrize("corner", [(0, 0), (0, 1), (1, 0), (1, 1)])
def test_a_seven_is_the_same_anywhere_at_any_size(size, corner):
    moved = SEVEN * size + np.multiply(corner, 1 - size)
    assert np.abs(to_image([moved]).astype(int) - to_image([SEVEN])).max() <= 1


def test_a_vertical_stroke_is_a_column():
    image = to_image([ONE])
    assert np.flatnonzero(image.any(axis=0)).tolist() == [13, 14, 15]
    assert image.sum(axis=0).max() / 255 == pytest.approx(20, abs=0.2)


def test_an_empty_pad_has_no_image():
    assert to_image([]) is None and to_image([[], []]) is None


def test_a_fast_stroke_is_a_continuous_line():
    image = to_image([[(0.1, 0.1), (0.9, 0.9)]], centre=False)
    assert (image.diagonal()[3:25] == 255).all()


def test_strokes_are_not_joined_to_each_other():
    image = to_image([[(0.1, 0.1)], [], [(0.9, 0.1), (0.9, 0.9)]], centre=False)
    assert ndimage.label(image)[1] == 2


@pytest.mark.parametrize("stroke", [[(0.2, 0.7)], [(0.2, 0.7), (0.203, 0.7)]])
def test_a_tap_is_a_dot(stroke):
    image = to_image([stroke])
    assert image[14, 14] == 255 and np.count_nonzero(image) < 16


def test_points_off_the_pad_are_clamped():
    assert np.array_equal(to_image([[(-3, 0.5), (0.5, 9)]]), to_image([[(0, 0.5), (0.5, 1)]]))


@pytest.mark.parametrize(("digit", "stroke"), [(0, ZERO), (1, ONE), (7, SEVEN)])
def test_ink_and_centre_are_like_the_real_digits(digit, stroke):
    real, image = read_sample().pixels[digit::10].mean(axis=0), to_image([stroke])
    assert image.mean() == pytest.approx(real.mean(), rel=0.2)
    assert ndimage.center_of_mass(image) == pytest.approx(ndimage.center_of_mass(real), abs=0.15)


@pytest.mark.parametrize("shape", [(1, 1), (2, 2), (8, 8), (1, 64), (28, 28), (40, 64)])
def test_ink_follows_the_distance_to_the_line_at_any_shape(shape):
    points = np.random.default_rng(0).random((4, 2))
    corners = points[:, ::-1] * shape
    line = np.linspace(corners[:-1], corners[1:], 400).reshape(-1, 2)
    middles = np.indices(shape).reshape(2, -1, 1) + 0.5
    distance = np.hypot(*(middles - line.T[:, None])).min(axis=1).reshape(shape)
    expected = 255 * (max(PEN * min(shape), 1) / 2 + 0.5 - distance).clip(0, 1)
    assert np.abs(to_image([points], shape, centre=False) - expected).max() < 12
    assert to_image([points], shape).any()


def test_a_long_scribble_needs_little_memory():
    scribble = np.random.default_rng(0).random((20_000, 2)).tolist()
    tracemalloc.start()
    image = to_image([scribble])
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert image[14, 14] == 255 and peak < 20e6
