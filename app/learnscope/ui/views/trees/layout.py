"""Which nodes of a tree are in view, and where: leaves side by side, parents above their middle."""

from typing import NamedTuple

from learnscope.models.trees.records import Tree

MOST_NODES, MOST_BRANCHES = 90, 24


class Placed(NamedTuple):
    left: int
    span: int
    """In leaves."""
    depth: int
    folded: bool


def lay_out(tree: Tree, keep: set[int], flipped: set[int]) -> dict[int, Placed]:
    """Breadth first until there are enough, so a big tree starts folded. `keep` is always shown."""
    order, shown, spent = [0], dict[int, list[int]](), 1
    for node in order:
        every = tree.children(node)
        some = sorted({*every[:MOST_BRANCHES], *(child for child in keep if child in every)})
        fits = spent + len(some) <= MOST_NODES
        spent += len(some)
        wanted = fits or (node not in flipped and not keep.isdisjoint(some))
        shown[node] = some if wanted != (node in flipped) else []
        order += shown[node]

    spans: dict[int, int] = {}
    for node in reversed(order):
        spans[node] = sum(spans[child] for child in shown[node]) or 1
    lefts = {0: 0}
    for node in order:
        left = lefts[node]
        for child in shown[node]:
            lefts[child], left = left, left + spans[child]
    return {
        node: Placed(
            lefts[node],
            spans[node],
            int(tree.depth[node]),
            tree.feature[node] >= 0 and not shown[node],
        )
        for node in order
    }
