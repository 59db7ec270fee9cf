"""Arrays as a safetensors file inside a zip, straight from and to where they lie in memory.

The format's own library would make two copies of the whole file on the way.
"""

import json
import math
import time
from collections.abc import Mapping
from typing import IO, Any
from zipfile import ZipFile, ZipInfo

import numpy as np
from numpy.typing import NDArray

_TYPES = {
    "BOOL": "?",
    **{f"F{8 * size}": f"<f{size}" for size in (4, 8)},
    **{f"{kind}{8 * size}": f"<{kind.lower()}{size}" for kind in "IU" for size in (1, 2, 4, 8)},
}
_PIECE = 1 << 22


def add_tensors(archive: ZipFile, member: str, arrays: Mapping[str, NDArray[np.generic]]) -> None:
    """The length of a JSON index, the index, then each array's bytes."""
    widest_first = sorted(arrays.items(), key=lambda item: -item[1].itemsize)  # so all are aligned
    entries = {}
    size = 0
    for name, array in widest_first:
        kind = "BOOL" if array.dtype == bool else f"{array.dtype.kind.upper()}{8 * array.itemsize}"
        start = size
        size = size + array.nbytes
        entries[name] = {"dtype": kind, "shape": array.shape, "data_offsets": (start, size)}
    index = json.dumps(entries, separators=(",", ":")).encode()
    index += b" " * (-len(index) % 8)
    info = ZipInfo(member, time.localtime()[:6])
    info.file_size = 8 + len(index) + size  # by which zipfile knows whether it needs ZIP64
    with archive.open(info, "w") as stream:
        stream.write(len(index).to_bytes(8, "little") + index)
        for _, array in widest_first:
            stream.write(array.astype(array.dtype.newbyteorder("<"), copy=False).ravel().data)


def read_tensors(archive: ZipFile, member: str) -> dict[str, NDArray[Any]]:
    with archive.open(member) as stream:
        return tensors_in(stream, archive.getinfo(member).file_size)


def tensors_in(stream: IO[bytes], size: int) -> dict[str, NDArray[Any]]:
    """Raises `ValueError` unless the index accounts for every byte, in order."""
    arrays = {}
    index = json.loads(stream.read(int.from_bytes(stream.read(8), "little")))
    index = {name: entry for name, entry in dict(index).items() if name != "__metadata__"}
    first = stream.tell()
    for name, entry in sorted(index.items(), key=lambda item: item[1]["data_offsets"]):
        kind = np.dtype(_TYPES[entry["dtype"]])
        shape = entry["shape"]
        start = stream.tell() - first
        end = start + kind.itemsize * math.prod(shape)
        if entry["data_offsets"] != [start, end] or first + end > size:
            raise ValueError(f"{name} is out of place")
        arrays[name] = np.empty(shape, kind)
        room = arrays[name].reshape(-1).view(np.uint8)
        for at in range(0, len(room), _PIECE):
            piece = room[at : at + _PIECE]
            piece.data[:] = stream.read(len(piece))
    if stream.read(1):  # reading to the end also checks the checksum
        raise ValueError("there are bytes to spare")
    return arrays
