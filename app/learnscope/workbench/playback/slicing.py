"""Cutting a long advance into slices short enough to watch and to interrupt."""


class Slicer:
    """Learns how many steps fit into a short time, from the times that it is told."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.steps = 1

    def took(self, steps: int, seconds: float) -> None:
        fitting = int(steps * self.seconds / max(seconds, 1e-6))
        if seconds > self.seconds or steps >= self.steps:
            self.steps = max(min(fitting, 8 * self.steps), 1)
