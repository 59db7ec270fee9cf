"""Every kind of learner: our own, and those that other packages add."""

from learnscope.models.linear import kinds as linear
from learnscope.models.network import kinds as network
from learnscope.models.plugins import find_plugins
from learnscope.models.trees import kinds as trees

_OUR_OWN = linear.KINDS | network.KINDS | trees.KINDS
_PLUGINS, BROKEN = find_plugins(taken=_OUR_OWN.keys())
"""`BROKEN` says, by name, why a plug-in cannot be used."""

KINDS = _OUR_OWN | _PLUGINS
ON_IMAGES = {name: kind.for_images() for name, kind in KINDS.items() if kind.takes_images}
"""What each name means when the data is images."""
BUILT_IN = tuple(name for name, kind in _OUR_OWN.items() if not kind.needs_code)
"""Those of our own that need nothing but settings."""

USUAL = "perceptron"
USUAL_BEYOND_CLASSES = "network"
"""For images, and for regression."""
