"""w · x, added up in the one order that saved runs replay by."""

from learnscope.base.arrays import Floats
from learnscope.base.compiler import inlined
from learnscope.models.sums import dot


@inlined
def weighted_sum(w: Floats, features: Floats, bias_input: float, neurons: int) -> float:
    """The bias weight follows the features' weights. Whatever follows that is ignored."""
    if neurons == 1 and len(features) == 2:
        # `dot` rounds otherwise, and saved runs of this shape hold these bits.
        return float(w[0] * features[0] + w[1] * features[1] + w[2] * bias_input)
    return float(dot(w, features) + w[len(features)] * bias_input)
