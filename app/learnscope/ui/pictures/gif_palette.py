"""The 256 colours of a GIF. Pillow's own matching is rough enough to tint a grey background."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from learnscope.base.arrays import Bytes, Index

EXACT = 96
BLENDED = 159


def _codes(picture: Bytes) -> Index:
    red, green, blue = np.moveaxis(picture.astype(np.uint32), -1, 0)
    return np.asarray(red << 16 | green << 8 | blue)


def _colours(codes: Index) -> Bytes:
    return np.stack([codes >> 16, codes >> 8, codes], axis=-1).astype(np.uint8)


class Palette:
    def __init__(self, samples: Sequence[Bytes]) -> None:
        """The commonest colours are kept exactly. The rest are spread over all that occur."""
        codes, counts = np.unique([_codes(sample) for sample in samples], return_counts=True)
        blended = Image.fromarray(_colours(codes)[None]).quantize(BLENDED).getpalette() or []
        commonest = _colours(codes[np.argsort(-counts)[:EXACT]])
        self._colours = np.vstack([commonest, np.reshape(blended, (-1, 3))[:BLENDED]])
        self._nearest = np.full(2**24, -1, np.int16)

    def applied(self, picture: Bytes) -> Image.Image:
        codes = _codes(picture)
        new = np.unique(codes[self._nearest[codes] < 0])
        for some in np.array_split(new, len(new) // 4096 + 1):
            distances = np.square(_colours(some)[:, None] - self._colours).sum(axis=2)
            self._nearest[some] = distances.argmin(axis=1)
        image = Image.fromarray(self._nearest[codes].astype(np.uint8))
        image.putpalette(self._colours.astype(np.uint8).tobytes())
        return image
