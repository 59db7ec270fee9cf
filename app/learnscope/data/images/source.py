"""Sets of images as the source of a run."""

from pathlib import Path

import numpy as np

from learnscope.base.arrays import Bytes, Reals
from learnscope.base.errors import InputError
from learnscope.base.progress import Progress, unwatched
from learnscope.data.dataset import Column, Dataset
from learnscope.data.images.idx import read_folder
from learnscope.data.images.mnist import read_mnist, read_sample

IMAGE_SETS = {"mnist-sample": "MNIST sample (5,000)", "mnist": "MNIST (70,000)"}
"""Each name's title, for a menu."""


def open_images(source: str, progress: Progress = unwatched) -> Dataset:
    """A row for each image and a column for each pixel, line by line from the top."""
    if source in IMAGE_SETS:
        images = read_mnist(progress) if source == "mnist" else read_sample()
    else:
        images = read_folder(Path(source).expanduser(), progress)
    count, height, width = images.pixels.shape
    classes, labels = np.unique(images.labels, return_inverse=True)
    return Dataset(
        name=images.name,
        columns=tuple(Column(f"pixel{at}") for at in range(height * width)),
        values=images.pixels.reshape(count, -1),
        label="label",
        classes=tuple(map(str, classes)),
        labels=labels.astype(np.int32),
        notes=images.notes,
        image=(height, width),
        test_from=images.test_from,
    )


def grey_levels(values: Reals) -> Bytes:
    """Numbers that claim to be pixels. On another scale they would be misread without a sign."""
    if values.dtype.kind not in "iuf" or not np.isin(values, range(256)).all():
        raise InputError(
            "Pixels must be whole grey levels from 0 to 255, with none missing. If yours run from "
            "0 to 1, multiply by 255 and round."
        )
    return values.astype(np.uint8)
