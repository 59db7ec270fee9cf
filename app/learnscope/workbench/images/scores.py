"""What a classifier makes of some images."""

from typing import NamedTuple

from learnscope.base.arrays import Floats, Labels, Reals
from learnscope.models.model import Model


class Scored(NamedTuple):
    guesses: Labels
    scores: Floats
    are_shares: bool


def score(model: Model, inputs: Reals) -> Scored:
    return Scored(model.predict(inputs), model.scores(inputs), model.scores_are_shares)
