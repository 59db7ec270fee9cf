import numpy as np
from scipy.ndimage import zoom

from learnscope.ui.families.network.smoothing import enlarged


def test_an_enlarged_grid_is_scipy_s_cubic_spline():
    heights = np.random.default_rng(0).random((9, 14))
    expected = zoom(heights, 5, order=3, mode="nearest")
    np.testing.assert_allclose(enlarged(heights, 5), expected, atol=1e-6)
