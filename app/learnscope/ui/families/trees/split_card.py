"""Why a split won: every feature's score, the sum behind one, and its score at each threshold."""

import math
from functools import partial
from typing import NamedTuple

from learnscope.base.arrays import Floats
from learnscope.base.words import counted
from learnscope.models.trees.explanation import TreeStep
from learnscope.models.trees.model import ForestModel, TreeModel
from learnscope.models.trees.split_analysis import SplitAnalysis
from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.trees.bars import draw_bar
from learnscope.ui.families.trees.focus import TreeFocus
from learnscope.ui.families.trees.naming import MOST_DIGITS, condition
from learnscope.ui.families.trees.picking import choose_split
from learnscope.ui.families.trees.working import (
    branch_names,
    draw_profile,
    draw_sum,
    measure,
    spelling,
)
from learnscope.ui.layout import cut_bottom, cut_left, cut_right, cut_top
from learnscope.ui.views.step_card import code_button, code_width
from learnscope.ui.widgets.buttons import button
from learnscope.ui.widgets.field import number_field
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.wording import brief, fixed


class Examined(NamedTuple):
    found: SplitAnalysis
    rows: object
    """The training rows that it was made on."""
    member: int
    drawn: tuple[int, ...]
    """In a forest: which tree it is, and the features that the node chose among."""
    profiles: dict[int, tuple[Floats, Floats]]
    """Thresholds and their gains, for the feature that the card opens on."""


def examination_of(context: Context, side: Side) -> Examined | None:
    """Of the node in focus, or of the one before it until this one is ready."""
    focus = context.state(TreeFocus)
    model = side.model
    tree = focus.tree_of(side)
    node = focus.node_of(side)
    if tree is None or side.training_rows is None:
        return None
    member = focus.member_of(model) if isinstance(model, ForestModel) else 0

    def examine() -> Examined:
        found = SplitAnalysis(tree, node)
        _ = found.candidates, found.best, found.made  # now, in the thread that can afford the wait
        drawn = model.drawn_features(member, node) if isinstance(model, ForestModel) else ()
        first = int(tree.feature[node]) if tree.feature[node] >= 0 else found.best
        profiles = {}
        if first is not None and side.start.prepared.dataset.columns[first].categories is None:
            profiles[first] = found.profile(first)
        return Examined(found, side.training_rows, member, drawn, profiles)

    latest = context.background.latest(
        "examination", (side.version, side.points, member, node), examine
    )
    return latest if latest and latest.rows is side.training_rows else None


def draw_split_card(gui: Gui, context: Context, area: Rect, side: Side) -> None:
    canvas = gui.canvas
    focus = context.state(TreeFocus)
    title = cut_top(area, 22, 4)
    code_button(gui, context, cut_right(title, code_width(canvas)).move(8, 0), side)
    if not (examined := examination_of(context, side)):
        return
    # All of the card is of the examined node, so its sum adds up even if it is a moment old.
    found = examined.found
    step = side.explanation
    tree = found.tree
    node = found.node
    spell = spelling(side, focus.all_digits)
    choosing = focus.is_choosing(side)
    is_split = tree.feature[node] >= 0
    pruned = isinstance(step, TreeStep) and step.action == "prune" and step.node == node
    if choosing:
        name = "Your split"
    elif is_split:
        name = "This split"
    elif pruned:
        name = "Pruned here"
    else:
        name = "If it were split"
    cut_left(title, canvas.text(name, title.x, title.centery, 14, bold=True), 10)
    toggle = partial(setattr, focus, "all_digits", not focus.all_digits)
    button(
        gui,
        "tree:digits",
        cut_right(title, 76).move(8, 0),
        "Rounded" if focus.all_digits else "All digits",
        toggle,
        look="flat",
        tip="Numbers are rounded, unless you ask.",
    )
    leads_here = condition(side, tree, node, _digits(focus))
    facts = f"{leads_here} · {measure(side)[0]} {spell(found.impurity)}"
    canvas.text(facts, title.right, title.centery, 13, theme.MUTED, align="right", room=title.w)

    if choosing:
        _draw_choices(gui, context, area, side, found)
        return
    if isinstance(step, TreeStep) and pruned:
        before, after = (brief(errors or 0) for errors in (step.errors_before, step.errors_after))
        what = "validation rows wrong" if side.classes else "squared error on validation rows"
        text = f"The whole tree: {after} {what}, against {before} before."
        canvas.text(text, area.x, cut_top(area, 20, 2).centery, 13, theme.ACCENT, room=area.w)
    _draw_scores(gui, context, area, side, examined)


def _digits(focus: TreeFocus) -> int:
    """Of a threshold, at least."""
    return MOST_DIGITS if focus.all_digits else 6


def _draw_choices(gui: Gui, context: Context, area: Rect, side: Side, found: SplitAnalysis) -> None:
    canvas = gui.canvas
    columns = side.start.prepared.dataset.columns
    canvas.text(
        "Look at the rows. Which feature would sort them best?",
        area.x,
        cut_top(area, 20, 4).centery,
        13,
        theme.MUTED,
    )

    def split(feature: int, threshold: float | None = None) -> None:
        context.player.send(lambda session: choose_split(session, feature, threshold))

    able = [candidate for candidate in found.candidates if not math.isnan(candidate.score)]
    height = min(max(area.h / max(len(able), 1) - 4, 20), 28)
    with scrolling(gui, "choices", area) as content:
        for candidate in able:
            line = cut_top(content, height, 4)
            column = columns[candidate.feature]
            if line.colliderect(area.inflate(0, 80)):
                button(
                    gui,
                    f"split:{column.name}",
                    cut_left(line, 190, 12),
                    column.name,
                    partial(split, candidate.feature),
                )
                if column.categories is None:
                    canvas.text(
                        "or type a threshold:", cut_left(line, 124).x, line.centery, 12, theme.MUTED
                    )
                    number_field(
                        gui,
                        f"threshold:{column.name}",
                        cut_left(line, 70),
                        "",
                        partial(split, candidate.feature),
                    )


def _profile(context: Context, examined: Examined, feature: int) -> tuple[Floats, Floats] | None:
    """Of this very node and feature, or else nothing yet."""
    if feature in examined.profiles:
        return examined.profiles[feature]
    found = examined.found
    wanted = (found, feature)
    latest = context.background.latest("profile", wanted, lambda: (wanted, found.profile(feature)))
    return latest[1] if latest and latest[0] == wanted else None


def _draw_scores(gui: Gui, context: Context, area: Rect, side: Side, examined: Examined) -> None:
    found = examined.found
    drawn = examined.drawn
    tree = found.tree
    node = found.node
    canvas = gui.canvas
    focus = context.state(TreeFocus)
    columns = side.start.prepared.dataset.columns
    able = sorted(
        (c for c in found.candidates if not math.isnan(c.score)),
        key=lambda c: (c.feature != found.best, -c.score),
    )
    if not able or found.best is None or found.impurity == 0:
        reason = "Its rows all agree" if found.impurity == 0 else "No feature can separate its rows"
        canvas.text(f"{reason}, so it is a leaf.", area.x, area.y + 14, 13, theme.MUTED)
        return
    used = int(tree.feature[node])
    if drawn:
        able = [candidate for candidate in able if candidate.feature in drawn] or able
        features = counted(len(columns), "feature")
        text = f"Tree {examined.member + 1} drew {len(drawn)} of {features} here: "
        text += ", ".join(columns[at].name for at in drawn[:30])
        canvas.text(text, area.x, cut_top(area, 20, 2).centery, 13, theme.ACCENT, room=area.w)
    shown = next(
        (c for c in able if c.feature == (used if focus.feature is None else focus.feature)),
        able[0],
    )
    if focus.picking and used >= 0 and isinstance(side.model, TreeModel):
        line = cut_top(area, 26, 2)
        if side.model.next_node is not None:
            button(
                gui,
                "tree:next",
                cut_right(line, 110, 8),
                "Pick the next",
                partial(focus.select, None),
                look="primary",
            )
        mine = f"{columns[used].name} {fixed(tree.gain[node], 3)}"
        verdict = f"You: {mine} · ID3: {columns[able[0].feature].name} {fixed(able[0].gain, 3)}"
        step = side.explanation
        if not (isinstance(step, TreeStep) and step.chosen_by_user and step.node == node):
            verdict = f"Split on {mine}"
        canvas.text(verdict, line.x, line.centery, 13, theme.ACCENT, bold=True, room=line.w)

    worked = found.made if found.made and shown.feature == used else shown
    draw_sum(
        canvas,
        cut_bottom(area, 44, 6),
        side,
        found.impurity,
        worked,
        branch_names(tree, worked, _digits(focus)),
        spelling(side, focus.all_digits),
    )
    if columns[shown.feature].categories is None:
        profile = _profile(context, examined, shown.feature)
        rect = cut_right(area, 0.46 * area.w, 22)
        if profile and len(profile[0]):
            thresholds, gains = profile
            draw_profile(canvas, rect, columns[shown.feature], thresholds, gains, shown)
    with scrolling(gui, "scores", area) as content:
        for candidate in able:
            line = cut_top(content, min(max(area.h / len(able), 15), 30))
            name = columns[candidate.feature].name
            if line.colliderect(area.inflate(0, 60)):
                gui.add(
                    Control(
                        f"score:{name}",
                        line.copy(),
                        partial(setattr, focus, "feature", candidate.feature),
                    )
                )
                number = spelling(side, focus.all_digits)(candidate.score)
                draw_bar(
                    canvas,
                    line,
                    name,
                    candidate.score / (able[0].score or 1),
                    number,
                    theme.ACCENT if candidate is shown else None,
                )
