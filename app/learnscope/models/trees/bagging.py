"""The trees of a forest: each grown on its own draw of the rows, several at once."""

from concurrent.futures import Future
from functools import partial
from threading import Thread

import numpy as np

from learnscope.base.arrays import Bytes
from learnscope.base.memory import free_bytes
from learnscope.base.threads import thread_count
from learnscope.data.randomness import Purpose, random_for
from learnscope.models.trees.examples import Examples
from learnscope.models.trees.grower import Grower, bytes_to_grow
from learnscope.models.trees.id3 import draw_feature
from learnscope.models.trees.nodes import LEAF
from learnscope.models.trees.settings import ForestSettings
from learnscope.models.trees.stored import Kept, Opened, StoredTree, store
from learnscope.models.trees.structure import Tree
from learnscope.models.trees.voting import ballot_bytes

SPARE_BYTES = 128 * 2**20
"""What a forest leaves free for the rest of the program."""
THREAD_BYTES = 72 * 2**20
"""The addresses that a thread reserves for its stack and heap, which a cap on memory may count."""
SMALL_CHANGE = 8 * 2**20
"""Measuring the free memory takes longer than growing a tiny tree, so it waits for this much."""


def bootstrap(seed: int, index: int, rows: int) -> Bytes:
    """How many times each row comes up in as many draws as there are rows."""
    draws = random_for(seed, Purpose.BOOTSTRAP, index).integers(max(rows, 1), size=rows)
    return np.bincount(draws, minlength=rows).astype(np.uint8)


def _key(seed: int, index: int) -> int:
    return int(random_for(seed, Purpose.FEATURES, index).integers(1, 2**63))


def _tries(examples: Examples) -> int:
    assert isinstance(examples.settings, ForestSettings)
    return examples.settings.features_drawn(len(examples.columns), regression=not examples.classes)


def drawn_features(seed: int, index: int, tree: Tree, node: int) -> tuple[int, ...]:
    """Those that a node chose among, in the order drawn. None for a leaf.

    It drew the usual number, and if none of them could split it, went on until one did.
    """
    features = np.arange(len(tree.examples.columns))
    key = np.uint64(_key(seed, index))
    chosen = tree.feature[node]
    drawn: list[int] = []
    while chosen != LEAF and (len(drawn) < _tries(tree.examples) or chosen not in drawn):
        draw_feature(features, len(drawn), key, int(node))
        drawn.append(int(features[len(drawn)]))
    return tuple(drawn)


class Nursery:
    """Grows trees a little ahead of need. A tree depends only on the seed and its number."""

    def __init__(self, examples: Examples, size: int, seed: int) -> None:
        self._examples = examples
        self._seed = seed
        self._size = size
        self._growing: dict[int, Future[Bytes]] = {}
        self._opened = Opened()
        self._unmeasured = 0
        """How many bytes its trees have taken since it last looked at the free memory."""
        self._tree_bytes = bytes_to_grow(examples, _tries(examples))

    def tree_of(self, index: int, stored: Bytes) -> StoredTree:
        draw = partial(bootstrap, self._seed, index, len(self._examples))
        return StoredTree(Kept(stored, self._examples, draw), self._opened)

    def take(self, index: int) -> StoredTree:
        """Raises MemoryError if there is no room for this tree."""
        _ = self._examples.table  # made once, before the threads all want it
        # More than the cores, so that none idles while this thread waits for a slow tree.
        together = thread_count() + 2 if thread_count() > 1 else 1
        for ahead in range(index, min(index + together, self._size)):
            if ahead not in self._growing and not self._start(ahead):
                break
        if index not in self._growing:
            raise MemoryError
        stored = self._growing.pop(index).result()
        self._unmeasured += stored.nbytes
        return self.tree_of(index, stored)

    def bytes_needed(self) -> int:
        """For another tree beside those that are growing, and then to score, show and save them."""
        others = len(self._growing) * (self._tree_bytes + THREAD_BYTES)
        votes = ballot_bytes(self._examples, len(self._examples.rows.inputs))
        return self._tree_bytes + others + votes + SPARE_BYTES

    def _has_room(self) -> bool:
        if self._unmeasured + self._tree_bytes < SMALL_CHANGE:
            return True
        if free_bytes() < self.bytes_needed():
            return False
        self._unmeasured = 0
        return True

    def _start(self, index: int) -> bool:
        if not self._has_room():
            return False
        future: Future[Bytes] = Future()
        try:
            # Unlike an executor's threads, a daemon does not hold up the program's exit.
            Thread(target=self._grow, args=(index, future), daemon=True).start()
        except RuntimeError:  # there is no room for the thread's stack
            return False
        self._growing[index] = future
        return True

    def _grow(self, index: int, future: Future[Bytes]) -> None:
        try:
            future.set_result(self._grown(index))
        except Exception as error:  # raised again in the thread that takes the tree
            future.set_exception(error)

    def _grown(self, index: int) -> Bytes:
        examples = self._examples
        weights = bootstrap(self._seed, index, len(examples))
        grower = Grower(examples, weights, _tries(examples), _key(self._seed, index))
        grower.grow()
        return store(Tree(grower.nodes, examples))
