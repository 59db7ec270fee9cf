"""Records that are too long to spell out in a link: JSON, compressed by zlib, in base64url.

JSON keeps every bit of a float, and zlib's checksum shows any damage on the way.
"""

import base64
import json
import zlib
from typing import Any

from pydantic_core import from_json

from learnscope.base.errors import InputError
from learnscope.workbench.links.address import CUT_SHORT

MOST_BYTES = 1_000_000
"""Unpacked."""


def pack(records: object) -> str:
    text = json.dumps(records, separators=(",", ":"))
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def unpack(packed: str) -> Any:
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(base64.urlsafe_b64decode(packed + "=="), MOST_BYTES)
        if inflater.eof:
            return from_json(text)  # deep nesting would overflow a browser's stack in json.loads
    except (ValueError, zlib.error):
        text = b""
    if len(text) == MOST_BYTES:
        raise InputError("it unpacks to over 1 MB, which is more than a link may hold.")
    raise InputError(f"it is damaged or cut short. {CUT_SHORT}")
