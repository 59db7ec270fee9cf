"""The first layer of a network on images, as pictures."""

from learnscope.models.network.images.model import ImageModel
from learnscope.models.network.shape import KERNEL
from learnscope.ui.views.images.gallery import Gallery
from learnscope.workbench.playback.frame import Side

MOST_TILES = 120


_COLOURS = "Blue is positive and orange negative."


def first_layer(side: Side) -> Gallery:
    model = side.model
    assert isinstance(model, ImageModel)
    shape = side.start.prepared.dataset.image or (1, -1)
    weights = model.shape.matrix(model.members[0], 1)[:, :-1]
    if len(model.shape.grids) > 1:
        words = f"The first convolution's {len(weights)} kernels: each is tried on every patch."
        return Gallery(f"{words} {_COLOURS}", weights.reshape(-1, KERNEL, KERNEL))
    some = f"{MOST_TILES} of the" if len(weights) > MOST_TILES else "each of the"
    words = f"The weights of {some} {len(weights):,} neurons in the first layer. {_COLOURS}"
    captions = side.classes if len(model.shape.layers) == 2 else ()
    return Gallery(words, weights[:MOST_TILES].reshape(-1, *shape), captions)
