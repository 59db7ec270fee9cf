"""From settings and data to a network's shape and its first weights."""

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.data.encoder import Encoder
from learnscope.data.randomness import Purpose, random_for
from learnscope.models.network import shape as s
from learnscope.models.network.activations import ACTIVATIONS
from learnscope.models.network.settings import INPUTS, NetworkSettings, NetworkTraining
from learnscope.models.network.shape import Shape

_BIAS_SPREAD = {"large": 4, "fan-in": 1, "fan-out": 1}


def is_plane(encoder: Encoder) -> bool:
    """Whether the data is two numbers, from which other inputs can be made."""
    return [column.categories for column in encoder.columns] == [None, None]


def inputs_of(settings: NetworkSettings, encoder: Encoder) -> list[tuple[int, int, str]]:
    """The recipe, column and name of each input."""
    if not is_plane(encoder):
        return [(s.PLAIN, column, name) for column, name in enumerate(encoder.names)]
    x, y = encoder.names
    chosen = (how for key, how in INPUTS.items() if key in settings.inputs)
    return [(recipe, column, name.format(x=x, y=y)) for recipe, column, name in chosen]


def shape_of(
    model: NetworkSettings, training: NetworkTraining, encoder: Encoder, classes: int
) -> Shape:
    recipes = np.array([how[:2] for how in inputs_of(model, encoder)], np.int64)
    if classes == 0:
        head = s.SQUARED_LINEAR
    elif training.loss == "squared":
        head = s.SQUARED_SIGMOID
    else:
        head = s.SOFTMAX if classes > 2 else s.LOGISTIC
    layers = s.layer_table([len(recipes), *model.hidden, classes if classes > 2 else 1])
    return Shape(layers, recipes, ACTIVATIONS.index(model.activation), head, float(model.bias))


def first_weights(shape: Shape, init: str, seed: int) -> Floats:
    """Xavier and He choose the spread that keeps signals about the same size in every layer."""
    weights = np.zeros(shape.weight_count)
    for layer in range(1, len(shape.layers)):
        matrix = shape.matrix(weights, layer)
        outputs = len(matrix)
        inputs = matrix.shape[1] - 1
        if layer < len(shape.grids):  # an input reaches 25 sums of each map; a quarter survive
            outputs = outputs * s.KERNEL**2 // 4
        variance = {"xavier": 2 / (inputs + outputs), "he": 2 / inputs, "large": 16, "zeros": 0}
        variance |= {"fan-in": 1 / inputs, "fan-out": 1 / outputs}
        draws = random_for(seed, Purpose.WEIGHTS, layer).standard_normal(matrix.shape)
        if init != "fan-out" or layer < len(shape.layers) - 1:
            matrix[:] = np.sqrt(variance[init]) * draws
            matrix[:, -1] = shape.bias_input * _BIAS_SPREAD.get(init, 0) * draws[:, -1]
    return weights


def penalised(shape: Shape) -> Floats:
    """1 for each weight and 0 for each bias."""
    mask = np.ones(shape.weight_count)
    for layer in range(1, len(shape.layers)):
        shape.matrix(mask, layer)[:, -1] = 0
    return mask
