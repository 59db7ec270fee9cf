"""Reduced-error pruning: undo each split that does not help on held-out rows.

for each split, children before their parents:
    if a leaf in its place would make no more errors on the validation rows: make it a leaf
"""

import numpy as np

from learnscope.base.arrays import Floats, Ids, Targets
from learnscope.data.source import Rows
from learnscope.models.trees.nodes import LEAF
from learnscope.models.trees.structure import Tree

NO_CUTS = np.zeros((0, 3))


def plan_cuts(tree: Tree, validation: Rows) -> Floats:
    """A row for each node to prune, in order: the node, and the tree's errors before and after."""
    leaves = tree.leaf_of(validation.inputs, validation.chosen)
    labels = validation.labels[validation.chosen]
    subtree_errors = np.bincount(leaves, weights=errors(tree, leaves, labels), minlength=len(tree))
    leaf_errors = errors_as_leaves(tree, leaves, labels)
    total = subtree_errors.sum()

    cuts = []
    for node in reversed(np.flatnonzero(tree.feature != LEAF)):  # children before their parents
        children = tree.children(node)
        subtree_errors[node] += subtree_errors[children.start : children.stop].sum()
        saved = subtree_errors[node] - leaf_errors[node]
        if saved >= 0:  # of two trees that do equally well, keep the smaller
            cuts.append((node, total, total - saved))
            subtree_errors[node] = leaf_errors[node]
            total -= saved
    return np.array(cuts, np.float64).reshape(-1, 3)


def errors_as_leaves(tree: Tree, nodes: Ids, labels: Targets) -> Floats:
    """The errors that each node would make as a leaf. Each row climbs from its leaf to the root."""
    totals = np.zeros(len(tree))
    while len(nodes):
        np.add.at(totals, nodes, errors(tree, nodes, labels))
        below_root = nodes > 0
        nodes = tree.parent[nodes[below_root]]
        labels = labels[below_root]
    return totals


def errors(tree: Tree, nodes: Ids, labels: Targets) -> Floats:
    """For rows that these nodes answer: 1 for a wrong class, or a measurement's squared error."""
    answers = tree.nodes["value"][nodes]
    if tree.examples.classes:
        return np.asarray(answers != labels, np.float64)
    return np.asarray((answers - labels) ** 2)
