"""What neurons are called."""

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
