"""The bar across the top: the scenes, and what applies to all of them."""

from collections.abc import Iterable
from functools import partial

from pygame import FRect

from learnscope.ui import theme
from learnscope.ui.layout import centred, cut_left, cut_right
from learnscope.ui.widgets.buttons import (
    action_button,
    action_width,
    button,
    button_width,
    icon_button,
)
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.actions import ACTIONS, perform
from learnscope.workbench.bench import Bench

_BUTTONS = {"compare": "Compare", "open": "Open", "save": "Save", "help": "Help"}


def draw_top_bar(gui: Gui, bench: Bench, rect: FRect, scenes: Iterable[str]) -> None:
    canvas, frame = gui.canvas, bench.frame
    canvas.fill(rect, theme.CARD)
    canvas.rule(rect.x, rect.bottom - 1, rect.w)
    area = centred(rect, rect.w - 24, theme.ROW)
    canvas.text("learnscope", cut_left(area, 136).x + 8, area.centery, 18, bold=True)
    if frame is None:
        return
    for scene in scenes:
        current = scene == frame.side.experiment.scene
        tab = cut_left(area, canvas.measure(scene, 14, True) + 8, 18)
        hovered = gui.add(
            Control(
                f"scene:{scene}", tab.copy(), None if current else partial(bench.enter_scene, scene)
            )
        )
        canvas.text(
            scene,
            *tab.center,
            14,
            theme.ACCENT if current else theme.INK if hovered else theme.MUTED,
            bold=current,
            align="centre",
        )
        if current:
            canvas.box(FRect(tab.x, rect.bottom - 3, tab.w, 3), theme.ACCENT, radius=1)

    widths = {action: action_width(canvas, action, label) for action, label in _BUTTONS.items()}
    buttons = cut_right(area, sum(widths.values()) + 2 * len(widths), 2)
    if not bench.documents.offer or area.w > 370:
        for action, possible in (("redo", frame.can_redo), ("undo", frame.can_undo)):
            run = partial(perform, ACTIONS[action], bench) if possible else None
            button(
                gui,
                action,
                cut_right(area, 52, 2),
                action.capitalize(),
                run,
                look="flat",
                tip=ACTIONS[action].key,
            )
    if offer := bench.documents.offer:
        _draw_offer(gui, bench, area, offer.stem)
    for action, label in _BUTTONS.items():
        active = action == "compare" and frame.comparing
        action_button(
            gui,
            bench,
            action,
            cut_left(buttons, widths[action], 2),
            label,
            "selected" if active else "flat",
        )


def _draw_offer(gui: Gui, bench: Bench, area: FRect, name: str) -> None:
    canvas, answer = gui.canvas, bench.documents.answer_offer
    text = "Unsaved drawing" if " drawing " in name else "Unsaved run"
    restore = button_width(canvas, "Restore")
    box = centred(area, min(canvas.measure(text) + restore + 52, area.w), 34)
    canvas.box(box, theme.mix(theme.ACCENT, 0.1), radius=9)
    gui.add(Control("offer", box.copy(), tip=name.rpartition(" ")[0]))
    box.inflate_ip(-8, -8)
    close, accept = cut_right(box, 26, 2), cut_right(box, restore, 6)
    canvas.text(text, box.x + 6, box.centery, room=box.w - 4)
    button(gui, "offer:restore", accept, "Restore", lambda: answer(restore=True), look="primary")
    icon_button(
        gui,
        "offer:dismiss",
        close,
        "close",
        lambda: answer(restore=False),
        "It stays under Open, in Recovered.",
    )
