"""Why a split won: every feature's score, and the working behind one of them."""

import math
from dataclasses import dataclass
from functools import partial

from learnscope.base.words import counted
from learnscope.models.trees.explanation import TreeStep
from learnscope.models.trees.model import TreeModel
from learnscope.models.trees.split_analysis import Candidate
from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.trees.bars import Bar, draw_bars
from learnscope.ui.families.trees.examination import Examined, examination_of, profile_of
from learnscope.ui.families.trees.focus import TreeFocus
from learnscope.ui.families.trees.naming import Wording
from learnscope.ui.families.trees.picking import draw_choices
from learnscope.ui.families.trees.working import (
    draw_branches,
    draw_profile,
    draw_sum,
    measure,
    spelling,
)
from learnscope.ui.layout import cut_right, cut_top
from learnscope.ui.views.step_card import code_button, code_width
from learnscope.ui.widgets.buttons import button
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.wording import brief, fixed

BEST_FEW = 6
BAR_HEIGHT = 18
ABOVE_CHART = 8
"""Or the chart's threshold would read as one more line of the sum."""
LOWEST_CHART = 84 + ABOVE_CHART
TWO_COLUMNS = 620
"""The width from which the branches stand beside the scores, and not below them."""


def height_for_split(side: Side) -> float:
    """Of a card that shows the scores, the sum and any chart at once. The same for every node."""
    columns = side.start.prepared.dataset.columns
    has_numbers = any(column.categories is None for column in columns)
    chart = LOWEST_CHART + 24 if has_numbers else 0
    return 160 + BAR_HEIGHT * min(len(columns), BEST_FEW + 1) + chart


def draw_split_card(gui: Gui, context: Context, area: Rect, side: Side) -> None:
    focus = context.state(TreeFocus)
    title = cut_top(area, 22, 2)
    cut_right(title, 6)
    code_button(gui, context, cut_right(title, code_width(gui.canvas)), side)
    if examined := examination_of(context, side):
        # All of the card is of the examined node, so its sum adds up even if it is a moment old.
        wording = focus.wording(side, examined.found.tree)
        _SplitCard(gui, context, focus, wording, examined).draw(title, area)
    else:
        gui.canvas.text("This split", title.x, title.centery, 14, bold=True)


@dataclass
class _SplitCard:
    gui: Gui
    context: Context
    focus: TreeFocus
    wording: Wording
    examined: Examined

    def __post_init__(self) -> None:
        self.side = self.wording.side
        self.found = self.examined.found
        self.spell = spelling(self.side, self.focus.all_digits)
        step = self.side.explanation
        self.step = step if isinstance(step, TreeStep) and step.node == self.found.node else None
        """The latest, if it was at this node."""

    def draw(self, title: Rect, area: Rect) -> None:
        if self.focus.is_choosing(self.side):
            self._draw_title(title, "Your split")
            self._draw_heading(area, self.wording.condition(self.found.node))
            draw_choices(self.gui, self.context, area, self.found)
            return
        ranked = self._ranked()
        if not ranked:
            self._draw_leaf(title, area)
            return
        split = self._explained(ranked)
        self._draw_title(title, self._name(split))
        self._draw_heading(area, self.wording.split(split.feature, split.threshold))
        self._draw_working(area, ranked, split)

    def _ranked(self) -> list[Candidate]:
        """The features that competed, best first."""
        found = self.found
        if found.best is None or found.impurity == 0:
            return []
        able = [each for each in found.candidates if not math.isnan(each.score)]
        able = [each for each in able if each.feature in self.examined.drawn] or able
        return sorted(able, key=lambda each: (each.feature != found.best, -each.score))

    def _explained(self, ranked: list[Candidate]) -> Candidate:
        """The one that was clicked, or else the one that was made, or else the best."""
        made = self.found.made
        if made and self.focus.feature in (None, made.feature):
            return made
        return next((each for each in ranked if each.feature == self.focus.feature), ranked[0])

    def _name(self, split: Candidate) -> str:
        if split is self.found.made:
            return "This split"
        if self.found.made:
            return "Not chosen"
        return "Pruned here" if self.step and self.step.action == "prune" else "If it were split"

    def _draw_title(self, line: Rect, name: str) -> None:
        focus = self.focus
        self.gui.canvas.text(name, line.x, line.centery, 14, bold=True)
        label = "Rounded" if focus.all_digits else "All digits"
        toggle = partial(setattr, focus, "all_digits", not focus.all_digits)
        tip = "Numbers are rounded, unless you ask."
        button(self.gui, "tree:digits", cut_right(line, 72), label, toggle, look="flat", tip=tip)

    def _draw_heading(self, area: Rect, heading: str) -> None:
        canvas = self.gui.canvas
        rows = counted(int(self.found.tree.size[self.found.node]), "row")
        name, symbol = measure(self.side)
        if self.side.classes:
            name += f" {symbol}"
        facts = f"{rows} · {name} = {self.spell(self.found.impurity)}"
        if canvas.measure(heading, 14, bold=True) + canvas.measure(facts, 12) + 12 <= area.w:
            line = cut_top(area, 20, 4)
            canvas.text(heading, line.x, line.centery, 14, theme.ACCENT, bold=True)
            canvas.text(facts, line.right, line.centery, 12, theme.MUTED, align="right")
        else:
            canvas.prose(area, heading, 14, theme.ACCENT, bold=True)
            canvas.prose(area, facts, 12, theme.MUTED, gap=3)

    def _draw_leaf(self, title: Rect, area: Rect) -> None:
        self._draw_title(title, "This leaf")
        self._draw_heading(area, self.wording.condition(self.found.node))
        is_pure = self.found.impurity == 0
        reason = "Its rows all agree" if is_pure else "No feature can separate its rows"
        self.gui.canvas.prose(area, f"{reason}, so it is a leaf.", 13, theme.MUTED)

    def _draw_working(self, area: Rect, ranked: list[Candidate], split: Candidate) -> None:
        gui = self.gui
        canvas = gui.canvas
        is_wide = area.w >= TWO_COLUMNS
        is_roomy = is_wide or area.h > 460
        size = 14 if is_wide else 13 if is_roomy else 12
        bar_height: float = 24 if is_roomy else BAR_HEIGHT
        if is_wide and math.isnan(split.threshold):  # there is no chart to leave room for
            bar_height = min(max(0.6 * area.h / len(ranked), 24), 48)
        if is_wide:
            with scrolling(gui, "branches", cut_right(area, 0.42 * area.w, 32)) as content:
                draw_branches(canvas, content, self.wording, self.found, split, size - 1)
        with scrolling(gui, "scores", area) as content:
            top = content.y
            self._draw_remarks(content, ranked[0])
            self._draw_scores(content, ranked, split, bar_height)
            canvas.rule(content.x, cut_top(content, 9).centery, content.w)
            draw_sum(canvas, content, self.wording, self.found.impurity, split, size)
            left_over = area.h - (content.y - top)
            chart_height = left_over if is_wide else min(left_over, 170)
            if left_over < LOWEST_CHART:  # it must be scrolled to anyway
                chart_height = 140
            self._draw_chart(content, chart_height, split)
            if not is_wide:
                canvas.rule(content.x, cut_top(content, 17).centery, content.w)
                draw_branches(canvas, content, self.wording, self.found, split, size)

    def _draw_remarks(self, area: Rect, best: Candidate) -> None:
        """What there is to know of how this node came by its split."""
        canvas = self.gui.canvas
        step = self.step
        made = self.found.made
        if step and step.action == "prune":
            what = "validation rows wrong" if self.side.classes else "squared validation error"
            before = brief(step.errors_before or 0)
            after = brief(step.errors_after or 0)
            words = f"The whole tree: {after} {what}, against {before} before."
            canvas.prose(area, words, 12, theme.ACCENT, gap=3)
        if drawn := self.examined.drawn:
            features = counted(len(self.wording.tree.examples.columns), "feature")
            words = f"Tree {self.examined.member + 1} drew {len(drawn)} of {features} here."
            competed = {each.feature for each in self._ranked()}
            if unable := [self.wording.feature(at) for at in drawn if at not in competed]:
                words += f" These could not split it: {', '.join(unable[:BEST_FEW])}"
                words += " and others." if len(unable) > BEST_FEW else "."
            canvas.prose(area, words, 12, theme.MUTED, gap=3)
        model = self.side.model
        if not (self.focus.picking and made and isinstance(model, TreeModel)):
            return
        if step and step.chosen_by_user:
            mine = f"{self.wording.feature(made.feature)} {fixed(made.gain, 3)}"
            id3s = f"{self.wording.feature(best.feature)} {fixed(best.gain, 3)}"
            canvas.prose(area, f"You: {mine} · ID3: {id3s}", 12, theme.INK, gap=4, bold=True)
        if model.next_node is not None:
            pick = partial(self.focus.select, None)
            line = cut_top(area, 26, 6)
            button(self.gui, "tree:next", line, "Pick the next", pick, look="primary")

    def _draw_scores(
        self, area: Rect, ranked: list[Candidate], split: Candidate, height: float
    ) -> None:
        focus = self.focus
        has_more = len(ranked) > BEST_FEW + 1
        best_score = ranked[0].score or 1
        bars = [
            Bar(
                self.wording.feature(each.feature),
                each.score / best_score,
                self.spell(each.score),
                theme.ACCENT if each.feature == split.feature else None,
                partial(setattr, focus, "feature", each.feature),
            )
            for rank, each in enumerate(ranked)
            if rank < BEST_FEW
            or each.feature == split.feature
            or focus.all_features
            or not has_more
        ]
        draw_bars(self.gui, "score", area, bars, height)
        if has_more:
            label = "The best few only" if focus.all_features else f"All {len(ranked):,} features"
            toggle = partial(setattr, focus, "all_features", not focus.all_features)
            button(self.gui, "tree:features", cut_top(area, 20), label, toggle, look="flat")

    def _draw_chart(self, area: Rect, height: float, split: Candidate) -> None:
        if math.isnan(split.threshold):  # a category has no thresholds to choose among
            return
        rect = cut_top(area, height)
        cut_top(rect, ABOVE_CHART)
        profile = profile_of(self.context, self.examined, split.feature)
        if profile and len(profile[0]):
            draw_profile(self.gui.canvas, rect, self.wording, *profile, split)
