"""Every unit of every sample gets a random number of its own."""

import numba
import numpy as np

from learnscope.models.network.building import image_shape
from learnscope.models.network.dropout import drop_out
from learnscope.models.network.images.settings import ImageNetworkSettings
from learnscope.models.network.kernels.random_draws import uniform
from learnscope.models.network.shape import FIRST_UNIT, KEEP, QUANTITIES

KEY = np.uint64(12345)


@numba.njit
def draw(key, position, unit):
    return uniform(key, position, unit)


@numba.njit
def drop_half(shape, work, key):
    drop_out(shape, work, 0.5, key, 0)


def kept(convolutions):
    """The first unit that may be dropped, and which from there on two samples keep."""
    settings = ImageNetworkSettings(convolutions=convolutions, hidden=(100,))
    shape = image_shape(settings, "cross-entropy", (28, 28), 10)
    work = np.ones((QUANTITIES, shape.unit_count, 2))
    drop_half(shape, work, KEY)
    first, end = shape.layers[[len(convolutions), -1], FIRST_UNIT].tolist()
    return first, work[KEEP, first:end].T > 0


def split_mix(count):
    x = (int(KEY) + count * 0x9E3779B97F4A7C15) % 2**64
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    x = (x ^ x >> 27) * 0x94D049BB133111EB % 2**64
    return (x ^ x >> 31) / 2**64


def test_no_unit_gets_another_samples_number():
    draws = [draw(KEY, sample, 900 + lap * 2**14) for sample in range(5) for lap in range(5)]
    assert len(set(draws)) == 25


def test_a_wide_layer_does_not_repeat_the_next_samples_mask():
    _, (one, following) = kept((128,))
    beyond = one[2**14 :]
    assert len(beyond) > 2000 and 0.46 < beyond.mean() < 0.54
    assert 0.46 < (beyond == following[: len(beyond)]).mean() < 0.54


def test_draws_that_never_overlapped_are_those_of_saved_runs():
    first, masks = kept((128, 16))
    assert first > 2**14
    for sample, mask in enumerate(masks):
        counts = range(sample * 2**14 + first, sample * 2**14 + first + len(mask))
        assert mask.tolist() == [split_mix(count) >= 0.5 for count in counts]
