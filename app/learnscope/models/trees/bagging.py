"""The trees of a forest: each grown on its own draw of the rows, several at once."""

from concurrent.futures import Future
from functools import partial
from threading import Thread

import numpy as np

from learnscope.base.arrays import Bytes
from learnscope.base.crew import thread_count
from learnscope.data.randomness import Purpose, random_for
from learnscope.models.trees.examples import Examples
from learnscope.models.trees.grower import Grower
from learnscope.models.trees.id3 import draw_feature
from learnscope.models.trees.nodes import Nodes
from learnscope.models.trees.settings import ForestSettings
from learnscope.models.trees.structure import Tree


def bootstrap(seed: int, index: int, rows: int) -> Bytes:
    """How many times each row comes up in as many draws as there are rows."""
    draws = random_for(seed, Purpose.BOOTSTRAP, index).integers(max(rows, 1), size=rows)
    return np.bincount(draws, minlength=rows).astype(np.uint8)


def _key(seed: int, index: int) -> int:
    return int(random_for(seed, Purpose.FEATURES, index).integers(1, 2**63))


def drawn_features(seed: int, index: int, tree: Tree, node: int) -> tuple[int, ...]:
    """Those that a node chose among, in the order drawn. None for a leaf."""
    features, key = np.arange(len(tree.examples.columns)), np.uint64(_key(seed, index))
    count = int(tree.nodes["drawn"][node])
    for turn in range(count):
        draw_feature(features, turn, key, int(node))
    return tuple(features[:count].tolist())


class Nursery:
    """Grows trees a little ahead of need. A tree depends only on the seed and its number."""

    def __init__(self, examples: Examples, settings: ForestSettings, seed: int) -> None:
        self._examples, self._seed, self._size = examples, seed, settings.trees
        self._tries = settings.features_drawn(
            len(examples.columns), regression=not examples.classes
        )
        self._growing: dict[int, Future[Nodes]] = {}

    def tree_of(self, index: int, nodes: Nodes) -> Tree:
        return Tree(
            nodes, self._examples, partial(bootstrap, self._seed, index, len(self._examples))
        )

    def take(self, index: int) -> Tree:
        _ = self._examples.table  # made once, before the threads all want it
        # More than the cores, so that none idles while this thread waits for a slow tree.
        together = thread_count() + 2 if thread_count() > 1 else 1
        for ahead in range(index, min(index + together, self._size)):
            if ahead not in self._growing:
                future = self._growing[ahead] = Future()
                # Unlike an executor's threads, a daemon does not hold up the program's exit.
                Thread(target=self._grow, args=(ahead, future), daemon=True).start()
        return self.tree_of(index, self._growing.pop(index).result())

    def _grow(self, index: int, future: Future[Nodes]) -> None:
        try:
            weights = bootstrap(self._seed, index, len(self._examples))
            grower = Grower(self._examples, weights, self._tries, _key(self._seed, index))
            grower.grow()
            future.set_result(grower.nodes.copy())
        except Exception as error:  # raised again in the thread that takes the tree
            future.set_exception(error)
