"""Small synthetic IDX files."""

import gzip
import struct

import numpy as np

NAMES = (
    "train-images-idx3-ubyte",
    "train-labels-idx1-ubyte",
    "t10k-images-idx3-ubyte",
    "t10k-labels-idx1-ubyte",
)
PIXELS = np.random.default_rng(0).integers(0, 256, (9, 4, 5), np.uint8)
LABELS = np.arange(9, dtype=np.uint8) % 3


def header(*shape, element=0x08):
    return struct.pack(f">4B{len(shape)}I", 0, 0, element, len(shape), *shape)


def encode(array):
    return header(*array.shape) + array.astype(np.uint8).tobytes()


def pack(content):
    return gzip.compress(content, mtime=0)


CONTENTS = tuple(map(encode, (PIXELS[:6], LABELS[:6], PIXELS[6:], LABELS[6:])))
PLAIN = dict(zip(NAMES, CONTENTS, strict=True))
PACKED = {f"{name}.gz": pack(content) for name, content in PLAIN.items()}


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def assert_whole(images):
    assert np.array_equal(images.pixels, PIXELS)
    assert np.array_equal(images.labels, LABELS)
    assert images.test_from == 6
