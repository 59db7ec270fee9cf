"""Everything that a key or a button can do, declared once. Help and key hints come from here."""

from collections.abc import Callable
from dataclasses import dataclass

from learnscope.models.learner import Until
from learnscope.runs.experiment import Experiment
from learnscope.workbench.app_state import FIXED_POINTS, AppState
from learnscope.workbench.editing.session import Session
from learnscope.workbench.playback.frame import Frame
from learnscope.workbench.playback.speeds import SPEEDS

RATES = (*(float(f"{digit}e{power}") for power in range(-4, 1) for digit in (1, 2, 5)), 10.0)


@dataclass(frozen=True)
class Action:
    id: str
    key: str
    label: str
    run: Callable[[AppState], object]
    enabled: Callable[[Frame], bool] = lambda frame: True
    repeats: bool = False
    """Whether holding the key down does it again."""


def _flip_update(app: AppState) -> None:
    app.adjust("training.update", lambda e: "=" if e.values["training.update"] == "+=" else "+=")


def _nudge_rate(app: AppState, direction: int) -> None:
    def next_rate(experiment: Experiment) -> float:
        rate: float = experiment.values["training.learning_rate"]
        return next((other for other in RATES[::direction] if (other - rate) * direction > 0), rate)

    app.adjust("training.learning_rate", next_rate)


def _next_schedule(app: AppState) -> None:
    def following(experiment: Experiment) -> object:
        choices = experiment.keys["training.schedule"].choices
        return choices[(choices.index(experiment.values["training.schedule"]) + 1) % len(choices)]

    app.adjust("training.schedule", following)


def _flip_stream(app: AppState) -> None:
    app.tool = "move"
    if app.frame and (app.frame.side.points.ids < 0).any():
        app.say("Drawn points belong to the fixed set. S brings them back.")
    app.adjust("data.points", lambda e: FIXED_POINTS if e.data.streams else None)


def _nudge_speed(app: AppState, direction: int) -> None:
    app.player.speed = min(max(app.player.speed + direction, 0), len(SPEEDS) - 1)
    app.player.hold()


def _next_page(app: AppState) -> None:
    following = dict(zip(app.pages, app.pages[1:], strict=False))
    app.page = following.get(app.page, app.pages[0])


def _turn_page(app: AppState, by: int) -> None:
    if (tutor := app.tutor) and 0 <= tutor.at + by < len(tutor.lesson.pages):
        tutor.turn_to(tutor.at + by)


def _enlarge(app: AppState) -> None:
    if not app.rescale(1):
        app.say("The interface is as large as there is room for.")


def _toggle(flag: str) -> Callable[[AppState], None]:
    return lambda app: setattr(app, flag, not getattr(app, flag))


def _send(command: Callable[[Session], object]) -> Callable[[AppState], None]:
    return lambda app: app.player.send(command)


def _linear(frame: Frame) -> bool:
    return frame.side.experiment.kind.scene == "Perceptron"


def _on_images(frame: Frame) -> bool:
    return frame.side.experiment.data.images


def _on_a_plane(frame: Frame) -> bool:
    return not _on_images(frame)


def _line_in_view(frame: Frame) -> bool:
    return frame.side.experiment.scene == "Perceptron"


def _network(frame: Frame) -> bool:
    return frame.side.experiment.kind.scene == "Networks"


def _toggle_step_card(app: AppState) -> None:
    app.inspection.open = not app.inspection.open
    app.inspection.walked = None


def _on_the_line(frame: Frame) -> bool:
    return frame.side.experiment.data.source == "line" and _has_rate(frame)


def _has_rate(frame: Frame) -> bool:
    return "training.learning_rate" in frame.side.experiment.values


GROUPS: dict[str, tuple[Action, ...]] = {
    "Time and lessons": (
        Action("play", "Space", "Play or pause", AppState.toggle_play),
        Action("forward", "→", "One step forward", lambda b: b.step_by(1), repeats=True),
        Action("back", "←", "One step back", lambda b: b.step_by(-1), repeats=True),
        Action(
            "mistake",
            "Shift+→",
            "To the next mistake",
            lambda b: b.player.set_playing(True, Until.MISTAKE),
            _linear,
            repeats=True,
        ),
        Action("first", "Home", "To step 0", lambda b: b.seek(0)),
        Action("last", "End", "To the latest step", lambda b: b.seek(2**62)),
        Action("slower", "[", "Slower", lambda b: _nudge_speed(b, -1)),
        Action("faster", "]", "Faster", lambda b: _nudge_speed(b, 1)),
        Action("restart", "R", "Restart with these settings", _send(Session.restart)),
        Action("new_seed", "N", "New seed", lambda b: b.adjust("seed", lambda e: e.seed + 1)),
        Action("undo", "Ctrl+Z", "Undo", _send(Session.undo)),
        Action("redo", "Ctrl+Y", "Redo", _send(Session.redo)),
        Action("lessons", "L", "Lessons", lambda b: b.open_dialog("lessons")),
        Action("next_page", "PageDown", "Next page of the lesson", lambda b: _turn_page(b, 1)),
        Action("last_page", "PageUp", "Page before", lambda b: _turn_page(b, -1)),
    ),
    "Experiment": (
        Action(
            "update",
            "U",
            "Flip += and =",
            _flip_update,
            lambda frame: "training.update" in frame.side.experiment.used,
        ),
        Action("walk", "W", "Walk through one step", lambda b: b.walk(1), _network, repeats=True),
        Action("walk_back", "Q", "Walk back", lambda b: b.walk(-1), _network, repeats=True),
        Action(
            "rate_up",
            "↑",
            "Raise the learning rate",
            lambda b: _nudge_rate(b, 1),
            _has_rate,
            repeats=True,
        ),
        Action(
            "rate_down",
            "↓",
            "Lower the learning rate",
            lambda b: _nudge_rate(b, -1),
            _has_rate,
            repeats=True,
        ),
        Action("schedule", "D", "Next rate schedule", _next_schedule, _has_rate),
        Action("stream", "S", "Stream or fixed set", _flip_stream, _on_the_line),
        Action(
            "by_hand",
            "T",
            "Type weights and a sample",
            lambda b: b.open_dialog("by_hand"),
            _line_in_view,
        ),
        Action("compare", "C", "Compare two runs", _send(Session.toggle_compare)),
        Action(
            "side",
            "X",
            "Control the other side",
            _send(lambda s: s.select(s.side + 1)),
            lambda frame: frame.comparing,
        ),
        Action(
            "move", "V", "Move points, line or view", lambda b: b.pick_tool("move"), _on_a_plane
        ),
        Action(
            "draw", "B", "Draw; again for next class", lambda b: b.pick_tool("draw"), _on_a_plane
        ),
        Action("erase", "E", "Erase points", lambda b: b.pick_tool("erase"), _on_a_plane),
        Action("clear", "Del", "Clear the pad", lambda b: b.image_focus.clear(), _on_images),
    ),
    "View and files": (
        Action("page", "P", "Next tab of the main card", _next_page),
        Action("geometry", "G", "Show the geometry", _toggle("geometry"), _line_in_view),
        Action("inspect", "I", "Step card or decision map", _toggle_step_card, _network),
        Action(
            "threshold",
            "Z",
            "Threshold the map",
            _toggle("threshold"),
            lambda frame: _on_a_plane(frame) and not _linear(frame),
        ),
        Action(
            "fit", "F", "Fit the plot to the data", lambda b: setattr(b, "view", None), _on_a_plane
        ),
        Action("neuron", "K", "Step as table or neuron", _toggle("neuron"), _line_in_view),
        Action(
            "digits",
            "A",
            "All digits of this step",
            lambda b: b.open_dialog("digits"),
            lambda frame: _linear(frame) or _network(frame),
        ),
        Action("more", "M", "More settings", _toggle("more_settings")),
        Action("open", "Ctrl+O", "Open a table or run", lambda b: b.open_dialog("open")),
        Action("save", "Ctrl+S", "Save the run", lambda b: b.open_dialog("save")),
        Action("export", "Ctrl+E", "Export", lambda b: b.open_dialog("export")),
        Action("dark", "J", "Dark or light theme", _toggle("dark")),
        Action("projector", "F10", "Projector: as large as fits", _toggle("projector")),
        Action("larger", "Ctrl++", "Larger interface", _enlarge),
        Action("smaller", "Ctrl+−", "Smaller interface", lambda b: b.rescale(-1)),
        Action("fullscreen", "F11", "Full screen", _toggle("fullscreen")),
        Action("help", "H", "Help", lambda b: b.open_dialog("help")),
    ),
}
ACTIONS = {action.id: action for group in GROUPS.values() for action in group}
BY_KEY = {action.key: action for action in ACTIONS.values()} | {"Ctrl+Shift+Z": ACTIONS["redo"]}


def perform(action: Action, app: AppState) -> None:
    if app.frame and action.enabled(app.frame) and app.allows(action.id):
        app.forget_error()
        action.run(app)
