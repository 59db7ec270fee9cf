import numpy as np
import pytest

from learnscope.data.shuffling import shuffle_passes


@pytest.mark.parametrize("length", [1, 2, 3, 200, 255, 256, 257, 20_000])
def test_the_order_is_the_one_that_saved_runs_had_from_numpy(length):
    passes = np.tile(np.arange(length, dtype=np.uint32), (5, 1))
    expected = np.random.default_rng(length).permuted(passes, axis=1)
    shuffle_passes(passes.reshape(-1), length, np.random.default_rng(length))
    assert passes.tolist() == expected.tolist()
