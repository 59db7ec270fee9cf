"""Writing arrays as a safetensors file inside a zip, straight from where they lie in memory.

The library, which reads them back, would first make two copies of the whole file.
"""

import json
import time
from collections.abc import Mapping
from zipfile import ZipFile, ZipInfo

import numpy as np
from numpy.typing import NDArray


def add_tensors(archive: ZipFile, member: str, arrays: Mapping[str, NDArray[np.generic]]) -> None:
    """The length of a JSON index, the index, then each array's bytes."""
    widest_first = sorted(arrays.items(), key=lambda item: -item[1].itemsize)  # so all are aligned
    entries, size = {}, 0
    for name, array in widest_first:
        kind = "BOOL" if array.dtype == bool else f"{array.dtype.kind.upper()}{8 * array.itemsize}"
        start, size = size, size + array.nbytes
        entries[name] = {"dtype": kind, "shape": array.shape, "data_offsets": (start, size)}
    index = json.dumps(entries, separators=(",", ":")).encode()
    index += b" " * (-len(index) % 8)
    info = ZipInfo(member, time.localtime()[:6])
    info.file_size = 8 + len(index) + size  # by which zipfile knows whether it needs ZIP64
    with archive.open(info, "w") as stream:
        stream.write(len(index).to_bytes(8, "little") + index)
        for _, array in widest_first:
            stream.write(array.astype(array.dtype.newbyteorder("<"), copy=False).ravel().data)
