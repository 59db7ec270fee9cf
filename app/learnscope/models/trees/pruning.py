"""Reduced-error pruning: undo each split that does not help on held-out rows, lowest first."""

import numpy as np

from learnscope.base.arrays import Floats, Targets
from learnscope.data.source import Rows
from learnscope.models.trees.nodes import LEAF
from learnscope.models.trees.structure import Tree

NO_CUTS = np.zeros((0, 3))


def _errors(tree: Tree, nodes: Targets, labels: Targets) -> Floats:
    """1 for each wrong class, or the squared error of a measurement."""
    misses = tree.nodes["value"][nodes] - labels
    return np.asarray(misses != 0 if tree.examples.classes else misses**2, np.float64)


def plan_cuts(tree: Tree, validation: Rows) -> Floats:
    """A row for each node to prune, in order: the node, and the tree's errors before and after."""
    at = tree.leaf_of(validation.inputs, validation.chosen)
    labels = validation.labels[validation.chosen]
    as_it_is = np.bincount(at, _errors(tree, at, labels), len(tree))
    as_a_leaf = np.zeros(len(tree))
    while len(at):  # every row climbs to the root, and is judged at each node on the way
        np.add.at(as_a_leaf, at, _errors(tree, at, labels))
        at, labels = tree.parent[at[at > 0]], labels[at > 0]

    cuts = []
    total = as_it_is.sum()
    for node in np.flatnonzero(tree.feature != LEAF)[::-1]:  # children before their parents
        children = tree.children(node)
        as_it_is[node] += as_it_is[children.start : children.stop].sum()
        saved = as_it_is[node] - as_a_leaf[node]
        if saved >= 0:  # of two trees that do equally well, keep the smaller
            cuts.append((node, total, total - saved))
            as_it_is[node] = as_a_leaf[node]
            total = total - saved
    return np.array(cuts, np.float64).reshape(-1, 3)
