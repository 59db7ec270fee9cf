"""What a learner believes at one step. General views need no more than this."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import ClassVar

import numpy as np

from learnscope.base.arrays import Floats, Reals, Targets
from learnscope.data.dataset import Dataset


class Model(ABC):
    """Immutable, so any thread may read it. `inputs` is always (rows, inputs), already encoded."""

    scores_are_shares: ClassVar[bool] = True
    """Whether scores run from 0 to 1, as votes and probabilities do. A raw sum does not."""

    @abstractmethod
    def scores(self, inputs: Reals) -> Floats:
        """(rows, classes): how strongly it leans to each class."""

    def predict(self, inputs: Reals) -> Targets:
        """Class numbers or, in a regression, measurements in the label's own units."""
        return np.asarray(self.scores(inputs).argmax(axis=1), np.int32)

    @property
    def cost(self) -> int:
        """Roughly how many multiplications a prediction takes. Views ask less of a costly model."""
        return 100

    def rules(self, dataset: Dataset) -> Iterator[str] | None:
        """The model as if/then sentences, if it can be put so."""
        return None
