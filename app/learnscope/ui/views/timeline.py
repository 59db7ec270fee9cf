"""The timeline: transport buttons, the step, a slider over the whole run, and the speed."""

from functools import partial

from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.family import family_of
from learnscope.ui.layout import centred, cut_left, cut_right
from learnscope.ui.views.curves import event_steps
from learnscope.ui.widgets.buttons import icon_button, key_chip
from learnscope.ui.widgets.card import draw_card
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.ui.widgets.slider import slider, track_of
from learnscope.workbench.actions import ACTIONS, find_action, perform
from learnscope.workbench.context import Action, Context
from learnscope.workbench.playback.frame import Frame, Side
from learnscope.workbench.playback.speeds import SPEEDS
from learnscope.workbench.text.wording import describe_event


def _tip(action: Action) -> str:
    return f"{action.label} ({action.key})"


def _position(side: Side) -> str:
    if own := family_of(side).position:
        return own(side)
    if side.experiment.kind.counts_samples and side.epochs is not None:
        return f"Step {side.step:,} · epoch {side.epochs:,}"
    return f"Step {side.step:,}"


def draw_timeline(gui: Gui, context: Context, rect: Rect, frame: Frame) -> None:
    line = centred(rect, rect.w - 20, 34)
    draw_card(gui, "timeline", rect, lambda inside: _draw_line(gui, context, line, frame))


def _draw_line(gui: Gui, context: Context, area: Rect, frame: Frame) -> None:
    canvas = gui.canvas
    for action, icon in (("back", "left"), ("play", ""), ("forward", "right"), ("mistake", "skip")):
        cell = cut_left(area, 34, 2)
        run = partial(perform, action, context)
        found = find_action(action, frame)
        if found is None:
            continue
        if icon:
            icon_button(gui, action, cell, icon, run, _tip(found))
        else:
            hovered = gui.add(Control(action, cell, run, tip=_tip(found)))
            canvas.disc(cell.center, 17, theme.mix(theme.ACCENT, 0.88 if hovered else 1))
            canvas.icon("pause" if context.player.playing else "play", cell.center, theme.CARD, 20)
    chip = cut_left(area, 46, 12)
    key_chip(canvas, "Space", chip.right, chip.centery)

    text = _position(frame.side)
    # Room for the largest number so far, so that the slider holds still while it is dragged.
    room = canvas.measure(f"Step {frame.head:,} · {frame.head:,} updates", 13, True)
    label = cut_left(area, max(180, 40 * -(-room // 40)), 8)
    canvas.text(text, label.x, label.centery, bold=True, steady=True)

    speed = cut_right(area, 214, 8)
    for action, cell in (("slower", cut_left(speed, 26)), ("faster", cut_right(speed, 26))):
        if gui.add(
            Control(action, cell, partial(perform, action, context), tip=_tip(ACTIONS[action]))
        ):
            canvas.box(cell, theme.WELL)
        key_chip(canvas, ACTIONS[action].key, cell.right - 4, cell.centery)
    words = SPEEDS[context.player.speed].describe(frame.side.experiment.kind.unit)
    canvas.text(words, *speed.center, 13, theme.MUTED, align="centre")

    head = max(frame.head, 1)
    share = frame.step / head
    slider(
        gui,
        "timeline",
        area,
        share,
        lambda to, _: context.commands.seek(round(to * head), roughly=True),
        key_step=max(0.02, 1 / head),
    )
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
        gui.canvas.box(Rect(x - 1.5, mark.y + 2, 3, 8), theme.AMBER, radius=1)
