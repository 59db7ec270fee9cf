"""Choosing what to export."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from learnscope.ui import theme
from learnscope.ui.dialogs.panel import panel
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.export_request import order_of
from learnscope.ui.exporting import rules_of
from learnscope.ui.layout import cut_bottom, cut_left, cut_right, cut_top
from learnscope.ui.widgets.buttons import button, segmented
from learnscope.ui.widgets.dropdown import dropdown
from learnscope.ui.widgets.field import number_field, text_field
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.app_state import AppState
from learnscope.workbench.documents.export_options import EXPORTS, parse_size
from learnscope.workbench.playback.frame import Frame

_GOOD_FOR = {
    ".png": "Pixels, exactly as on screen.",
    ".svg": "Sharp at any size, with text that can be edited.",
    ".gif": "Loops by itself in a web page.",
    ".mp4": "A video, for slides. Smaller, and in full colour.",
}


def draw_export(gui: Gui, app: AppState, frame: Frame) -> None:
    canvas = gui.canvas
    order = order_of(gui)
    views = [n for n in gui.cards if n not in ("controls", "timeline")]
    area = panel(gui, "Export", 600, 368, app.commands.close_dialog)
    has_rules = rules_of(app.context(frame)) is not None
    unoffered = ["predictions"]
    if not has_rules:
        unoffered.append("rules")
    if not app.files.writes_animations:
        unoffered.append("animation")
    kinds = {kind: each.title for kind, each in EXPORTS.items() if kind not in unoffered}
    order.kind = order.kind if order.kind in kinds else "picture"
    order.view = order.view if order.view in views else None
    segmented(
        gui, "export:kind", cut_top(area, 32, 8), kinds, order.kind, partial(setattr, order, "kind")
    )
    product = EXPORTS[order.kind]
    about = product.about
    if frame.comparing and order.suffix == ".csv":
        about += f" Of side {'AB'[frame.selected]}."
    canvas.text(about, area.x, cut_top(area, 24, 6).centery, 13, theme.MUTED, room=area.w)

    def line(label: str) -> Rect:
        rect = cut_top(area, theme.ROW, 8)
        canvas.text(label, cut_left(rect, 90).x, rect.centery)
        return rect

    def amend(**changes: object) -> None:
        amended = replace(order, **changes)  # type: ignore[arg-type]
        amended.options(False).check_for(amended.suffix)  # either of which may refuse
        vars(order).update(changes)

    if len(product.suffixes) > 1:
        rect = line("Format")
        segmented(
            gui,
            "export:format",
            cut_left(rect, 140, 12),
            {suffix: suffix[1:].upper() for suffix in product.suffixes},
            order.suffix,
            lambda suffix: amend(formats=order.formats | {order.kind: suffix}),
        )
        canvas.text(_GOOD_FOR[order.suffix], rect.x, rect.centery, 12, theme.MUTED, room=rect.w)
    if order.kind in ("picture", "animation"):
        names: dict[str | None, str] = {None: "The whole scene"}
        names |= {
            name: f"Main card ({app.display.page})" if name == "main" else name.capitalize()
            for name in views
        }
        dropdown(
            gui,
            "export:view",
            cut_left(line("View"), 220),
            names,
            order.view,
            partial(setattr, order, "view"),
        )
        key = "size" if order.kind == "picture" else "small"
        rect = line("Size")
        typed = "{} × {}".format(*getattr(order, key))
        text_field(
            gui,
            "export:size",
            cut_left(rect, 120, 24),
            typed,
            lambda text, _: amend(**{key: parse_size(text)}),
        )
        if order.kind == "animation":
            canvas.text("Frames", cut_left(rect, 56).x, rect.centery)
            number_field(
                gui,
                "export:frames",
                cut_left(rect, 64),
                str(order.frames),
                lambda n: amend(frames=int(n)),
            )
    if order.kind in ("animation", "steps"):
        rect = line("From step")
        first, last = order.stretch(frame.head)
        number_field(
            gui,
            "export:first",
            cut_left(rect, 100, 12),
            str(first),
            lambda n: amend(first=max(int(n), 0)),
        )
        canvas.text("to", cut_left(rect, 26).x, rect.centery)
        number_field(
            gui, "export:last", cut_left(rect, 100), str(last), lambda n: amend(last=max(int(n), 1))
        )
    footer = cut_bottom(area, 32)
    possible = frame.head > 0 or order.kind not in ("animation", "steps")
    go_on: Callable[[], None] | None = (
        partial(app.commands.open_dialog, "write") if possible else None
    )
    label = app.files.saving_label.format(order.suffix)
    button(gui, "export:go", cut_right(footer, 150), label, go_on, look="primary")
    if not possible:
        canvas.text("No step has been taken yet.", footer.x, footer.centery, 13, theme.MUTED)
