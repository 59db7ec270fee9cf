"""From whatever is passed to `predict` to rows that the model takes."""

from typing import Any

import numpy as np

from learnscope.base.arrays import Reals
from learnscope.base.errors import InputError
from learnscope.data.dataset import MAX_CELLS, MAX_MAGNITUDE, Dataset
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


def ready_values(dataset: Dataset, data: Any) -> Reals | None:
    """The rows, if they need no reading: images for a model of images, or an array of numbers."""
    if dataset.image:
        return _pixels_for(dataset, data)
    is_array = type(data) is np.ndarray and data.dtype.kind in "biuf"
    if not is_array or data.shape[1:] != (len(dataset.columns),):
        return None
    if any(column.categories is not None or column.unit == "%" for column in dataset.columns):
        return None
    values = np.asarray(data, np.float64)
    is_sound = values.min(initial=0) >= -MAX_MAGNITUDE and values.max(initial=0) <= MAX_MAGNITUDE
    return values if is_sound else None


def _pixels_for(dataset: Dataset, data: Any) -> Reals | None:
    if is_frame(data) or np.ndim(data) != 3:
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
    if arrays.keys() >= set(dataset.features):  # then the others need not be read
        arrays = {name: arrays[name] for name in dataset.features}
    return Grid([cells_of(name, array, named=is_frame(data)) for name, array in arrays.items()])
