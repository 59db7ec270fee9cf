"""A forest's trees, kept small.

A forest has to hold every tree, and looks inside hardly any. So it keeps only what predicting and
its summary need: about 12 bytes a node, where a growing tree takes 64. Sizes, impurities and gains
are counted again from the training rows when someone opens the tree.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from learnscope.base.arrays import Bytes, Floats, Ids, Targets
from learnscope.data.dataset import Column
from learnscope.models.trees.examples import Examples
from learnscope.models.trees.kernels.grower import Grower
from learnscope.models.trees.kernels.routes import QUESTION, Routes
from learnscope.models.trees.nodes import LEAF, LOWER, NODE, UPPER, Nodes, add_downwards
from learnscope.models.trees.storage.packing import is_a_tree, packed, same_but_for_rounding
from learnscope.models.trees.structure import Tree


class Header(NamedTuple):
    """Stored first, as 64-bit integers."""

    nodes: int
    categories: int
    """How many nodes have one: all or none."""
    features: int
    classes: int
    leaves: int
    depth: int
    cost: int


HEADER_BYTES = 8 * len(Header._fields)


class Parts(NamedTuple):
    """What follows the header, in order. The widest come first, so that each is aligned."""

    importance: Floats
    means: Floats
    """Each node's, in regression."""
    first_child: NDArray[np.int32]
    category: NDArray[np.int16]
    majorities: Bytes
    """Each node's commonest class."""
    questions: NDArray[np.void]


def _header(stored: Bytes) -> Header:
    return Header(*np.frombuffer(stored, "<i8", len(Header._fields)).tolist())


def _parts(stored: Bytes) -> Parts:
    """They share its memory. A ValueError says that its length does not match its header."""
    header = _header(stored)
    nodes = header.nodes
    layout: list[tuple[Any, int]] = [
        ("<f8", header.features),
        ("<f8", 0 if header.classes else nodes),
        ("<i4", nodes),
        ("<i2", header.categories),
        ("u1", nodes if header.classes else 0),
        (QUESTION, nodes // 2),
    ]
    parts = []
    start = HEADER_BYTES
    for kind, count in layout:
        parts.append(np.frombuffer(stored, kind, count, start))
        start += parts[-1].nbytes
    if start != len(stored):
        raise ValueError("There is more than the header says.")
    return Parts(*parts)


def store(tree: Tree) -> Bytes:
    """As plain bytes, which is what a file can hold."""
    routes = tree.routes
    classes = tree.examples.classes
    values = tree.nodes["value"]
    parts = Parts(
        importance=tree.importance,
        means=np.ascontiguousarray(values[:0] if classes else values),
        first_child=routes.first_child,
        category=routes.category,
        majorities=(values if classes else values[:0]).astype(np.uint8),
        questions=routes.questions,
    )
    header = Header(
        categories=len(routes.category),
        features=len(tree.importance),
        classes=classes,
        cost=tree.cost,
        **tree.outline(),
    )
    return np.concatenate([part.view(np.uint8) for part in (np.array(header, "<i8"), *parts)])


def _skeleton(parts: Parts) -> Nodes:
    """The nodes, without what has to be counted from the rows."""
    nodes = np.zeros(len(parts.first_child), NODE)
    splits = np.flatnonzero(parts.first_child)
    questions = parts.questions[parts.first_child[splits] // 2]
    nodes["feature"] = LEAF
    nodes["threshold"] = np.nan
    for name in ("feature", "threshold", "child_count"):
        nodes[name][splits] = questions[name]
    nodes["gaps"][splits] = np.where(questions["missing_branch"], UPPER, LOWER)
    nodes["first_child"] = parts.first_child
    nodes["value"] = parts.means if len(parts.means) else parts.majorities
    nodes["parent"] = np.append(-1, np.repeat(splits, questions["child_count"]))
    if len(parts.category):
        nodes["branch"] = parts.category
    else:
        nodes["branch"][2::2] = 1
    depths = np.append(0, np.ones(len(nodes) - 1, np.int64))
    add_downwards(nodes, depths)
    nodes["depth"] = depths
    return nodes


def is_a_stored_tree(array: NDArray[Any], columns: tuple[Column, ...], classes: int) -> bool:
    """Whether bytes from a file form a tree over these columns."""
    if array.dtype != np.uint8 or array.ndim != 1:
        return False
    try:
        header = _header(array)
        parts = _parts(array)
        if parts.questions["child_count"].sum() != header.nodes - 1:
            return False
        nodes = _skeleton(parts)
    except (ValueError, IndexError):
        return False
    nodes["size"] = 1
    has_categories = np.isnan(parts.questions["threshold"]).any()
    return bool(
        is_a_tree(packed(nodes), columns, classes)
        and min(header) >= 0
        and (header.features, header.classes) == (len(columns), classes)
        and header.categories == (len(nodes) if has_categories else 0)
        and np.isin(parts.questions["missing_branch"], (0, 1)).all()
        and np.isfinite(parts.importance).all()
    )


def same_stored_tree(mine: Bytes, theirs: Bytes) -> bool:
    """Another machine may round the gains that importance is made of a little differently."""
    a = _parts(mine)
    b = _parts(theirs)
    return same_but_for_rounding(packed(_skeleton(a)), packed(_skeleton(b)))


@dataclass(frozen=True, eq=False)
class TreeData:
    """All that it takes to make a tree whole again."""

    stored: Bytes
    examples: Examples
    draw: Callable[[], Bytes]


def _recounted(data: TreeData) -> Tree:
    """Send the rows that it drew down its splits again."""
    weights = data.draw()
    grower = Grower(data.examples, weights, rows=np.flatnonzero(weights))
    grower.repeat_splits(_skeleton(_parts(data.stored)))
    return Tree(grower.nodes.copy(), data.examples, data.draw)


class RecentTrees:
    """The few trees of a forest that were last looked into."""

    def __init__(self) -> None:
        self.skeleton = lru_cache(2)(lambda data: _skeleton(_parts(data.stored)))
        self.whole = lru_cache(2)(_recounted)


class StoredTree(Tree):
    """Behaves as any tree does, but leaves whatever is large to `recent`."""

    def __init__(self, data: TreeData, recent: RecentTrees) -> None:
        self.stored = data.stored
        self.examples = data.examples
        self.draw = data.draw
        self._data = data
        self._recent = recent
        self._header = _header(data.stored)
        self._parts = _parts(data.stored)
        self.routes = Routes(self._parts.first_child, self._parts.questions, self._parts.category)
        self.importance = self._parts.importance
        self.cost = max(self._header.cost, 1)

    def __len__(self) -> int:
        return self._header.nodes

    @property
    def _values(self) -> Targets:
        return self._parts.majorities if self.examples.classes else self._parts.means

    def outline(self) -> dict[str, int]:
        return {"nodes": len(self), "leaves": self._header.leaves, "depth": self._header.depth}

    @property
    def skeleton(self) -> Nodes:
        return self._recent.skeleton(self._data)

    def whole(self) -> Tree:
        return self._recent.whole(self._data)

    @property
    def nodes(self) -> Nodes:
        return self.whole().nodes

    @property
    def weights(self) -> Bytes:
        return self._data.draw()

    @property
    def counts(self) -> Ids:
        return self.whole().counts

    def _rows_reaching(self, node: int) -> Ids:
        return self.whole()._rows_reaching(node)
