"""From settings and data to a network's shape and hyperparameters."""

import math

import numpy as np

from learnscope.base.errors import InputError
from learnscope.data.encoder import Encoder
from learnscope.data.source import BLOCK, Source
from learnscope.models.network.activations import ACTIVATIONS
from learnscope.models.network.hyperparameters import Hyperparameters
from learnscope.models.network.images.settings import ImageNetworkSettings
from learnscope.models.network.optimisers import OPTIMISERS
from learnscope.models.network.settings import INPUTS, DescentTraining, NetworkSettings
from learnscope.models.network.shape import (
    KERNEL,
    LOGISTIC,
    PLAIN,
    SOFTMAX,
    SQUARED_LINEAR,
    SQUARED_SIGMOID,
    Shape,
    layer_table,
)
from learnscope.models.schedules import ALL_SCHEDULES

MAX_WEIGHTS = 10_000_000
"""Of all the voting networks together."""


def is_plane(encoder: Encoder) -> bool:
    """Whether the data is two numbers, from which other inputs can be made."""
    return [column.categories for column in encoder.columns] == [None, None]


def inputs_of(settings: NetworkSettings, encoder: Encoder) -> list[tuple[int, int, str]]:
    """The recipe, column and name of each input."""
    if not is_plane(encoder):
        return [(PLAIN, column, name) for column, name in enumerate(encoder.names)]
    x, y = encoder.names
    chosen = (how for key, how in INPUTS.items() if key in settings.inputs)
    return [(recipe, column, name.format(x=x, y=y)) for recipe, column, name in chosen]


def small_shape(model: NetworkSettings, loss: str, encoder: Encoder, classes: int) -> Shape:
    recipes = [(recipe, column) for recipe, column, _ in inputs_of(model, encoder)]
    outputs = classes if classes > 2 else 1
    return Shape(
        layers=layer_table([len(recipes), *model.hidden, outputs]),
        recipes=np.array(recipes, np.int64),
        activation=ACTIVATIONS.index(model.activation),
        head=_head(loss, softmax=classes > 2) if classes else SQUARED_LINEAR,
        bias_input=float(model.bias),
    )


def image_shape(
    model: ImageNetworkSettings, loss: str, image: tuple[int, int], classes: int
) -> Shape:
    height, width = image
    grids = [(height, width, 1)]
    for maps in model.convolutions:
        height = (height - KERNEL + 1) // 2
        width = (width - KERNEL + 1) // 2
        if min(height, width) < 1:
            raise InputError(
                f"Images of {image[0]}×{image[1]} have room for {len(grids) - 1} convolutions, "
                f"not {len(model.convolutions)}. Shorten model.convolutions."
            )
        grids.append((height, width, maps))
    grid_table = np.array(grids, np.int64)
    shape = Shape(
        layers=layer_table([*map(math.prod, grids), *model.hidden, max(classes, 2)], grid_table),
        recipes=np.zeros((0, 2), np.int64),
        activation=ACTIVATIONS.index(model.activation),
        head=_head(loss, softmax=model.output == "softmax"),
        bias_input=1.0,
        grids=grid_table,
    )
    count = shape.weight_count * model.members
    if count > MAX_WEIGHTS:
        raise InputError(
            f"That makes {count:,} weights, and the limit is {MAX_WEIGHTS:,}. Use smaller layers "
            "or fewer voting networks."
        )
    return shape


def _head(loss: str, softmax: bool) -> int:
    if loss == "squared":
        return SQUARED_SIGMOID
    return SOFTMAX if softmax else LOGISTIC


def hyperparameters_of(training: DescentTraining, source: Source) -> Hyperparameters:
    epoch = source.epoch or BLOCK  # a stream is made a block at a time
    return Hyperparameters(
        batch_size=min(training.batch_size, epoch),
        epoch=epoch,
        rate=training.learning_rate,
        schedule=ALL_SCHEDULES.index(training.schedule),
        period=training.period,
        optimiser=OPTIMISERS.index(training.optimizer),
        dropout=training.dropout,
        l1=training.l1,
        l2=training.l2,
    )
