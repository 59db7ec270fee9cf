"""Which nodes of a tree are drawn. A big tree starts folded, but for the ways that matter."""

from collections.abc import Mapping
from itertools import combinations, pairwise

from learnscope.base.arrays import Ids
from learnscope.models.trees.structure import Tree

MOST_NODES = 120
MOST_LEVELS = 60
"""A longer way down than this would take too long to pan along, so its middle is left out."""
LEVELS_AT_EACH_END = 5

Branches = dict[int, list[int]]
"""For each node that is drawn, those that hang from it. It runs level by level, left to right."""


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


def unfolded(tree: Tree, ends: list[int], opened: Mapping[int, bool]) -> Branches:
    """Breadth first until there are enough. The ways down to `ends` are open, and so are they.

    `opened` has the last word: it holds the nodes that the user has unfolded, or folded.
    """
    lineages = [tree.lineage(end) for end in ends]
    on_the_way = set(ends)
    in_place_of: dict[int, int] = {}  # the first node of a stretch that is left out: the next shown
    for lineage, stops in zip(lineages, _stops(lineages), strict=True):
        on_the_way.update(stops)
        for stop, following in pairwise(stops):
            in_place_of[int(lineage[tree.depth[stop] + 1])] = following

    order = [0]
    branches: Branches = {}
    spent = 1
    for node in order:
        children = tree.children(node)
        spent += len(children)
        is_open = opened.get(node, spent <= MOST_NODES or node in on_the_way)
        branches[node] = [in_place_of.get(child, child) for child in children] if is_open else []
        order += branches[node]
    return branches
