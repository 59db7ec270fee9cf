"""The things that can happen to a run between two steps, and what they add up to."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from learnscope.data.edits import Edits, Row, merge
from learnscope.data.fixed_set import FixedSet
from learnscope.data.prepared import Prepared
from learnscope.data.source import Source
from learnscope.data.stream import Stream
from learnscope.models.learner import LearnerEvent
from learnscope.runs.experiment import Experiment


@dataclass(frozen=True)
class Change:
    """New values for live settings."""

    values: dict[str, Any]
    type: Literal["change"] = "change"


@dataclass(frozen=True)
class EditRows:
    rows: dict[int, Row | None]
    type: Literal["edit"] = "edit"


@dataclass(frozen=True)
class TypeSample:
    """A sample to take the place of the next one."""

    row: Row
    type: Literal["sample"] = "sample"


GENERAL_EVENTS = (Change, EditRows, TypeSample)
Event = Change | EditRows | TypeSample | LearnerEvent
Dated = tuple[int, Event]
"""An event, and how many steps had been taken when it happened."""


@dataclass(frozen=True, eq=False)
class Setup:
    """The settings and data in force at some point of a run."""

    experiment: Experiment
    edits: Edits
    typed: Mapping[int, Row] = field(default_factory=dict)

    def after(self, events: Iterable[Dated]) -> Setup:
        changes: dict[str, Any] = {}
        strokes = []
        typed = self.typed
        for step, event in events:
            match event:
                case Change():
                    changes |= event.values
                case EditRows():
                    strokes.append(event.rows)
                case TypeSample():
                    typed = {**typed, step: event.row}
        experiment = self.experiment.changed(changes) if changes else self.experiment
        return Setup(experiment, merge(self.edits, *strokes) if strokes else self.edits, typed)

    def same_data_as(self, other: Setup) -> bool:
        mine = self.experiment.data
        theirs = other.experiment.data
        return (mine, self.edits, self.typed) == (theirs, other.edits, other.typed)

    def source(self, prepared: Prepared) -> Source:
        data = self.experiment.data
        seed = self.experiment.seed
        if data.streams:
            return Stream(prepared, data, seed, self.typed)
        return FixedSet(prepared, data, seed, self.typed, self.edits, self.experiment.shuffled)
