"""Sets of images as the source of a run."""

from pathlib import Path

import numpy as np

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
