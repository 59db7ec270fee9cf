"""From whatever is passed to `predict` to rows that the model takes."""

from typing import Any

import numpy as np

from learnscope.base.arrays import Reals
from learnscope.base.errors import InputError
from learnscope.data.dataset import MAX_CELLS, Dataset
from learnscope.data.images.idx import MAX_SIDE
from learnscope.data.images.source import grey_levels
from learnscope.data.tables.grid import Grid
from learnscope.data.tables.python_data import arrays_of, cells_of, is_frame


def is_images(data: Any) -> bool:
    return not is_frame(data) and getattr(data, "ndim", 0) == 3


def pixels_of(images: Reals) -> Reals:
    """A row for each image."""
    if max(images.shape[1:]) > MAX_SIDE or not 0 < images.size <= MAX_CELLS:
        raise InputError(
            f"Images may be 1×1 to {MAX_SIDE}×{MAX_SIDE}, with 1 to {MAX_CELLS:,} pixels in all."
        )
    return grey_levels(images.reshape(len(images), -1))


def images_for(dataset: Dataset, data: Any) -> Reals | None:
    """The pixels, if the model takes images and these are some."""
    if not dataset.image or is_frame(data) or np.ndim(data) != 3:
        return None
    if np.shape(data)[1:] != dataset.image:
        raise InputError(f"The model takes images of {dataset.image}, not {np.shape(data)[1:]}.")
    return pixels_of(np.asarray(data))


def grid_for(dataset: Dataset, data: Any) -> Grid:
    """A frame's columns are found by name, and an array's taken in order."""
    arrays = arrays_of(data)
    if not is_frame(data):
        if len(arrays) != len(dataset.columns):
            raise InputError(
                f"The model takes rows of {len(dataset.columns):,} values, not {len(arrays):,}."
            )
        arrays = dict(zip(dataset.features, arrays.values(), strict=True))
    return Grid([cells_of(name, array, named=is_frame(data)) for name, array in arrays.items()])
