"""The settings of training, as plain numbers that compiled code can take."""

from typing import NamedTuple


class Hyperparameters(NamedTuple):
    batch_size: int = 1
    epoch: int = 1
    """Samples in a pass over the data. A batch never spans two passes."""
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

    def steps_for(self, samples: int) -> int:
        """How many batches this many samples of one pass make. The last may be smaller."""
        return (samples + self.batch_size - 1) // self.batch_size
