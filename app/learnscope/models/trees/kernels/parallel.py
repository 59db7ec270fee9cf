"""Growing a forest's trees on several threads, for as long as there is memory for them."""

from concurrent.futures import Future
from threading import Thread

from learnscope.base.arrays import Bytes
from learnscope.base.memory import free_bytes
from learnscope.base.threads import HAS_THREADS, thread_count
from learnscope.models.trees.bagging import grow_tree
from learnscope.models.trees.examples import Examples
from learnscope.models.trees.kernels.grower import bytes_to_grow
from learnscope.models.trees.storage.compact import store

SPARE_BYTES = 128 * 2**20
"""What a forest leaves free for the rest of the program."""
THREAD_BYTES = 72 * 2**20
"""The addresses that a thread reserves for its stack and heap, which a cap on memory may count."""
SMALL_CHANGE = 8 * 2**20
"""Measuring the free memory takes longer than growing a tiny tree, so it waits for this much."""
WORTH_A_THREAD = 2000
"""Below this many rows × features per node, a thread costs more than it saves."""


class ParallelGrower:
    """Grows trees a little ahead of need. A tree depends only on the seed and its number."""

    def __init__(self, examples: Examples, trees: int, features_per_node: int, seed: int) -> None:
        self._examples = examples
        self._trees = trees
        self._features_per_node = features_per_node
        self._seed = seed
        self._growing: dict[int, Future[Bytes]] = {}
        self._unmeasured = 0
        """How many bytes its trees have taken since it last looked at the free memory."""
        self._tree_bytes = bytes_to_grow(examples, features_per_node)

    def take(self, index: int) -> Bytes:
        """This tree, in its compact form. Raises MemoryError if there is no room for it."""
        if HAS_THREADS and len(self._examples) * self._features_per_node >= WORTH_A_THREAD:
            stored = self._take_from_thread(index)
        elif self._has_room():
            stored = self._grow(index)
        else:
            raise MemoryError
        self._unmeasured += stored.nbytes
        return stored

    def bytes_needed(self) -> int:
        """For another tree beside those that are growing, and then to score, show and save them."""
        others = len(self._growing) * (self._tree_bytes + THREAD_BYTES)
        # A row's votes, and the arrays that come and go while they are counted.
        votes = len(self._examples.rows.inputs) * (2 * self._examples.classes + 64)
        return self._tree_bytes + others + votes + SPARE_BYTES

    def _has_room(self) -> bool:
        if self._unmeasured + self._tree_bytes < SMALL_CHANGE:
            return True
        if free_bytes() < self.bytes_needed():
            return False
        self._unmeasured = 0
        return True

    def _take_from_thread(self, index: int) -> Bytes:
        _ = self._examples.table  # made once, before the threads all want it
        # More than the cores, so that none idles while this thread waits for a slow tree.
        together = thread_count() + 2 if thread_count() > 1 else 1
        for ahead in range(index, min(index + together, self._trees)):
            if ahead not in self._growing and not self._start(ahead):
                break
        if index not in self._growing:
            raise MemoryError
        return self._growing.pop(index).result()

    def _start(self, index: int) -> bool:
        if not self._has_room():
            return False
        future: Future[Bytes] = Future()
        try:
            # Unlike an executor's threads, a daemon does not hold up the program's exit.
            Thread(target=self._grow_into, args=(future, index), daemon=True).start()
        except RuntimeError:  # there is no room for the thread's stack
            return False
        self._growing[index] = future
        return True

    def _grow_into(self, future: Future[Bytes], index: int) -> None:
        try:
            future.set_result(self._grow(index))
        except Exception as error:  # raised again in the thread that takes the tree
            future.set_exception(error)

    def _grow(self, index: int) -> Bytes:
        return store(grow_tree(self._examples, self._features_per_node, self._seed, index))
