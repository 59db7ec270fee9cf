"""The timeline: transport buttons, the step, a slider over the whole run, and the speed."""

import math
from functools import partial

from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.family import family_of
from learnscope.ui.layout import centred, cut_left, cut_right
from learnscope.ui.views.curves import event_steps
from learnscope.ui.views.message import INSET, place_message
from learnscope.ui.views.plot_tools import draw_tab_menu
from learnscope.ui.widgets.buttons import action_button, action_width, icon_button, key_chip
from learnscope.ui.widgets.card import draw_card
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.ui.widgets.slider import slider, track_of
from learnscope.workbench.actions import ACTIONS, find_action, perform
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Frame, Side
from learnscope.workbench.playback.speeds import SPEEDS
from learnscope.workbench.text.wording import describe_event

SPEED_WIDTH = 214
TABS_WIDTH = 136
LEAST_SLIDER = 160


def _position(side: Side) -> str:
    if own := family_of(side).position:
        return own(side)
    if side.experiment.kind.counts_samples and side.epochs is not None:
        return f"Step {side.step:,} · epoch {side.epochs:,}"
    return f"Step {side.step:,}"


def draw_timeline(gui: Gui, context: Context, rect: Rect, frame: Frame, rise: float) -> None:
    """Its card reaches `rise` above `rect`, to hold a message."""
    card = Rect(rect.x, rect.y - rise, rect.w, rect.h + rise)
    draw_card(gui, "timeline", card, lambda inside: _draw_line(gui, context, rect, frame))


def _draw_line(gui: Gui, context: Context, rect: Rect, frame: Frame) -> None:
    """Where room is short, the hint for Space goes first, and then the speed."""
    canvas = gui.canvas
    area = centred(rect, rect.w - 20, 34)
    _draw_transport(gui, context, area, frame)
    text = _position(frame.side)
    # Room for the largest number so far, so that the slider holds still while it is dragged.
    longest = f"Step {frame.head:,} · {frame.head:,} updates"
    room = max(canvas.measure(words, 13, True, True) for words in (text, longest))
    label_width = max(180, 40 * math.ceil(room / 40))
    ways_back = _ways_back(gui)
    widths = {id: action_width(canvas, context, id, label) for id, label in ways_back.items()}
    tabs_width = TABS_WIDTH if gui.stage.projector and "main" in gui.cards else 0
    end = cut_right(area, sum(widths.values()) + tabs_width)
    spare = area.w - label_width - SPEED_WIDTH - LEAST_SLIDER
    if spare > 80:
        chip = cut_left(area, 48, 10)
        key_chip(canvas, "Space", chip.right, chip.centery)
    else:
        cut_left(area, 6)
    label = cut_left(area, label_width, 8)
    canvas.text(text, label.x, label.centery, bold=True, steady=True)

    right = area.right - 4
    speed = cut_right(area, SPEED_WIDTH, 8) if spare > 0 else None
    if gui.message:  # the slider makes way for it
        area = Rect(area.x, rect.bottom - 17, area.w, 16)
        if len(canvas.lines(gui.message, area.w - 2 * INSET)) > rect.h // 25:
            speed = None
        else:
            right = area.right
        place_message(gui, area.x, right, area.y - 1)
    if speed:
        _draw_speed(gui, context, speed, frame)
    _draw_slider(gui, context, area, frame)
    if tabs_width:
        draw_tab_menu(gui, context, cut_left(end, tabs_width).inflate(-8, -6))
    for id, words in ways_back.items():
        action_button(gui, context, id, cut_left(end, widths[id]).inflate(0, -6), words, "selected")


def _ways_back(gui: Gui) -> dict[str, str]:
    """Labels by action id, for leaving a mode that has put the top bar away."""
    if gui.stage.enlarged and not gui.stage.docked:
        return {"enlarge": "Shrink"}
    return {"projector": "Projector"} if gui.stage.projector else {}


def _draw_transport(gui: Gui, context: Context, area: Rect, frame: Frame) -> None:
    """Cut from the left of `area`."""
    canvas = gui.canvas
    for action, icon in (("back", "left"), ("play", ""), ("forward", "right"), ("mistake", "skip")):
        cell = cut_left(area, 34, 2)
        run = partial(perform, action, context)
        found = find_action(action, frame)
        if found is None:
            continue
        if icon:
            icon_button(gui, action, cell, icon, run, found.tip)
        else:
            hovered = gui.add(Control(action, cell, run, tip=found.tip))
            canvas.disc(cell.center, 17, theme.mix(theme.ACCENT, 0.88 if hovered else 1))
            canvas.icon("pause" if context.player.playing else "play", cell.center, theme.CARD, 20)


def _draw_speed(gui: Gui, context: Context, area: Rect, frame: Frame) -> None:
    canvas = gui.canvas
    for action, cell in (("slower", cut_left(area, 26)), ("faster", cut_right(area, 26))):
        run = partial(perform, action, context)
        if gui.add(Control(action, cell, run, tip=ACTIONS[action].tip)):
            canvas.box(cell, theme.WELL)
        key_chip(canvas, ACTIONS[action].key, cell.right - 4, cell.centery)
    words = SPEEDS[context.player.speed].describe(frame.side.experiment.kind.unit)
    canvas.text(words, *area.center, 13, theme.MUTED, align="centre")


def _draw_slider(gui: Gui, context: Context, area: Rect, frame: Frame) -> None:
    head = max(frame.head, 1)

    def seek(share: float, gesture: object) -> None:
        context.commands.seek(round(share * head), roughly=True)

    slider(gui, "timeline", area, frame.step / head, seek, key_step=max(0.02, 1 / head))
    _draw_marks(gui, context, track_of(area), frame)


def _draw_marks(gui: Gui, context: Context, track: Rect, frame: Frame) -> None:
    for step in event_steps(frame):
        x = track.x + track.w * step / max(frame.head, 1)
        mark = Rect(x - 4, track.y - 15, 8, 11)
        tip = ""
        if gui.hovered == f"mark:{step}":
            events = (event for side in frame.sides for at, event in side.events if at == step)
            tip = (
                f"Step {step:,}: {'; '.join(list(dict.fromkeys(map(describe_event, events)))[-6:])}"
            )
        gui.add(
            Control(
                f"mark:{step}", mark, partial(context.commands.seek, step), tip=tip, tab_stop=False
            )
        )
        gui.canvas.box(Rect(x - 1.5, mark.y + 2, 3, 8), theme.MUTED, radius=1)
