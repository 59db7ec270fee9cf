"""A learner made of networks that train side by side. Most often there is just one."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from learnscope.models.explanation import Explanation
from learnscope.models.learner import Code, Learner, ModelSettings, Snapshot, Stop, Until
from learnscope.models.network import convolution
from learnscope.models.network.activations import ACTIVATIONS
from learnscope.models.network.backpropagation import backward, find_gradient, forward
from learnscope.models.network.diagnosis import stall
from learnscope.models.network.dropout import drop_out
from learnscope.models.network.network import Network
from learnscope.models.network.optimisers import UPDATES
from learnscope.models.network.settings import DescentTraining

M = TypeVar("M", bound=ModelSettings)
T = TypeVar("T", bound=DescentTraining)


class Ensemble(Learner[M, T]):
    """The members keep in step, so the first speaks for all."""

    def __init__(self, members: Mapping[str, Network], init: str) -> None:
        """Each member is given under the prefix of its arrays' names in a snapshot."""
        self._members = members
        self._first = next(iter(members.values()))
        self._init = init

    @property
    def steps(self) -> int:
        return self._first.counts.steps

    @property
    def position(self) -> int:
        return self._first.counts.position

    def steps_within(self, samples: int) -> int:
        return self._first.steps_within(samples)

    def advance(self, steps: int, until: Until) -> tuple[int, Stop]:
        stop = Stop.LIMIT
        for member in self._members.values():
            steps, why = member.advance(steps)
            if why is not Stop.LIMIT:
                stop = why
        return steps, stop

    def explain(self) -> Explanation | None:
        return self._first.explain()

    def code(self) -> Code:
        settings = self._first.settings
        functions: list[Callable[..., object]] = [forward, backward, find_gradient]
        functions.append(UPDATES[settings.optimiser])
        convolutions = len(self._first.shape.grids) - 1
        if convolutions > 0:
            functions += [convolution.convolve_and_pool, convolution.convolve, convolution.max_pool]
            functions.append(convolution.add_kernel_gradient)
        if convolutions > 1:  # the pixels themselves need no δ
            functions.append(convolution.pass_back)
        if settings.dropout > 0:
            functions.append(drop_out)
        return functions

    def remark(self, curve: Sequence[Mapping[str, float]]) -> str | None:
        shape = self._first.shape
        hidden = len(shape.layers) - 2
        return stall(hidden, ACTIVATIONS[shape.activation], self._init, curve, self.steps)

    def snapshot(self) -> Snapshot:
        return {
            prefix + name: array
            for prefix, member in self._members.items()
            for name, array in member.snapshot().items()
        }

    def restore(self, snapshot: Snapshot) -> None:
        for member, part in zip(self._members.values(), self._parts(snapshot), strict=True):
            member.restore(part)

    def accepts(self, snapshot: Snapshot) -> bool:
        parts = self._parts(snapshot)
        return all(
            member.accepts(part) and part["counts"].tolist() == parts[0]["counts"].tolist()
            for member, part in zip(self._members.values(), parts, strict=True)
        )

    def _parts(self, snapshot: Snapshot) -> list[Snapshot]:
        """Each member's own snapshot."""
        return [
            {
                name.removeprefix(prefix): array
                for name, array in snapshot.items()
                if name.startswith(prefix)
            }
            for prefix in self._members
        ]
