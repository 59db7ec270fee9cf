"""What the passes and the loop ask of a batch, and which code answers for each kind of batch.

Small networks and networks for images differ only here: in how their numbers lie in memory, and
so in the quickest way to multiply them.
"""

from collections.abc import Callable
from typing import Any

from learnscope.base.compiler import by_class, inlined
from learnscope.models.network import narrow
from learnscope.models.network.images import augmentation, convolution, wide
from learnscope.models.network.images.batch import ImageBatch, shard_of

AnyBatch = narrow.Batch | ImageBatch


def _either(small: Callable[..., Any], images: Callable[..., Any]) -> Callable[..., Any]:
    return by_class({narrow.Batch: small, ImageBatch: images})


@inlined
def _unchanged(batch: narrow.Batch, a: object, b: object, c: object = None) -> narrow.Batch:
    return batch


load_inputs = _either(narrow.load_inputs, augmentation.load_images)
"""Put rows of the data into the inputs' units."""
vary_inputs = _either(_unchanged, augmentation.vary_images)
"""Augment them, for training."""
weigh = _either(narrow.weigh, wide.weigh)
"""zⱼ = Σᵢ wⱼᵢ aᵢ for a layer."""
pass_back = _either(narrow.pass_back, wide.pass_back)
"""Σₖ wₖⱼ δₖ for the layer before."""
add_gradient = _either(narrow.add_gradient, wide.add_gradient)
"""Add δⱼ aᵢ, over the samples, to `batch.gradient` for one block of weights."""
note_update = _either(_unchanged, convolution.turn_kernels)
"""Called when a block of weights has changed."""
shard = _either(_unchanged, shard_of)
"""The part of a batch that holds some of its samples. A small network's is never divided."""
