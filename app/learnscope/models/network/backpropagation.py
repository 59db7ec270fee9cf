"""Backpropagation, for XOR and for digits alike.

Layer 0 is the inputs. For each later layer n, with activation function g and loss L:

    forward     z[n] = W[n] a[n−1]                     a[n] = g(z[n])
    backward    δ[n] = W[n+1]ᵀ δ[n+1] × g′(z[n])       where δ means ∂L/∂z
    gradient    ∂L/∂W[n] = δ[n] a[n−1]ᵀ

z, a and δ are (neurons, samples), W is (neurons, neurons before), and × is element by element.
Each layer has one more output that is always 1, so a bias is a weight like any other.
Where W[n] is a convolution, these three products with it are those of `convolution.py`.
`gradient_descent.py` calls these functions, and then one of `optimisers.py` changes the weights.

The decorators compile these functions to machine code. How the matrices lie in memory, and the
quickest way to multiply them, are left to `kernels/`.
"""

from learnscope.base.compiler import kernel, spliced
from learnscope.models.network.dropout import drop_out
from learnscope.models.network.hyperparameters import Hyperparameters
from learnscope.models.network.kernels.batches import Batch, WeightBlock
from learnscope.models.network.kernels.layers import (
    apply_activation,
    layer_of,
    multiply,
    multiply_by_both,
    output_layer,
)
from learnscope.models.network.kernels.operations import (
    Workspace,
    add_outer_products,
    augment,
    load_inputs,
    weighted_deltas,
    weighted_sums,
)
from learnscope.models.network.losses import activate_outputs, output_deltas
from learnscope.models.network.optimisers import penalty_slope


@kernel
def forward(network: Workspace, dropout: float) -> None:
    """From the inputs to the outputs. Each layer keeps its z, a and g′(z) for the way back."""
    g = network.shape.activation
    last = len(network.shape.layers) - 1
    for n in range(1, last + 1):
        weighted_sums(network, n)  # z[n] = W[n] a[n−1]
        if n < last:
            layer = layer_of(network, n)
            apply_activation(g, layer.z, layer.a, layer.slope)  # a = g(z), slope = g′(z)
            if dropout > 0:
                multiply(layer.a, layer.keep)  # keep is 0 for a dropped neuron
    activate_outputs(network.shape.head, output_layer(network))  # sigmoid, softmax or none


@spliced
def backward(network: Workspace, settings: Hyperparameters, batch: Batch) -> None:
    """From the outputs' errors back to δ = ∂L/∂z for every neuron. No weight changes yet.

    With cross-entropy, an output's δ is a − target. Without dropout, keep is 1.
    """
    output_deltas(network.shape.head, output_layer(network), settings, batch)  # see `losses`
    last = len(network.shape.layers) - 1
    for n in range(last - 1, 0, -1):
        layer = layer_of(network, n)
        weighted_deltas(network, n + 1)  # δ[n] = W[n+1]ᵀ δ[n+1]
        multiply_by_both(layer.delta, layer.slope, layer.keep)  # δ[n] = δ[n] × g′(z[n]) × keep


@spliced
def find_gradient(network: Workspace, settings: Hyperparameters, block: WeightBlock) -> None:
    """∂L/∂w for a block of weights: δ × input, averaged over the batch, plus any penalty."""
    gradient = block.gradient
    add_outer_products(network, block)  # gradient += δ[n] a[n−1]ᵀ
    if block.has_whole_batch:  # a large batch arrives in parts
        real = gradient.dtype.type  # float32 or float64
        for i in range(len(gradient)):
            gradient[i] *= real(1 / block.batch_size)  # from the sum to the mean
        if settings.l1 > 0 or settings.l2 > 0:
            for i in range(len(gradient)):
                slope = penalty_slope(block.weights[i], real(settings.l1), real(settings.l2))
                gradient[i] += block.is_penalised[i] * slope  # which is 0 for a bias


@spliced
def backpropagate(network: Workspace, settings: Hyperparameters, batch: Batch) -> None:
    """Send a batch forward and back, which leaves a and δ in every layer."""
    load_inputs(network, batch.inputs, batch.rows)
    augment(network, settings, batch)  # for images only: shift or warp each at random
    if settings.dropout > 0:
        drop_out(network.shape, network.work, settings.dropout, batch.key, batch.position)
    forward(network, settings.dropout)
    backward(network, settings, batch)
