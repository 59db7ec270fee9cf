"""Everything that a key or a button can do, declared once. Help and key hints come from here."""

from collections.abc import Callable
from dataclasses import replace

from learnscope.runs.experiment import Experiment
from learnscope.workbench.commands import FIXED_POINTS
from learnscope.workbench.context import Action, Context
from learnscope.workbench.editing.session import Session
from learnscope.workbench.family import family_for
from learnscope.workbench.playback.frame import Frame
from learnscope.workbench.playback.speeds import SPEEDS

RATES = (*(float(f"{digit}e{power}") for power in range(-4, 1) for digit in (1, 2, 5)), 10.0)


def _flip_update(context: Context) -> None:
    context.commands.adjust(
        "training.update",
        lambda experiment: "=" if experiment.values["training.update"] == "+=" else "+=",
    )


def _nudge_rate(context: Context, direction: int) -> None:
    def next_rate(experiment: Experiment) -> float:
        rate: float = experiment.values["training.learning_rate"]
        return next((other for other in RATES[::direction] if (other - rate) * direction > 0), rate)

    context.commands.adjust("training.learning_rate", next_rate)


def _next_schedule(context: Context) -> None:
    def following(experiment: Experiment) -> object:
        choices = experiment.keys["training.schedule"].choices
        return choices[(choices.index(experiment.values["training.schedule"]) + 1) % len(choices)]

    context.commands.adjust("training.schedule", following)


def _flip_stream(context: Context) -> None:
    context.display.tool = "move"
    if (context.frame.side.points.ids < 0).any():
        context.commands.say("Drawn points belong to the fixed set. S brings them back.")
    context.commands.adjust(
        "data.points", lambda experiment: FIXED_POINTS if experiment.data.streams else None
    )


def _nudge_speed(context: Context, direction: int) -> None:
    context.player.speed = min(max(context.player.speed + direction, 0), len(SPEEDS) - 1)
    context.player.hold()


def _next_page(context: Context) -> None:
    following = dict(zip(context.display.pages, context.display.pages[1:], strict=False))
    context.display.page = following.get(context.display.page, context.display.pages[0])


def _grow_interface(context: Context) -> None:
    if not context.display.rescale(1):
        context.commands.say("The interface is as large as there is room for.")


def _enlarge_card(context: Context) -> None:
    display = context.display
    display.enlarge(None if display.enlarged else display.nearest_card)


def _fold(context: Context) -> None:
    display = context.display
    in_lesson = context.commands.lesson is not None
    display.folded = not (display.enlarged or display.is_folded(in_lesson))
    display.enlarge(None)


def _toggle_more_settings(context: Context) -> None:
    display = context.display
    in_lesson = context.commands.lesson is not None
    out_of_sight = bool(display.enlarged) or display.is_folded(in_lesson)
    display.more_settings = out_of_sight or not display.more_settings
    display.folded = False
    display.enlarge(None)


def _toggle_projector(context: Context) -> None:
    context.display.projector = not context.display.projector
    context.display.folded = None


def _toggle(flag: str) -> Callable[[Context], None]:
    return lambda context: setattr(context.display, flag, not getattr(context.display, flag))


def _send(command: Callable[[Session], object]) -> Callable[[Context], None]:
    return lambda context: context.player.send(command)


def _on_images(frame: Frame) -> bool:
    return frame.side.experiment.data.images


def _on_a_plane(frame: Frame) -> bool:
    return not _on_images(frame)


def _has_shaded_map(frame: Frame) -> bool:
    return _on_a_plane(frame) and family_for(frame.side.experiment.kind).shades_map


def _turn_page(context: Context, by: int) -> None:
    if lesson := context.commands.lesson:
        lesson.turn_by(by)


def show_code(context: Context, side: int) -> None:
    if context.commands.allows("code"):
        context.display.code_side = side
        context.commands.open_dialog("code")


def _on_the_line(frame: Frame) -> bool:
    return frame.side.experiment.data.source == "line" and _has_rate(frame)


def _has_rate(frame: Frame) -> bool:
    return "training.learning_rate" in frame.side.experiment.values


GROUPS: dict[str, tuple[Action, ...]] = {
    "Time and lessons": (
        Action("play", "Space", "Play or pause", lambda context: context.commands.toggle_play()),
        Action(
            "forward",
            "→",
            "One step forward",
            lambda context: context.commands.step_by(1),
            repeats=True,
        ),
        Action(
            "back", "←", "One step back", lambda context: context.commands.step_by(-1), repeats=True
        ),
        Action("first", "Home", "To step 0", lambda context: context.commands.seek(0)),
        Action("last", "End", "To the latest step", lambda context: context.commands.seek(2**62)),
        Action("slower", "[", "Slower", lambda context: _nudge_speed(context, -1)),
        Action("faster", "]", "Faster", lambda context: _nudge_speed(context, 1)),
        Action("restart", "R", "Restart with these settings", _send(Session.restart)),
        Action(
            "new_seed",
            "N",
            "New seed",
            lambda context: context.commands.adjust("seed", lambda experiment: experiment.seed + 1),
        ),
        Action("undo", "Ctrl+Z", "Undo", _send(Session.undo)),
        Action("redo", "Ctrl+Y", "Redo", _send(Session.redo)),
        Action("lessons", "L", "Lessons", lambda context: context.commands.open_dialog("lessons")),
        Action(
            "next_page",
            "PageDown",
            "Next page of the lesson",
            lambda context: _turn_page(context, 1),
        ),
        Action("last_page", "PageUp", "Page before", lambda context: _turn_page(context, -1)),
    ),
    "Experiment": (
        Action(
            "update",
            "U",
            "Flip += and =",
            _flip_update,
            lambda frame: "training.update" in frame.side.experiment.used,
        ),
        Action(
            "rate_up",
            "↑",
            "Raise the learning rate",
            lambda context: _nudge_rate(context, 1),
            _has_rate,
            repeats=True,
        ),
        Action(
            "rate_down",
            "↓",
            "Lower the learning rate",
            lambda context: _nudge_rate(context, -1),
            _has_rate,
            repeats=True,
        ),
        Action("schedule", "D", "Next rate schedule", _next_schedule, _has_rate),
        Action("stream", "S", "Stream or fixed set", _flip_stream, _on_the_line),
        Action("compare", "C", "Compare two runs", _send(Session.toggle_compare)),
        Action(
            "side",
            "X",
            "Control the other side",
            _send(lambda session: session.select(session.side + 1)),
            lambda frame: frame.comparing,
        ),
        Action(
            "move",
            "V",
            "Move points, line or view",
            lambda context: context.commands.pick_tool("move"),
            _on_a_plane,
        ),
        Action(
            "draw",
            "B",
            "Draw; again for next class",
            lambda context: context.commands.pick_tool("draw"),
            _on_a_plane,
        ),
        Action(
            "erase",
            "E",
            "Erase points",
            lambda context: context.commands.pick_tool("erase"),
            _on_a_plane,
        ),
        Action(
            "clear",
            "Del",
            "Clear the pad",
            lambda context: context.display.image_focus.clear(),
            _on_images,
        ),
    ),
    "View and files": (
        Action("page", "P", "Next tab of the main card", _next_page),
        Action("threshold", "Z", "Solid colours on the map", _toggle("threshold"), _has_shaded_map),
        Action(
            "fit",
            "F",
            "Fit the plot to the data",
            lambda context: setattr(context.display, "view", None),
            _on_a_plane,
        ),
        Action(
            "digits",
            "A",
            "All digits of this step",
            lambda context: context.commands.open_dialog("digits"),
        ),
        Action(
            "code",
            "O",
            "The code of this step",
            lambda context: show_code(context, context.frame.selected),
        ),
        Action("more", "M", "More settings", _toggle_more_settings),
        Action("enlarge", "Y", "Enlarge a card, and back", _enlarge_card),
        Action("fold", "Ctrl+B", "Fold the controls away", _fold),
        Action(
            "open",
            "Ctrl+O",
            "Open a table or run",
            lambda context: context.commands.open_dialog("open"),
        ),
        Action(
            "save", "Ctrl+S", "Save the run", lambda context: context.commands.open_dialog("save")
        ),
        Action(
            "export", "Ctrl+E", "Export", lambda context: context.commands.open_dialog("export")
        ),
        Action(
            "share",
            "Ctrl+C",
            "Copy a link to this run",
            lambda context: context.commands.open_dialog("share"),
        ),
        Action("dark", "J", "Dark or light theme", _toggle("dark")),
        Action("projector", "F10", "Projector mode", _toggle_projector),
        Action("larger", "Ctrl++", "Larger interface", _grow_interface),
        Action(
            "smaller", "Ctrl+−", "Smaller interface", lambda context: context.display.rescale(-1)
        ),
        Action("fullscreen", "F11", "Full screen", _toggle("fullscreen")),
        Action("help", "H", "Help", lambda context: context.commands.open_dialog("help")),
    ),
}
ACTIONS = {action.id: action for group in GROUPS.values() for action in group}

BY_KEY = {action.key: action for action in ACTIONS.values()} | {"Ctrl+Shift+Z": ACTIONS["redo"]}


def family_actions(frame: Frame) -> list[Action]:
    """Those of the side in control."""
    actions = family_for(frame.side.experiment.kind).actions
    return [action for action in actions if action.id not in ACTIONS and action.key not in BY_KEY]


def find_action(id: str, frame: Frame) -> Action | None:
    """None if there is no such thing to do at present."""
    action = ACTIONS.get(id) or next((own for own in family_actions(frame) if own.id == id), None)
    return action if action and action.enabled(frame) else None


def action_on(key: str, frame: Frame) -> Action | None:
    return BY_KEY.get(key) or next((own for own in family_actions(frame) if own.key == key), None)


def perform(id: str, context: Context) -> None:
    """On the latest frame, which may be newer than the one in which its button was drawn."""
    context = replace(context, frame=context.player.frame or context.frame)
    action = find_action(id, context.frame)
    if action and context.commands.allows(id):
        context.commands.forget_error()
        action.run(context)
