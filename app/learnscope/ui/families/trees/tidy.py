"""Where nodes of different widths go across the page, so that none touch and no branches cross."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from learnscope.ui.families.trees.folding import Branches

Widths = Mapping[int, float]
"""Of each node, with the gap that it keeps from its neighbours."""
Places = dict[int, float]
"""The middle of each node."""


class _Outline(NamedTuple):
    """How far a subtree reaches to each side, on each of its levels."""

    lefts: list[float]
    rights: list[float]

    def moved(self, distance: float) -> "_Outline":
        return _Outline([x + distance for x in self.lefts], [x + distance for x in self.rights])


def levels_of(branches: Branches) -> list[list[int]]:
    levels = [[0]]
    while below := [child for node in levels[-1] for child in branches[node]]:
        levels.append(below)
    return levels


def tidy(branches: Branches, widths: Widths) -> Places:
    """Subtrees are pushed together until their outlines meet, under the middle of their parent."""
    outlines: dict[int, _Outline] = {}
    from_parent: Places = {}
    for node in reversed(branches):
        children = branches[node]
        below, places = _side_by_side([outlines.pop(child) for child in children])
        middle = (places[0] + places[-1]) / 2 if children else 0
        for child, place in zip(children, places, strict=True):
            from_parent[child] = place - middle
        below = below.moved(-middle)
        half = widths[node] / 2
        outlines[node] = _Outline([-half, *below.lefts], [half, *below.rights])
    across = {0: 0.0}
    for node, children in branches.items():
        for child in children:
            across[child] = across[node] + from_parent[child]
    return across


def _side_by_side(outlines: list[_Outline]) -> tuple[_Outline, list[float]]:
    """The outline of them all, and where each one went."""
    joint = _Outline([], [])
    places = []
    for outline in outlines:
        facing = zip(joint.rights, outline.lefts, strict=False)
        place = max((right - left for right, left in facing), default=0)
        lefts, rights = outline.moved(place)
        joint = _Outline(
            joint.lefts + lefts[len(joint.lefts) :], rights + joint.rights[len(rights) :]
        )
        places.append(place)
    return joint, places


def reach(across: Places, widths: Widths) -> tuple[float, float]:
    """The left and right edges of the whole tree."""
    left = min(x - widths[node] / 2 for node, x in across.items())
    right = max(x + widths[node] / 2 for node, x in across.items())
    return left, right


def squeezed(across: Places, levels: list[list[int]], widths: Widths, room: float) -> Places:
    """Narrowed to `room`, which must hold each level. Parents may leave their children's middle."""
    left, right = reach(across, widths)
    narrow = {}
    for level in levels:
        wanted = [(across[node] - left) * room / (right - left) for node in level]
        sizes = [widths[node] for node in level]
        # Making room from one end crowds the nodes towards the other, so take the mean of both.
        from_left = _spaced(wanted, sizes, room)
        from_right = _spaced([room - x for x in reversed(wanted)], sizes[::-1], room)
        for node, one, other in zip(level, from_left, reversed(from_right), strict=True):
            narrow[node] = (one + room - other) / 2
    return narrow


def _spaced(wanted: list[float], sizes: list[float], room: float) -> list[float]:
    """Each as near to its wanted place as those before it allow, leaving room for those after."""
    places = []
    edge = 0.0
    to_come = sum(sizes)
    for x, size in zip(wanted, sizes, strict=True):
        left = min(max(x - size / 2, edge), room - to_come)
        places.append(left + size / 2)
        edge = left + size
        to_come -= size
    return places


def gather(
    across: Places, level: list[int], widths: Widths, kin: set[int], centre: float, distance: float
) -> None:
    """Draw the `kin` on one level to within a distance of `centre`, as far as the others allow."""
    furthest = max((abs(across[node] - centre) for node in level if node in kin), default=0)
    if furthest <= distance:
        return

    for outwards, nodes in ((1, level), (-1, level[::-1])):
        edge = -math.inf  # of the node before, measured outwards from the centre
        for node in nodes:
            away = (across[node] - centre) * outwards
            if node in kin and away > 0:
                away = max(away * distance / furthest, edge + widths[node] / 2)
                across[node] = centre + away * outwards
            edge = away + widths[node] / 2
