"""A table that is being looked over before it is used."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from learnscope.base.errors import InputError
from learnscope.base.progress import Progress
from learnscope.data.catalogue import open_table
from learnscope.data.dataset import Dataset
from learnscope.data.prepared import notes_on
from learnscope.data.settings import DataSettings
from learnscope.data.tables.label import choose_label
from learnscope.data.tables.selection import select
from learnscope.data.tables.table import Table
from learnscope.data.tables.text_encoding import EncodingInDoubtError
from learnscope.runs.experiment import Experiment, Values, overlay

_BY_NAME = ("data.label", "data.features", "data.categories", "data.numbers", "data.task")


@dataclass(frozen=True, eq=False)
class Draft:
    """As far as its settings got: the table if it could be read, the dataset if it can be used."""

    settings: Values
    table: Table | None = None
    dataset: Dataset | None = None
    problem: str | None = None
    likely_encodings: Mapping[str, str] = field(default_factory=dict)
    """If the encoding is in doubt: some of the file's text, as each likely one reads it."""
    in_use: bool = False
    """Whether the open run is already using this table."""

    @property
    def from_file(self) -> bool:
        """False for a table that came inside a saved run, and so cannot be read another way."""
        return self.table is None or self.table.reading is not None

    @cached_property
    def label(self) -> str:
        """The column that is the label, or would be if the table could be used."""
        if self.dataset is not None:
            return self.dataset.label
        if self.table is None:
            return ""
        return choose_label(self.table, _data_settings(self.settings))[0]

    @cached_property
    def _notes_with_filling(self) -> tuple[str, ...]:
        return () if self.dataset is None else notes_on(self.dataset)

    def notes(self, *, fills: bool) -> tuple[str, ...]:
        """`fills` is whether the learner needs its gaps filled, as all but trees do."""
        notes = self._notes_with_filling if fills or not self.dataset else self.dataset.notes
        saved = "A saved run keeps only the columns in use. Open the table itself for the others."
        return notes if self.from_file else (*notes, saved)

    def suits(self, trained_on: Dataset) -> bool:
        """Whether this is another table with all the columns that a model needs."""
        names = {name.casefold() for name in self.table.names} if self.table else set()
        return not self.in_use and all(name.casefold() in names for name in trained_on.features)

    def is_unlabelled_for(self, trained_on: Dataset) -> bool:
        """Whether it lacks only the model's label, and so is surely there to be predicted."""
        names = {name.casefold() for name in self.table.names} if self.table else set()
        return self.suits(trained_on) and trained_on.label.casefold() not in names


def _data_settings(settings: Values) -> DataSettings:
    return Experiment({key: v for key, v in settings.items() if key.startswith("data.")}).data


def draft(settings: Values, progress: Progress, table: Table | None = None) -> Draft:
    try:
        data = _data_settings(settings)
        if table is None:
            table = open_table(data, progress)
        return Draft(settings, table, select(table, data))
    except EncodingInDoubtError as error:
        return Draft(settings, problem=str(error), likely_encodings=error.likely)
    except InputError as error:
        return Draft(settings, table, problem=str(error))


def redraft(settings: Values, progress: Progress, earlier: Table | None) -> Draft:
    """Read the file again. Choices about columns stay with them, as far as they can be told."""
    plain = draft({key: v for key, v in settings.items() if key not in _BY_NAME}, progress)
    if plain.table is None or len(plain.table.columns) < 2:  # a wrong turn loses nothing
        return replace(plain, settings=settings)
    new_name = {name: name for name in plain.table.names}
    if earlier and len(earlier.names) == len(plain.table.names):  # as after a change of encoding
        new_name = dict(zip(earlier.names, plain.table.names, strict=True)) | new_name
    kept: dict[str, object] = {}
    if label := new_name.get(settings.get("data.label", "")):
        kept["data.label"] = label
    if label or "data.label" not in settings:
        kept["data.task"] = settings.get("data.task")
    for key in ("data.features", "data.categories", "data.numbers"):
        kept[key] = [new_name[name] for name in settings.get(key, ()) if name in new_name] or None
    retyped = kept["data.categories"] or kept["data.numbers"]
    return draft(overlay(plain.settings, kept), progress, None if retyped else plain.table)
