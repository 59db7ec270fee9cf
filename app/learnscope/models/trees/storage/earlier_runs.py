"""Trees and forests from saved runs of formats 1 to 3.

Their missing numbers always took the larger branch, and must go on doing so, or rewinding would
grow other trees. And their forests kept every field of every node.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from learnscope.base.arrays import Bytes
from learnscope.models.learner import Snapshot
from learnscope.models.trees.examples import Examples
from learnscope.models.trees.settings import GrowthSettings
from learnscope.models.trees.storage.compact import is_a_stored_tree, store
from learnscope.models.trees.storage.packing import is_a_tree, unpacked
from learnscope.models.trees.structure import Tree


def with_gap_rule(snapshot: Snapshot, name: str, length: int) -> Snapshot:
    """This array now ends with whether gaps go by gain. At its earlier length, they did not."""
    array = snapshot.get(name)
    if array is None or array.shape != (length,):
        return snapshot
    return {**snapshot, name: np.append(array, np.zeros(1, array.dtype))}


def with_other_gap_rule(examples: Examples) -> Examples:
    other = "majority" if examples.gaps_by_gain else "gain"
    return Examples(examples.source, examples.settings.model_copy(update={"missing": other}))


def gap_rule_remark(examples: Examples, shown: GrowthSettings) -> str | None:
    """If the run does not follow the settings that are shown for it, and that matters."""
    if examples.settings.missing == shown.missing:
        return None
    is_number = [column.categories is None for column in examples.columns]
    if not examples.has_gaps[is_number].any():
        return None
    return (
        "This run was saved when missing numbers always took the larger branch, and goes on that "
        "way. Start it again to let them take the branch that gains more."
    )


def _has_every_field(tree: NDArray[Any]) -> bool:
    return tree.ndim == 2


def is_a_forests_tree(tree: NDArray[Any], examples: Examples) -> bool:
    check = is_a_tree if _has_every_field(tree) else is_a_stored_tree
    return check(tree, examples.columns, examples.classes)


def as_stored(tree: Bytes, examples: Examples) -> Bytes:
    return store(Tree(unpacked(tree), examples)) if _has_every_field(tree) else tree
