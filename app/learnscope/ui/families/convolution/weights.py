"""The first layer of a network on images, as pictures."""

from learnscope.models.network.images.model import ImageModel
from learnscope.ui.families.convolution.walk.arithmetic import kernels_of
from learnscope.ui.views.images.gallery import Gallery
from learnscope.workbench.playback.frame import Side

MOST_TILES = 120
_COLOURS = "Teal is positive and brown negative."


def first_layer(side: Side) -> Gallery:
    model = side.model
    assert isinstance(model, ImageModel)
    shape = side.start.prepared.dataset.image or (1, -1)
    weights = model.shape.matrix(model.members[0], 1)[:, :-1]
    if len(model.shape.grids) > 1:
        kernels = kernels_of(model, 1)[:, 0]
        numbers = [str(at + 1) for at in range(len(kernels))] if len(kernels) <= 40 else []
        words = f"The first convolution's {len(weights)} kernels: each is tried on every patch."
        return Gallery(f"{words} {_COLOURS}", kernels, numbers)
    some = f"{MOST_TILES} of the" if len(weights) > MOST_TILES else "each of the"
    words = f"The weights of {some} {len(weights):,} neurons in the first layer. {_COLOURS}"
    captions = side.classes if len(model.shape.layers) == 2 else ()
    return Gallery(words, weights[:MOST_TILES].reshape(-1, *shape), captions)
