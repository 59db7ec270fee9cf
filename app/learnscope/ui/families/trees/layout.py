"""A tree laid out: each node is as wide as its words, and none of them is too small to read."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from learnscope.base.arrays import Ids
from learnscope.base.words import counted
from learnscope.models.trees.nodes import LEAF, add_upwards
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect, enclosing
from learnscope.ui.families.trees.folding import Branches, unfolded
from learnscope.ui.families.trees.naming import Wording, tally
from learnscope.ui.families.trees.tidy import (
    Places,
    Widths,
    gather,
    levels_of,
    reach,
    squeezed,
    tidy,
)

SMALLEST_TEXT = 11
ROOMY_TEXT = 13
"""From this size, a mixed node also counts its rows of each class, if there are only two."""
LARGEST_FITTED_TEXT = 20
LARGEST_TEXT = 28

# Lengths at the smallest text. They grow with it.
LINE = 14
NODE_HEIGHT = 42
LABEL_HEIGHT = 16
PADDING = 6
GAP = 6
WIDEST_WORDS = 260
SHORTEST_BRANCH = 33
LONGEST_BRANCH = 64
MARGIN_BELOW = 16
"""For the knob under a folded node."""

NEAR_ANCESTORS = 5


class Wanted(NamedTuple):
    """What a layout depends on, beside the tree and its words."""

    room: tuple[float, float]
    text_sizes: range
    """It takes the largest of these at which the whole tree fits, or else the smallest."""
    selected: int
    watches_row: bool
    opened: dict[int, bool]


@dataclass(frozen=True)
class Node:
    label: str
    """On the branch that leads to it."""
    title: str
    notes: tuple[str, ...]
    """The lines under its title."""
    counts: Ids
    folded_away: int
    """How many nodes below it are not drawn, if it is folded."""
    box: Rect
    label_box: Rect


@dataclass(frozen=True, eq=False)
class Layout:
    wording: Wording
    branches: Branches
    nodes: dict[int, Node]
    text_size: int
    selected: int
    in_question: int
    path: set[int]
    """Of the followed row."""
    bounds: Rect

    @property
    def zoom(self) -> float:
        return self.text_size / SMALLEST_TEXT


def lay_out(canvas: Canvas, wording: Wording, wanted: Wanted) -> Layout:
    """This takes a while for a large tree, whose rows must be counted."""
    wording = replace(wording, tree=wording.tree.whole())
    tree = wording.tree
    path = [] if wording.row is None else tree.path(wording.row).nodes
    branches = unfolded(tree, [wanted.selected, *path[-1:]], wanted.opened)
    in_question = path[-1] if path and wanted.watches_row else wanted.selected
    while in_question not in branches:  # it is folded away
        in_question = int(tree.parent[in_question])

    nodes = _worded(wording, branches)
    text_size = _fitted_size(canvas, wording, branches, nodes, wanted)
    nodes = _sized(canvas, wording, nodes, text_size, wanted.room[0])
    zoom = text_size / SMALLEST_TEXT
    levels = levels_of(branches)
    across = _across(branches, _widths(nodes, zoom), in_question, wanted.room[0])
    node_height = nodes[0].box.h  # if any node is mixed, the root is, so none is taller
    spare = wanted.room[1] - _height(len(levels), node_height, zoom)
    longer = min(max(spare / max(len(levels) - 1, 1), 0), (LONGEST_BRANCH - SHORTEST_BRANCH) * zoom)
    for depth, level in enumerate(levels):
        top = depth * (node_height + SHORTEST_BRANCH * zoom + longer)
        for at in level:
            node = nodes[at]
            node.box.center = across[at], top + node.box.h / 2
            node.label_box.center = across[at], top - node.label_box.h / 2 - 2 * zoom

    left, right = reach(across, _widths(nodes, zoom))
    bottom = enclosing(node.box for node in nodes.values()).bottom + MARGIN_BELOW * zoom
    bounds = Rect(left, -2 * zoom, right - left, bottom)
    return Layout(
        wording, branches, nodes, text_size, wanted.selected, in_question, set(path), bounds
    )


def _worded(wording: Wording, branches: Branches) -> dict[int, Node]:
    tree = wording.tree
    subtree_sizes = tree.reachable().astype(np.int64).reshape(-1, 1)
    add_upwards(tree.nodes, subtree_sizes)
    nodes = {}
    for at, children in branches.items():
        is_folded = tree.feature[at] != LEAF and not children
        nodes[at] = Node(
            label=wording.branch(at),
            title=wording.title(at),
            notes=(counted(int(tree.size[at]), "row"),),
            counts=tree.counts_at(at),
            folded_away=int(subtree_sizes[at, 0]) - 1 if is_folded else 0,
            box=Rect(),
            label_box=Rect(),
        )
    for above, children in branches.items():
        for at in children:
            if left_out := int(tree.depth[at] - tree.depth[above]) - 1:
                nodes[at] = replace(nodes[at], label=f"{counted(left_out, 'level')} not shown")
    return nodes


def _sized(
    canvas: Canvas, wording: Wording, nodes: dict[int, Node], text_size: int, room: float
) -> dict[int, Node]:
    """With boxes that hold their words, but are not yet in place."""
    zoom = text_size / SMALLEST_TEXT
    # Both sides of a split must be in view at once, even if a long name is shortened for it.
    widest = min(WIDEST_WORDS, room / 2 - 2 * PADDING - GAP) * zoom
    classes = wording.side.classes
    has_tally = text_size >= ROOMY_TEXT and len(classes) == 2 and all(map(_is_short_word, classes))
    titles = canvas.names([node.title for node in nodes.values()], widest, text_size + 1, True)
    labels = canvas.names([node.label for node in nodes.values()], widest, text_size)
    sized = {}
    for (at, node), title, label in zip(nodes.items(), titles, labels, strict=True):
        notes = node.notes
        height = NODE_HEIGHT * zoom
        if has_tally and node.counts.all():
            notes = (*notes, tally(wording.side, node.counts))
            height += LINE * zoom
        words = max(canvas.measure(note, text_size) for note in notes)
        words = max(words, canvas.measure(title, text_size + 1, bold=True))
        box = Rect(0, 0, words + 2 * PADDING * zoom, height)
        label_width = canvas.measure(label, text_size) + 2 * PADDING * zoom if label else 0
        label_box = Rect(0, 0, label_width, LABEL_HEIGHT * zoom)
        sized[at] = replace(
            node, title=title, label=label, notes=notes, box=box, label_box=label_box
        )
    return sized


def _is_short_word(name: str) -> bool:
    return name[:1].isalpha() and len(name) <= 12


def _widths(nodes: dict[int, Node], zoom: float) -> Widths:
    return {at: max(node.box.w, node.label_box.w) + GAP * zoom for at, node in nodes.items()}


def _height(levels: int, node_height: float, zoom: float) -> float:
    """With the shortest branches."""
    return levels * node_height + ((levels - 1) * SHORTEST_BRANCH + MARGIN_BELOW) * zoom


def _fitted_size(
    canvas: Canvas, wording: Wording, branches: Branches, nodes: dict[int, Node], wanted: Wanted
) -> int:
    levels = len(levels_of(branches))
    width, height = wanted.room
    for size, larger in pairwise(wanted.text_sizes):
        zoom = larger / SMALLEST_TEXT
        sized = _sized(canvas, wording, nodes, larger, width)
        widths = _widths(sized, zoom)
        left, right = reach(tidy(branches, widths), widths)
        if right - left > width or _height(levels, sized[0].box.h, zoom) > height:
            return size
    return wanted.text_sizes[-1]


def _across(branches: Branches, widths: Widths, in_question: int, room: float) -> Places:
    across = tidy(branches, widths)
    levels = levels_of(branches)
    left, right = reach(across, widths)
    if right - left <= room:
        return across
    if all(sum(widths[at] for at in level) <= room for level in levels):
        return squeezed(across, levels, widths, room)

    # High in a wide tree, a node's nearest relatives would be out of sight on either side of it.
    parents = {child: at for at, children in branches.items() for child in children}
    ancestors: set[int] = set()
    at = in_question
    while at in parents and len(ancestors) < NEAR_ANCESTORS:
        at = parents[at]
        ancestors.add(at)
    children = set(branches[in_question])
    grandchildren = {at for child in children for at in branches[child]}
    centre = across[in_question]
    for level in levels:
        gather(across, level, widths, ancestors | children, centre, 0.22 * room)
        gather(across, level, widths, grandchildren, centre, 0.36 * room)
    return across
