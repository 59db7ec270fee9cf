"""Which nodes of a tree are in view, and where: leaves side by side, parents above their middle."""

from itertools import combinations, pairwise
from typing import NamedTuple

from learnscope.base.arrays import Ids
from learnscope.models.trees.structure import Tree

MOST_NODES = 90
MOST_BRANCHES = 24
MOST_LEVELS = 32
"""A longer way down than this would be too fine to see, so its middle is left out."""
LEVELS_AT_EACH_END = 5


class Placed(NamedTuple):
    left: int
    span: int
    """In leaves."""
    level: int
    folded: bool
    above: int | None
    """The node that it hangs from: its parent, unless the levels between are left out."""


def _stops(lineages: list[Ids]) -> list[list[int]]:
    """The nodes to show of each way down from the root. Where two ways part, that is shown too."""
    depths: set[int] = set()
    for lineage in lineages:
        if len(lineage) <= MOST_LEVELS:
            depths.update(range(len(lineage)))
        depths.update(range(LEVELS_AT_EACH_END))
        depths.update(range(max(len(lineage) - LEVELS_AT_EACH_END, 0), len(lineage)))
    for one, other in combinations(lineages, 2):
        both = min(len(one), len(other))
        shared = int((one[:both] == other[:both]).sum())
        depths.update((shared - 1, shared))
    return [[int(way[at]) for at in sorted(depths) if at < len(way)] for way in lineages]


def lay_out(tree: Tree, ends: list[int], keep: set[int], flipped: set[int]) -> dict[int, Placed]:
    """Breadth first until there are enough, so a big tree starts folded.

    The ways down to `ends` are always shown, and so are the children in `keep`.
    """
    lineages = [tree.lineage(end) for end in ends]
    in_place_of: dict[int, int] = {}  # the first node of a stretch that is left out: the next shown
    for lineage, stops in zip(lineages, _stops(lineages), strict=True):
        for stop, following in pairwise(stops):
            in_place_of[int(lineage[tree.depth[stop] + 1])] = following
    keep = keep | in_place_of.keys()

    order = [0]
    shown = dict[int, list[int]]()
    spent = 1
    for node in order:
        every = tree.children(node)
        some = sorted({*every[:MOST_BRANCHES], *(child for child in keep if child in every)})
        fits = spent + len(some) <= MOST_NODES
        spent += len(some)
        wanted = fits or (node not in flipped and not keep.isdisjoint(some))
        shown[node] = []
        if wanted != (node in flipped):
            shown[node] = [in_place_of.get(child, child) for child in some]
        order += shown[node]

    spans: dict[int, int] = {}
    for node in reversed(order):
        spans[node] = sum(spans[child] for child in shown[node]) or 1

    def place(node: int, left: int, level: int, above: int | None) -> Placed:
        return Placed(left, spans[node], level, tree.feature[node] >= 0 and not shown[node], above)

    placed = {0: place(0, 0, 0, None)}
    for node in order:
        left = placed[node].left
        for child in shown[node]:
            placed[child] = place(child, left, placed[node].level + 1, node)
            left += spans[child]
    return placed
