"""The data that a sweep reads once and sends to its workers, who never open a file."""

import hashlib
from dataclasses import dataclass

import numpy as np

from learnscope.base.progress import Progress
from learnscope.data.catalogue import is_generated, open_table
from learnscope.data.dataset import Dataset
from learnscope.data.edits import Edits
from learnscope.data.images.source import open_images
from learnscope.data.prepared import Prepared
from learnscope.data.tables.table import Table
from learnscope.runs.experiment import Experiment, Values
from learnscope.runs.start import READING, Start, begin, begin_again, start_on


@dataclass(frozen=True)
class Recipe:
    """An experiment as plain values, which can travel to another computer."""

    given: Values
    defaults: Values

    @staticmethod
    def of(experiment: Experiment) -> "Recipe":
        # A worker cannot look at the folder to see whether it holds images.
        images = {"data.images": experiment.data.images}
        return Recipe(experiment.given, {**experiment.saved_defaults, **images})

    def experiment(self, **changes: int) -> Experiment:
        return Experiment({**self.given, **changes}, self.defaults)


@dataclass(frozen=True, eq=False)
class SavedRows:
    """The data inside a saved run, with the points that were drawn on it."""

    recipe: Recipe
    prepared: Prepared
    edits: Edits


Supply = Table | Dataset | SavedRows | str
"""A table, a set of images, a saved run's rows, or just the name of a generator."""


def reading_of(experiment: Experiment) -> str:
    """Experiments that agree on this can share a supply."""
    keys = sorted(READING & experiment.used)
    return repr([experiment.data.images, *(experiment.values[key] for key in keys)])


def read_supply(experiment: Experiment, progress: Progress) -> Supply:
    data = experiment.data
    if data.images:
        return open_images(data.source, progress)
    return data.source if is_generated(data.source) else open_table(data, progress)


def start_from(supply: Supply, experiment: Experiment) -> Start:
    if isinstance(supply, SavedRows):
        saved = Start(supply.recipe.experiment(), supply.prepared)
        return begin_again(saved, supply.edits, experiment)
    if isinstance(supply, Dataset):
        return start_on(experiment, supply)
    return begin(experiment, table=supply if isinstance(supply, Table) else None)


def digest(*parts: object) -> str:
    """Eight hexadecimal digits that change when any part does."""
    hashed = hashlib.sha256()
    for part in parts:
        is_array = isinstance(part, np.ndarray)
        hashed.update(np.ascontiguousarray(part).data if is_array else repr(part).encode())
    return hashed.hexdigest()[:8]


def digest_of(supply: Supply) -> str:
    """Of the content alone, so that a table may be moved or renamed."""
    if isinstance(supply, SavedRows):
        return digest(digest_of(supply.prepared.dataset), sorted(supply.edits.items()))
    if isinstance(supply, Dataset):
        about = supply.columns, supply.classes, supply.test_from
        return digest(about, supply.values, supply.labels)
    return digest(supply.columns, *supply.cells) if isinstance(supply, Table) else digest(supply)
