"""What the mathematics asks of a workspace, and which code answers in each layout.

Small networks and networks for images differ in how their numbers lie in memory, and so in the
quickest way to multiply them.
"""

from collections.abc import Callable
from typing import Any

from learnscope.base.compiler import by_class, inlined
from learnscope.models.network.images.augmentation import augment_images
from learnscope.models.network.kernels import image_layout, image_products, small_layout
from learnscope.models.network.kernels.image_layout import ImageWorkspace
from learnscope.models.network.kernels.small_layout import SmallWorkspace

Workspace = SmallWorkspace | ImageWorkspace
"""A network as compiled code sees it: its shape, its weights, and memory for some samples."""


def _either(small: Callable[..., Any], images: Callable[..., Any]) -> Callable[..., Any]:
    return by_class({SmallWorkspace: small, ImageWorkspace: images})


@inlined
def _unchanged(network: SmallWorkspace, first: object, second: object = None) -> SmallWorkspace:
    return network


load_inputs = _either(small_layout.load_inputs, image_layout.load_inputs)
"""Put rows of the data into a[0]."""
augment = _either(_unchanged, augment_images)
"""Vary them, for training."""
weighted_sums = _either(small_layout.weighted_sums, image_products.weighted_sums)
"""z[n] = W[n] a[n−1]."""
weighted_deltas = _either(small_layout.weighted_deltas, image_products.weighted_deltas)
"""δ[n−1] = W[n]ᵀ δ[n]."""
add_outer_products = _either(small_layout.add_outer_products, image_products.add_outer_products)
"""gradient += δ[n] a[n−1]ᵀ, for one block of weights."""
note_update = _either(_unchanged, image_layout.transpose_block)
"""Called when a block of weights has changed."""
shard = _either(_unchanged, image_layout.shard)
"""The part of a workspace that holds some of its samples. A small network's is never divided."""
