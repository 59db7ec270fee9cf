"""Which cards the Networks scene shows, and where. The one that matters now gets the most room."""

from typing import NamedTuple

from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import columns, cut_bottom, cut_right
from learnscope.ui.theme import GAP
from learnscope.ui.widgets.stage import Stage

Cards = dict[str, Rect]
"""By the name of the view."""

SIDE_WIDTH = 336
"""The least that a plot or the step card needs."""
NARROW = 700
"""Below this width there is no room for a card beside the subject."""
TWO_CHARTS = 520
"""From this width, two charts go side by side."""
TALL = 600
"""From this height a column holds two pictures."""


class Showing(NamedTuple):
    page: str
    step_card: bool
    two_runs: bool
    slice_of_table: bool
    """Its plot needs more height, for the menus that choose its axes."""


def arrange(area: Rect, stage: Stage, showing: Showing) -> Cards:
    page = showing.page
    if showing.step_card:
        return _with_step_card(area, stage)
    if stage.subject in ("curves", "gradients"):
        return _around_a_chart(area, stage.subject, page)
    if stage.subject == "decision":
        if showing.two_runs or stage.projector:
            return {"decision": area}
        return _around_the_decision(area)
    if page == "plot":  # both sides' maps
        return {"main": area} if stage.picture_first else _two_plots_and_charts(area)
    if page == "hidden space" or (stage.picture_first and area.w < NARROW):
        return {"main": area}  # the hidden space has a decision map of its own
    if page == "network" and not stage.in_lesson:
        return _diagram_and_decision(area, stage, showing)
    right = cut_right(area, max(0.33 * area.w, SIDE_WIDTH), GAP)
    curves = cut_bottom(right, max(0.28 * right.h, right.h - right.w - 110), GAP)
    return {"main": area, "decision": right, "curves": curves}


def _cut_strip(area: Rect) -> Rect:
    return cut_bottom(area, max(0.24 * area.h, 128), GAP)


def _charts(strip: Rect) -> Cards:
    curves, gradients = columns(strip, 2, GAP)
    return {"curves": curves, "gradients": gradients}


def _two_plots_and_charts(area: Rect) -> Cards:
    if area.w < 1.65 * area.h:
        return {"main": area, **_charts(_cut_strip(area))}
    curves = cut_right(area, 0.25 * area.w, GAP)
    gradients = cut_bottom(curves, (curves.h - GAP) / 2, GAP)
    return {"main": area, "curves": curves, "gradients": gradients}


def _cut_beside_diagram(area: Rect, stage: Stage) -> Rect:
    """The same for the decision and the step card, so that a click on a neuron moves nothing."""
    share = 0.36 if stage.in_lesson else 0.43
    return cut_right(area, max(min(share * area.w, 0.85 * area.h + 40), SIDE_WIDTH), GAP)


def _diagram_and_decision(area: Rect, stage: Stage, showing: Showing) -> Cards:
    right = _cut_beside_diagram(area, stage)
    if stage.projector:
        return {"main": area, "decision": right}
    strip = _cut_strip(area)
    if strip.w >= TWO_CHARTS:
        charts = _charts(strip)
    elif showing.slice_of_table and right.h < TALL:
        charts = {"curves": strip}
    else:
        charts = {"curves": strip, "gradients": _cut_strip(right)}
    return {"main": area, "decision": right, **charts}


def _with_step_card(area: Rect, stage: Stage) -> Cards:
    right = _cut_beside_diagram(area, stage)
    cards = {"main": area, "step": right}
    if stage.picture_first:
        if right.h >= TALL:
            cards["decision"] = _cut_strip(right)
        return cards
    strip = _cut_strip(area)
    if strip.w >= TWO_CHARTS:
        cards["decision"] = cut_right(strip, (strip.w - GAP) / 2, GAP)
    return {**cards, "curves": strip}


def _around_the_decision(area: Rect) -> Cards:
    if area.w < NARROW:
        return {"decision": area}
    decision = cut_right(area, min(0.58 * area.w, area.w - SIDE_WIDTH - GAP), GAP)
    curves = _cut_strip(area)
    return {"main": area, "decision": decision, "curves": curves}


def _around_a_chart(area: Rect, chart: str, page: str) -> Cards:
    if area.w < NARROW:
        return {chart: area}
    right = cut_right(area, max(0.42 * area.w, SIDE_WIDTH), GAP)
    # The gradients are about the layers, and the loss is about the fit.
    if chart == "gradients" or page not in ("network", "plot"):
        decision = _cut_strip(right)
        return {chart: area, "main": right, "decision": decision}
    if right.h < TALL or page == "plot":
        return {chart: area, "decision": right}
    main = cut_bottom(right, 280, GAP)
    return {chart: area, "decision": right, "main": main}
