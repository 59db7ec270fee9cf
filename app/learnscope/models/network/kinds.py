"""The network, and the one that takes its place on images."""

from learnscope.models.kind import UNLIMITED, Kind, Pace
from learnscope.models.network.images import settings as for_images
from learnscope.models.network.images.learner import ImageLearner
from learnscope.models.network.learner import NetworkLearner
from learnscope.models.network.settings import NetworkSettings, NetworkTraining
from learnscope.models.network.table_defaults import TABLE_DEFAULTS
from learnscope.models.weights_event import TypeWeights

ON_IMAGES = Kind(
    "Network",
    ImageLearner,
    for_images.ImageNetworkSettings,
    for_images.ImageTraining,
    about="Convolutions find strokes, and dense layers combine them into classes.",
    raw=True,
    unit="step",
    defaults=for_images.defaults_for,
    family="learnscope.ui.families.convolution",
    scene_name="Digits",
    showpiece="mnist-sample",
    pace=Pace(UNLIMITED),
)

KINDS = {
    "network": Kind(
        "Network",
        NetworkLearner,
        NetworkSettings,
        NetworkTraining,
        about="Layers of neurons, trained by backpropagation. They can bend the boundary.",
        regresses=True,
        unit="step",
        events=(TypeWeights,),
        table_defaults=TABLE_DEFAULTS,
        on_images=ON_IMAGES,
        family="learnscope.ui.families.network",
        scene_name="Networks",
        showpiece="spiral",
        pace=Pace(10),
    )
}
