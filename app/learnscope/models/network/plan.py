"""The settings of training, as plain numbers that compiled code can take."""

from typing import NamedTuple


class Plan(NamedTuple):
    batch: int = 1
    epoch: int = 1
    rate: float = 0.0
    schedule: int = 0
    period: int = 1
    optimiser: int = 0
    dropout: float = 0.0
    l1: float = 0.0
    l2: float = 0.0
    smoothing: float = 0.0
    augmentation: int = 0
    resolution: float = 0.0
    """An output's error counts as none if it is smaller than this."""
