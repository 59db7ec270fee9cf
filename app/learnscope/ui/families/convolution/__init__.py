"""Views of networks on images."""

from learnscope.models.network.images.model import ImageModel
from learnscope.ui.families.convolution.charts import draw_gradient_bars
from learnscope.ui.families.convolution.feature_maps import paint_inside
from learnscope.ui.families.convolution.ladder import trained_network
from learnscope.ui.families.convolution.ladder_page import draw_ladder
from learnscope.ui.families.convolution.step import draw_batch
from learnscope.ui.families.convolution.walk.page import draw_convolution
from learnscope.ui.families.convolution.walk.state import TAB
from learnscope.ui.families.convolution.weights import first_layer
from learnscope.ui.family import Family, ImageViews, Panel
from learnscope.workbench.playback.frame import Side

_PANEL = Panel(
    sections={
        "LEARNER": ("model.kind", "model.convolutions", "model.hidden", "model.activation"),
        "LEARNING": (
            "training.optimizer",
            "training.augment",
            "training.learning_rate",
            "training.epochs",
        ),
    },
    more=(
        "model.init",
        "training.dropout",
        "training.batch_size",
        "training.schedule",
        "training.period",
        "training.l2",
        "training.l1",
        "training.smoothing",
        "model.members",
        "model.output",
        "training.loss",
        "training.order",
    ),
    compact=True,
)


def _weight_count(side: Side) -> int:
    assert isinstance(side.model, ImageModel)
    return side.model.shape.weight_count


FAMILY = Family(
    introduction=(
        "A learner reads handwritten digits. Draw one at any time to try it. Inside follows one "
        "image through the layers, Convolution slides one kernel over it, Mistakes shows what it "
        "confuses, and Ladder has recipes that each add one idea."
    ),
    tabs=(TAB, "ladder"),
    switches=("slide",),
    measures={"weights": _weight_count},
    numbered_measures={"gradient": lambda side, layer: side.scores.get(f"gradient_{layer}")},
    images=ImageViews(
        panel=_PANEL,
        inside=paint_inside,
        weights=first_layer,
        step=draw_batch,
        charts={"gradients": draw_gradient_bars},
        close_ups={TAB: draw_convolution},
        pages={"ladder": draw_ladder},
        reference=trained_network,
    ),
)
