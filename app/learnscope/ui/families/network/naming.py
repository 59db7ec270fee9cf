"""What neurons are called."""

from functools import lru_cache

from learnscope.models.network import activations
from learnscope.models.network.model import NetworkModel


def neuron_name(model: NetworkModel, layer: int, neuron: int) -> str:
    sizes = model.shape.sizes
    if neuron == sizes[layer]:
        return "bias"
    if layer == 0:
        return model.names[neuron]
    if layer < len(sizes) - 1:
        return f"hidden {layer}.{neuron + 1}"
    return "output" if sizes[layer] == 1 else f"output {neuron + 1}"


def stuck_word(model: NetworkModel) -> str:
    return "dead" if model.shape.activation == activations.RELU else "saturated"


@lru_cache(4)
def longest(names: tuple[str, ...]) -> list[str]:
    """The few worth measuring, to find the widest of what may be thousands."""
    return sorted(names, key=len)[-32:]
