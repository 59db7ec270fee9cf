"""A table that is being looked over before it is used."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from learnscope.base.errors import InputError
from learnscope.base.progress import Progress
from learnscope.data.catalogue import open_table
from learnscope.data.dataset import Dataset
from learnscope.data.prepared import notes_on
from learnscope.data.tables.selection import select
from learnscope.data.tables.table import Table
from learnscope.runs.experiment import Experiment, Values
from learnscope.runs.start import READING


@dataclass(frozen=True, eq=False)
class Draft:
    """As far as its settings got: the table if it could be read, the dataset if it can be used."""

    settings: Values
    table: Table | None = None
    dataset: Dataset | None = None
    problem: str | None = None
    in_use: bool = False
    """Whether the run on the bench is already using this table."""

    @property
    def from_file(self) -> bool:
        """False for a table that came inside a saved run, and so cannot be read another way."""
        return self.table is None or self.table.reading is not None

    @cached_property
    def notes(self) -> tuple[str, ...]:
        return () if self.dataset is None else notes_on(self.dataset)


def draft(settings: Values, progress: Progress, earlier: Draft | None = None) -> Draft:
    table = None
    if earlier and all(settings.get(key) == earlier.settings.get(key) for key in READING):
        table = earlier.table
    try:
        data = Experiment({key: v for key, v in settings.items() if key.startswith("data.")}).data
        if table is None:
            table = open_table(data, progress)
        return Draft(settings, table, select(table, data))
    except InputError as error:
        return Draft(settings, table, problem=str(error))
