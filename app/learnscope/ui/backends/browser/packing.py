"""A frame's calls as a message: JSON, with its arrays beside it as bytes.

The painter keeps each sheet as pixels, so a sheet's calls are sent only once. It is told to drop
one when Python has no more use for it.
"""

import json
import weakref
from typing import NamedTuple

import numpy as np

from learnscope.ui.backends.browser.renderer import ListRenderer


class Packet(NamedTuple):
    text: str
    buffers: list[bytes]


class Packer:
    """For one painter, which must be given every packet, in order."""

    def __init__(self) -> None:
        self._sent: dict[int, int] = {}
        """How many calls of each sheet the painter has had. A sheet may be drawn on again."""
        self._dropped: list[int] = []

    def pack(self, frame: ListRenderer) -> Packet:
        buffers: list[bytes] = []
        sheets: list[str] = []

        def as_json(value: object) -> str:
            return json.dumps(value, default=stand_in, separators=(",", ":"), check_circular=False)

        def stand_in(value: object) -> object:
            if isinstance(value, np.generic):
                return value.item()
            if isinstance(value, bytes):
                buffers.append(value)
                return len(buffers) - 1
            assert isinstance(value, ListRenderer)
            if (calls := self._unsent(value)) is not None:
                sheet = as_json([value.id, *value.size, calls])  # which adds its own sheets first
                sheets.append(sheet)
            return value.id

        calls = as_json(frame.calls)
        dropped = [self._dropped.pop() for _ in range(len(self._dropped))]
        for id in dropped:
            del self._sent[id]
        text = (
            f'{{"size":{as_json(frame.size)},"sheets":[{",".join(sheets)}],'
            f'"calls":{calls},"dropped":{as_json(dropped)}}}'
        )
        return Packet(text, buffers)

    def _unsent(self, sheet: ListRenderer) -> list[tuple[object, ...]] | None:
        """None if the painter has it as it is."""
        sent = self._sent.get(sheet.id)
        if sent is None:
            weakref.finalize(sheet, self._dropped.append, sheet.id)
        elif sent == len(sheet.calls):
            return None
        self._sent[sheet.id] = len(sheet.calls)
        return sheet.calls[sent:]
