"""What a classifier makes of some images."""

from typing import NamedTuple

from learnscope.base.arrays import Floats, Labels, Reals
from learnscope.models.model import Model


class Opinion(NamedTuple):
    guesses: Labels
    scores: Floats
    are_shares: bool


def opinion(model: Model, inputs: Reals) -> Opinion:
    return Opinion(model.predict(inputs), model.scores(inputs), model.scores_are_shares)
