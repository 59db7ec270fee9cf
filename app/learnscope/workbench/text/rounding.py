"""How many digits of a linear rule to print, so that the printed rule still decides alike.

No fixed number is enough. On a timestamp, weight × input and the bias agree in their first seven
digits or more, and the decision lies in the rest.
"""

from collections.abc import Callable, Sequence

import numpy as np

from learnscope.base.arrays import Floats
from learnscope.data.encoder import Encoder

Spelling = Callable[[float, int], str]
"""Writes a number with so many digits."""
ALL_DIGITS = 17
NOISE = 1e-14
"""A share of a sum's terms so small that floating point alone could have made it."""


def in_own_units(inputs: Floats, encoder: Encoder) -> Floats:
    """Encoded rows as the printed weights expect them: filled in, but not scaled."""
    return inputs * encoder.spread + encoder.centre


@np.errstate(all="ignore")  # the slope of a line can overflow
def spell_weights(
    weights: Sequence[float], rows: Floats, spell: Spelling, digits: int
) -> list[str]:
    """With the fewest digits, from `digits` up, that leave every row on its side of the boundary.

    There is a weight for each column of `rows`, and then the bias, if there is one.
    """
    if len(rows) == 0:
        return [spell(weight, digits) for weight in weights]
    if len(weights) > rows.shape[1]:
        rows = np.column_stack([rows, np.ones(len(rows))])
    exact = np.array(weights)
    terms = np.abs(rows * exact)
    reach = terms.max(axis=0)
    exact[(reach > 0) & (reach < NOISE * reach.max())] = 0  # what is left of updates that cancelled
    sums = rows @ exact
    has_a_side = np.abs(sums) > NOISE * terms.sum(axis=1)  # no digits settle a row on the boundary
    while True:
        texts = [spell(weight, digits) for weight in exact.tolist()]
        printed = [float(text.replace("−", "-")) for text in texts]
        # A printed sum of 0 is no answer either: by hand it could come out on either side.
        changed = np.sign(rows @ printed) != np.sign(sums)
        if digits >= ALL_DIGITS or not (changed & has_a_side).any():
            return texts
        digits += 1
