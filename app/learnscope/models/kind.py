"""A kind of learner: what it is called, and what it can do."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from learnscope.base.settings import Settings
from learnscope.data.prepared import TableSize
from learnscope.models.learner import Learner, LearnerEvent, ModelSettings, NoSettings, sample_limit

UNLIMITED = 2**62
"""As many steps as there is time for."""


class Pace(NamedTuple):
    """How many steps the window takes at first, in each frame or else in each second."""

    steps: int
    per_frame: bool = True


@dataclass(frozen=True)
class Kind:
    title: str
    learner: type[Learner[Any, Any]]
    model: type[ModelSettings] = ModelSettings
    training: type[Settings] = NoSettings
    """Those two classes declare its `model.*` and `training.*` settings."""
    about: str = ""
    """A sentence or two for Help."""

    regresses: bool = False
    takes_stream: bool = True
    """False if it needs all its rows at once."""
    takes_images: bool = True
    raw: bool = False
    """Whether it takes columns as they are, without filling, scaling or one-hot inputs."""
    needs_code: bool = False
    """Whether it is only of use with a function from Python."""
    unit: str = "sample"
    """What one step consumes or makes."""
    counts_samples: bool = True
    """Whether its progress is in samples seen, and so in passes. Otherwise it is in `unit`s."""
    limit: Callable[[int | None], int] = sample_limit
    """How far it goes unasked, given the number of training rows (None for a stream)."""
    events: tuple[type[LearnerEvent], ...] = ()
    """What its `apply` takes."""

    defaults: Callable[[Mapping[str, object]], dict[str, object]] = lambda given: {}
    """Defaults that depend on the other settings."""
    table_defaults: Mapping[str, Callable[[TableSize], object]] = field(default_factory=dict)
    """Defaults for tables, each worked out from the table's size."""
    idle: tuple[str, ...] = ()
    """Settings that it shares with its relatives, but that mean nothing to it."""
    on_images: Kind | None = None
    """What takes its place when the data is images, if anything."""

    family: str | None = None
    """The module with its own views, imported when first shown. Without, it gets general ones."""
    scene_name: str = ""
    """Shared by relatives that are shown in one scene."""
    showpiece: str = "blobs"
    """The source that its scene opens on, if the user has chosen none."""
    pace: Pace = Pace(1)  # noqa: RUF009 (a tuple cannot change)

    @property
    def scene(self) -> str:
        return self.scene_name or self.title

    @property
    def axis(self) -> str:
        """What its curves are drawn against. Runs on one axis can share a timeline."""
        return "sample" if self.counts_samples else self.unit

    def for_images(self) -> Kind:
        return self.on_images or replace(self, pace=Pace(100))
