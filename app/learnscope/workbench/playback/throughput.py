"""How fast a run is going, by the clock on the wall."""

import time
from collections import deque

WINDOW = 3.0
"""Seconds over which it is averaged."""


class Throughput:
    def __init__(self) -> None:
        self._seen: deque[tuple[float, int]] = deque()
        self.per_second = 0.0

    def note(self, position: int, playing: bool) -> None:
        now = time.monotonic()
        seen = self._seen
        if not playing or (seen and position < seen[-1][1]):
            seen.clear()
            self.per_second = 0.0
        elif not seen or now > seen[-1][0] + 0.25:  # a number that changes faster cannot be read
            seen.append((now, position))
            while len(seen) > 2 and seen[0][0] < now - WINDOW:
                seen.popleft()
            self.per_second = (position - seen[0][1]) / max(now - seen[0][0], 1e-9)
