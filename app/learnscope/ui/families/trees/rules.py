"""A tree as if/then rules."""

from collections.abc import Iterator
from itertools import chain, islice

from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.export_request import order_of
from learnscope.ui.families.trees.focus import TreeFocus
from learnscope.ui.layout import cut_right, cut_top
from learnscope.ui.widgets.buttons import button
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side

MOST_RULES = 60


def draw_rules(gui: Gui, context: Context, area: Rect, side: Side) -> None:
    canvas = gui.canvas
    focus = context.state(TreeFocus)
    tree = focus.tree_of(side)
    if tree is None:
        return
    line = cut_top(area, 28, 6)

    def export() -> None:
        order_of(gui).kind = "rules"
        context.commands.open_dialog("write")

    button(gui, "rules:export", cut_right(line, 90, 8), "Export…", export)

    wording = focus.wording(side, tree)

    def first_rules() -> list[str]:
        return list(islice(wording.rules(), MOST_RULES + 1))

    key = (side.version, focus.member, focus.row_as_text, focus.all_digits)
    rules = context.background.latest("rules", key, first_rules) or []
    caption = (
        f"The first {MOST_RULES} rules; an export has them all."
        if len(rules) > MOST_RULES
        else "One rule for each leaf."
    )
    if whose := focus.whose_rules(side):
        caption = f"{whose} {caption}"
    bottom = canvas.paragraph(caption, line.x, line.y + 5, line.w, 12, theme.MUTED)
    cut_top(area, max(bottom + 6 - area.y, 0))
    size = 15 if area.w > 900 else 13
    with scrolling(gui, "rules", area) as content:
        for rule in rules[:MOST_RULES]:
            block = cut_top(content, canvas.paragraph_height(rule, content.w, size), 8)
            if block.colliderect(area):
                canvas.paragraph(rule, block.x, block.y, block.w, size)


def rules_in_view(context: Context) -> Iterator[str] | None:
    """For an export. Those of a forest's tree say which tree they are."""
    side = context.frame.side
    focus = context.state(TreeFocus)
    tree = focus.tree_of(side)
    if tree is None:
        return None
    dataset = side.start.prepared.dataset
    rules = tree.rules(dataset.columns, dataset.classes, dataset.label)
    whose = focus.whose_rules(side)
    return chain([whose], rules) if whose else rules
