"""The learner for images: one network, or several that train side by side and vote."""

from learnscope.base.arrays import Reals
from learnscope.data.source import Rows, Source
from learnscope.models.learner import Snapshot
from learnscope.models.network.building import hyperparameters_of, image_shape
from learnscope.models.network.ensemble import Ensemble
from learnscope.models.network.hyperparameters import Hyperparameters
from learnscope.models.network.images.augmentation import AUGMENTATIONS
from learnscope.models.network.images.explanation import ImageStep, SummaryRecorder
from learnscope.models.network.images.model import ImageModel
from learnscope.models.network.images.settings import ImageNetworkSettings, ImageTraining
from learnscope.models.network.kernels import image_layout
from learnscope.models.network.kernels.stages import MOMENT, SQUARES, WEIGHTS
from learnscope.models.network.layout import Layout
from learnscope.models.network.network import Network
from learnscope.models.network.shape import Shape
from learnscope.models.schedules import ONE_CYCLE

RESOLUTION = 2.0**-24
"""Float32 cannot tell an output this near to 1 from 1, so one this near to 0 counts as 0 too."""


def _saved_state(state: Reals) -> dict[str, Reals]:
    return {"weights": state[WEIGHTS], "moment": state[MOMENT], "squares": state[SQUARES]}


IMAGE_LAYOUT = Layout(
    new_state=image_layout.new_state,
    saved_state=_saved_state,
    workspaces=image_layout.for_each_thread,
    largest_shard=10,
    recorder=SummaryRecorder,
)


class ImageLearner(Ensemble[ImageNetworkSettings, ImageTraining]):
    def __init__(
        self, model: ImageNetworkSettings, training: ImageTraining, source: Source, seed: int
    ) -> None:
        shape = _shape(model, training, source)
        settings = _hyperparameters(training, source)
        self._seeds = range(seed, seed + model.members)
        members = {}
        for at, own_seed in enumerate(self._seeds):
            own_order = source.reordered(own_seed)
            network = Network(IMAGE_LAYOUT, shape, model.init, settings, own_order, own_seed)
            members[f"{at}."] = network
        super().__init__(members, model.init)
        self._adopt(training, source)

    def configure(
        self, model: ImageNetworkSettings, training: ImageTraining, source: Source
    ) -> None:
        shape = _shape(model, training, source)
        settings = _hyperparameters(training, source)
        for member, seed in zip(self._members.values(), self._seeds, strict=True):
            member.configure(shape, settings, source.reordered(seed))
        self._adopt(training, source)

    def _adopt(self, training: ImageTraining, source: Source) -> None:
        self._planned = training.epochs * (source.epoch or 0)
        # Scoring a curve point's thousand images takes about as long as learning from 512.
        batch = min(training.batch_size, source.epoch or 1)
        self.steps_per_reading = 1 << (512 // batch).bit_length()

    @property
    def planned(self) -> int:
        return self._planned

    def _live_weights(self) -> tuple[Reals, ...]:
        return tuple(member.weights for member in self._members.values())

    def model(self, snapshot: Snapshot | None = None) -> ImageModel:
        if snapshot is None:
            weights = self._live_weights()
        else:
            weights = tuple(part["weights"] for part in self._parts(snapshot))
        return ImageModel(self._first.shape, tuple(map(image_layout.copy_of, weights)))

    def measure(self, rows: Rows) -> dict[str, float]:
        """On the images as they are, with no dropout. The loss is the members' mean."""
        live = ImageModel(self._first.shape, self._live_weights())
        vote = live.vote(rows.inputs, rows.chosen, rows.labels)
        right = vote.guesses == rows.labels[rows.chosen]
        return {"accuracy": float(right.mean()), "loss": float(vote.losses.mean())}

    def gauges(self) -> dict[str, float]:
        step = self.explain()
        if not isinstance(step, ImageStep):
            return {}
        return {f"gradient_{at}": layer.gradient_size for at, layer in enumerate(step.layers, 1)}

    def summary(self) -> dict[str, object]:
        shape = self._first.shape
        return {
            "layers": shape.sizes,
            "parameters": shape.weight_count * len(self._members),
            "samples": self.position,
            "gradient_sizes": list(self.gauges().values()),
        }


def _shape(model: ImageNetworkSettings, training: ImageTraining, source: Source) -> Shape:
    assert source.image
    return image_shape(model, training.loss, source.image, len(source.classes))


def _hyperparameters(training: ImageTraining, source: Source) -> Hyperparameters:
    settings = hyperparameters_of(training, source)._replace(
        smoothing=training.smoothing,
        augmentation=AUGMENTATIONS.index(training.augment),
        resolution=RESOLUTION,
    )
    if settings.schedule == ONE_CYCLE:
        return settings._replace(period=training.epochs * settings.steps_for(settings.epoch))
    return settings
