"""Two ways in which a test score comes out far too good: the answer is among the features, or
the test rows are among the training rows."""

from collections.abc import Callable, Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from learnscope.base.arrays import Floats, Targets
from learnscope.data.dataset import Dataset
from learnscope.data.prepared import Part
from learnscope.data.source import Rows

_FEWEST_ROWS = 10
"""In a smaller table, two columns may well agree by chance."""
_SAMPLE = 2_000
_CHUNK_CELLS = 1 << 18


def copies_of_label(dataset: Dataset) -> Iterator[str]:
    """The features that are the label under another name."""
    stride = len(dataset) // _SAMPLE + 1
    labels = dataset.labels[::stride]
    for column, cells in zip(dataset.columns, dataset.values[::stride].T, strict=True):
        known = ~np.isnan(cells)
        if known.sum() < max(_FEWEST_ROWS, len(cells) / 2):
            continue
        if dataset.classes:
            is_copy = _match_one_to_one(cells[known], labels[known])
        else:
            is_copy = column.categories is None and _lie_on_a_line(cells[known], labels[known])
        if is_copy:
            yield column.name


def _match_one_to_one(cells: Floats, labels: Targets) -> bool:
    """Whether each class has one value of its own, but for a few slips."""
    values = np.unique(cells)
    classes = np.unique(labels)
    if not 1 < len(classes) == len(values) <= len(cells) / 2:
        return False
    counts = np.zeros((len(classes), len(values)))
    np.add.at(counts, (np.searchsorted(classes, labels), np.searchsorted(values, cells)), 1)
    each_has_its_own = len(set(counts.argmax(axis=1))) == len(classes)
    return each_has_its_own and bool((counts.max(axis=1) >= 0.98 * counts.sum(axis=1)).all())


def _lie_on_a_line(cells: Floats, labels: Floats) -> bool:
    if cells.std() * labels.std() == 0:
        return False
    return bool(abs(np.corrcoef(cells, labels)[0, 1]) > 0.99999)


def note_on_repeats(
    dataset: Dataset, parts: Mapping[Part, Rows], predict: Callable[[Floats], Targets]
) -> str | None:
    """A test row that was also trained on, label and all, tests only the memory."""
    if dataset.image or not {Part.TRAIN, Part.TEST} <= parts.keys():
        return None
    test = parts[Part.TEST]
    repeated = np.isin(_fingerprints(test), _fingerprints(parts[Part.TRAIN]))
    count = int(repeated.sum())
    if count < max(2, len(repeated) / 100):  # too few to move the score
        return None
    found = f"{count:,} of the {len(repeated):,} test rows repeat a training row"
    fresh = test.chosen[~repeated]
    if not len(fresh):
        return f"{found}, so the test score says nothing about new rows."
    guesses = predict(test.inputs[fresh])
    labels = test.labels[fresh]
    if dataset.classes:
        return f"{found}. Without them, the test accuracy is {np.mean(guesses == labels):.1%}."
    error = np.sqrt(np.mean((guesses - labels) ** 2))
    return f"{found}. Without them, the test RMSE is {error:.4g}."


def _fingerprints(rows: Rows) -> NDArray[np.uint64]:
    """A number for each row, which is the same for equal rows and almost never for others."""
    width = rows.inputs.shape[1] + 1
    factors = np.random.default_rng(0).integers(2**64, size=width, dtype=np.uint64) | np.uint64(1)
    prints = np.empty(len(rows.chosen), np.uint64)
    step = _CHUNK_CELLS // width + 1
    for start in range(0, len(prints), step):
        chosen = rows.chosen[start : start + step]
        cells = np.column_stack([rows.inputs[chosen], rows.labels[chosen]]).astype(np.float64)
        bits = cells.view(np.uint64)
        bits ^= bits >> np.uint64(32)  # round numbers differ only in their top bits
        bits *= factors
        bits ^= bits >> np.uint64(32)
        prints[start : start + step] = (bits * factors).sum(axis=1)
    return prints
