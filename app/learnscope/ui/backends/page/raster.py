"""Pictures for exports, painted by the same painter on a canvas off the screen."""

import struct
import zlib
from functools import lru_cache
from typing import Any

import numpy as np

from learnscope.base.arrays import Bytes
from learnscope.ui.backend import Backend
from learnscope.ui.backends.browser.editor import InputEditor
from learnscope.ui.backends.browser.packing import Packer
from learnscope.ui.backends.browser.renderer import ListRenderer, as_written, css_font
from learnscope.ui.drawing.renderer import Font

_PNG_COLOUR_TYPES = {3: 2, 4: 6}
"""By the number of channels."""


def as_png(colours: Bytes) -> bytes:
    """A browser's own encoder answers only later, and an export wants the bytes now."""

    def chunk(kind: bytes, content: bytes) -> bytes:
        checksum = zlib.crc32(kind + content)
        return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", checksum)

    rows, columns, channels = colours.shape
    header = struct.pack(">IIBBBBB", columns, rows, 8, _PNG_COLOUR_TYPES[channels], 0, 0, 0)
    lines = np.pad(colours.reshape(rows, -1), ((0, 0), (1, 0)))  # each starts with its filter, 0
    pixels = zlib.compress(lines.tobytes())
    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
    )


def backend_on(browser: Any) -> Backend:
    """`browser` is the object that `web/worker.js` hands to Python."""
    from pyodide.ffi import to_js

    @lru_cache(4096)
    def width_of(text: str, font: Font) -> float:
        return float(browser.measure(as_written(text, font), css_font(font)))

    class PaintedRaster(ListRenderer):
        def pixels(self) -> Bytes:
            packet = Packer().pack(self)
            content = browser.pixels(packet.text, to_js(packet.buffers)).to_bytes()
            width, height = self.size
            return np.frombuffer(content, np.uint8).reshape(height, width, 4)[..., :3]

    return Backend(lambda size: PaintedRaster(size, width_of), as_png, InputEditor)
