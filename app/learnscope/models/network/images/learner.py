"""The learner for images: one network, or several that train side by side and vote."""

from collections.abc import Mapping, Sequence

from learnscope.data.source import Rows, Source
from learnscope.models.learner import Learner, Snapshot, Stop, Until
from learnscope.models.network.diagnosis import stall
from learnscope.models.network.images.building import shape_for
from learnscope.models.network.images.member import Member, copy_of
from learnscope.models.network.images.records import ImageModel, ImageStep
from learnscope.models.network.images.settings import ImageNetworkSettings, ImageTraining


class ImageNetwork(Learner[ImageNetworkSettings, ImageTraining]):
    def __init__(
        self, model: ImageNetworkSettings, training: ImageTraining, source: Source, seed: int
    ) -> None:
        self._adopt(model, training, source)
        self._members = [
            Member(self._shape, model.init, training, seed + at) for at in range(model.members)
        ]
        self.configure(model, training, source)

    def _adopt(self, model: ImageNetworkSettings, training: ImageTraining, source: Source) -> None:
        assert source.image
        self._shape = shape_for(model, training.loss, source.image, len(source.classes))
        self._settings = model
        self._planned = training.epochs * (source.epoch or 0)

    def configure(
        self, model: ImageNetworkSettings, training: ImageTraining, source: Source
    ) -> None:
        self._adopt(model, training, source)
        for member in self._members:
            member.configure(self._shape, training, source)
        # Scoring a curve point's thousand images takes about as long as learning from 512.
        batch = min(training.batch_size, source.epoch or 1)
        self.steps_per_reading = 1 << (512 // batch).bit_length()

    @property
    def steps(self) -> int:
        return self._members[0].steps

    @property
    def position(self) -> int:
        return self._members[0].position

    @property
    def planned(self) -> int:
        return self._planned

    def steps_within(self, samples: int) -> int:
        return self._members[0].steps_within(samples)

    @property
    def done(self) -> bool:
        return False

    def advance(self, steps: int, until: Until) -> tuple[int, Stop]:
        stop = Stop.LIMIT
        for member in self._members:
            steps, why = member.advance(steps, until)
            stop = stop if why is Stop.LIMIT else why
        return steps, stop

    def model(self, snapshot: Snapshot | None = None) -> ImageModel:
        weights = [
            member.weights if snapshot is None else _part(snapshot, at)["weights"]
            for at, member in enumerate(self._members)
        ]
        return ImageModel(self._shape, tuple(map(copy_of, weights)))

    def measure(self, rows: Rows) -> dict[str, float]:
        """On the images as they are, with no dropout. The loss is the members' mean."""
        live = ImageModel(self._shape, tuple(member.weights for member in self._members))
        guesses, _, losses = live.verdict(rows.inputs, rows.chosen, rows.labels)
        right = guesses == rows.labels[rows.chosen]
        return {"accuracy": float(right.mean()), "loss": float(losses.mean())}

    def gauges(self) -> dict[str, float]:
        layers = step.layers if (step := self.explain()) else ()
        return {f"gradient_{at}": layer.gradient_size for at, layer in enumerate(layers, 1)}

    def remark(self, curve: Sequence[Mapping[str, float]]) -> str | None:
        settings = self._settings
        layers = (*settings.convolutions, *settings.hidden)
        return stall(len(layers), settings.activation, settings.init, curve, self.steps)

    def explain(self) -> ImageStep | None:
        return self._members[0].explain()

    def summary(self) -> dict[str, object]:
        return {
            "layers": self._shape.sizes,
            "parameters": self._shape.weight_count * len(self._members),
            "samples": self.position,
            "gradient_sizes": list(self.gauges().values()),
        }

    def snapshot(self) -> Snapshot:
        return {
            f"{at}.{name}": array
            for at, member in enumerate(self._members)
            for name, array in member.snapshot().items()
        }

    def restore(self, snapshot: Snapshot) -> None:
        for at, member in enumerate(self._members):
            member.restore(_part(snapshot, at))

    def accepts(self, snapshot: Snapshot) -> bool:
        parts = [_part(snapshot, at) for at in range(len(self._members))]
        return all(
            member.accepts(part) and part["counts"].tolist() == parts[0]["counts"].tolist()
            for member, part in zip(self._members, parts, strict=True)
        )


def _part(snapshot: Snapshot, member: int) -> Snapshot:
    prefix = f"{member}."
    return {n.removeprefix(prefix): a for n, a in snapshot.items() if n.startswith(prefix)}
