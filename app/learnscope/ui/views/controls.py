"""The control panel: the few settings that matter most, and the rest folded away."""

from collections.abc import Sequence
from functools import partial

from learnscope.data import material
from learnscope.data.catalogue import TITLES, is_generated
from learnscope.data.images import mnist
from learnscope.data.images.source import IMAGE_SETS
from learnscope.models.registry import KINDS, ON_IMAGES
from learnscope.runs.experiment import Experiment
from learnscope.runs.setting_keys import keys_of
from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.family import Panel
from learnscope.ui.layout import columns, cut_bottom, cut_left, cut_right, cut_top
from learnscope.ui.widgets.buttons import action_button, button, key_chip, segmented
from learnscope.ui.widgets.dropdown import dropdown
from learnscope.ui.widgets.field import number_field
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.scroll import scrolling
from learnscope.ui.widgets.setting import begin_setting, caption, cut_row, is_short, setting_control
from learnscope.workbench.actions import ACTIONS, perform
from learnscope.workbench.commands import FIXED_POINTS
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Frame, Side
from learnscope.workbench.switching import choose_source
from learnscope.workbench.text.wording import brief

_SHORTCUTS = {
    "training.update": ACTIONS["update"].key,
    "training.learning_rate": ACTIONS["rate_up"].key + ACTIONS["rate_down"].key,
    "training.schedule": ACTIONS["schedule"].key,
}
_MORE_DATA = (
    "data.points",
    "data.classes",
    "data.label_noise",
    "data.scale",
    "data.test_share",
    "data.validation_share",
    "seed",
)


def general_panel(experiment: Experiment) -> Panel:
    """Every setting that the learner declares."""
    kind = experiment.kind
    model = ("model.kind", *keys_of("model", kind.model))
    training = tuple(keys_of("training", kind.training))
    return Panel({"LEARNER": model, "LEARNING": training})


def settings_in(experiment: Experiment, panel: Panel) -> list[str]:
    """Those that the panel has a control for, with all of it unfolded."""
    main = [name for names in panel.sections.values() for name in names]
    names = [*main, *panel.more, *_MORE_DATA, "data.noise", "data.slope", "data.intercept"]
    return [name for name in names if name in experiment.used]


def draw_panel(gui: Gui, context: Context, panel: Panel, area: Rect) -> None:
    gui.crowded = context.frame.comparing and panel.compact
    buttons = cut_bottom(area, theme.ROW, 8).inflate(8, 0)
    if context.frame.comparing:
        draw_side_switch(gui, context, area)
    with scrolling(gui, "controls", area) as content:
        shown = _draw_main_settings(gui, context, panel, content)
        label = "Fewer settings" if context.display.more_settings else "More settings"
        action_button(gui, context, "more", cut_top(content, 26, 4), label, "flat")
        if context.display.more_settings:
            _draw_more_settings(gui, context, panel, content, shown)
    _draw_restart_buttons(gui, context, buttons)


def draw_whole_panel(gui: Gui, context: Context, panel: Panel, area: Rect) -> None:
    """Within a lesson's column: cut from the top of a scrolling `area`."""
    if context.frame.comparing:
        draw_side_switch(gui, context, area)
    shown = _draw_main_settings(gui, context, panel, area)
    if context.display.more_settings:
        _heading(gui, area, "MORE")
        _draw_more_settings(gui, context, panel, area, shown)
    cut_top(area, 6)
    _draw_restart_buttons(gui, context, cut_row(gui, area))


def draw_control(gui: Gui, context: Context, panel: Panel, area: Rect, name: str) -> None:
    """One of the panel's, by itself, cut from the top of `area`."""
    side = context.frame.side
    if name == "data.source":
        begin_setting(gui, area, name)
        caption(gui, area, "Data")
        _source(gui, context, area, side)
    elif name == "model.kind":
        begin_setting(gui, area, name)
        caption(gui, area, "Learner")
        _rule(gui, context, area, context.frame)
    elif name == "data.slope":
        _target(gui, context, cut_row(gui, area, 26), side)
    elif name in ("stream", "data.points") and _can_stream(side.experiment):
        _stream_switch(gui, context, area, side)
    else:
        _settings(gui, context, area, side, [name], panel)


def draw_side_switch(gui: Gui, context: Context, area: Rect) -> None:
    """Cut from the top of `area`."""
    line = cut_top(area, theme.ROW, 6)
    key_chip(gui.canvas, ACTIONS["side"].key, cut_right(line, 18, 6).right, line.centery)
    sides = {0: "Control A", 1: "Control B"}
    tip = "The data and its order are always shared."
    selected = context.frame.selected
    segmented(gui, "side", line, sides, selected, lambda _: perform("side", context), tip)


def _draw_main_settings(gui: Gui, context: Context, panel: Panel, area: Rect) -> Sequence[str]:
    """Returns the data's settings that are among them."""
    frame = context.frame
    side = frame.side
    _heading(gui, area, "DATA")
    _source(gui, context, area, side)
    shown = _data_controls(gui, context, area, side, panel)
    if frame.comparing and not any("model.kind" in names for names in panel.sections.values()):
        _heading(gui, area, "LEARNER")
        _rule(gui, context, area, frame)
    for heading, names in panel.sections.items():
        if side.experiment.used.isdisjoint(names):
            continue
        _heading(gui, area, heading)
        if "model.kind" in names:
            _rule(gui, context, area, frame)
        _settings(gui, context, area, side, names, panel)
    return shown


def _draw_more_settings(
    gui: Gui, context: Context, panel: Panel, area: Rect, shown: Sequence[str]
) -> None:
    names = [name for name in (*panel.more, *_MORE_DATA) if name not in shown]
    _settings(gui, context, area, context.frame.side, names, panel)


def _draw_restart_buttons(gui: Gui, context: Context, line: Rect) -> None:
    new = "New points" if "data.points" in context.frame.side.experiment.used else "New seed"
    action_button(gui, context, "restart", cut_left(line, 90, 6), "Restart")
    action_button(gui, context, "new_seed", line, new)


def _heading(gui: Gui, area: Rect, text: str) -> None:
    line = cut_top(area, 17 if is_short(gui) else 22)
    gui.canvas.text(text, line.x, line.centery, 11, theme.MUTED, bold=True)


def _settings(
    gui: Gui,
    context: Context,
    area: Rect,
    side: Side,
    names: Sequence[str],
    panel: Panel | None = None,
) -> None:
    experiment = side.experiment
    for name in (name for name in names if name not in gui.hidden):
        value = experiment.values.get(name)
        if name == "data.test_share":
            value = experiment.data.test_share_of(len(side.start.prepared.dataset))
        if panel and name in panel.own_controls:
            panel.own_controls[name](gui, context, area, side)
        elif name == "model.init" and experiment.values.get("model.weights"):
            caption(gui, area, "Starting weights are typed.")
            back = partial(context.commands.change, {"model.weights": None})
            button(gui, "untype", cut_row(gui, area), "Forget them", back)
        elif _has_control(name, value, experiment):
            setting_control(
                gui,
                context,
                area,
                experiment.keys[name],
                value,
                _SHORTCUTS.get(name, ""),
                inline=bool(panel and panel.compact),
            )


def _has_control(name: str, value: object, experiment: Experiment) -> bool:
    if name not in experiment.used or name in ("model.kind", "model.weights"):
        return False
    is_unset = value is None and None not in experiment.keys[name].setting.names
    return not (is_unset and name.startswith("data."))


def _rule(gui: Gui, context: Context, area: Rect, frame: Frame) -> None:
    """This scene's learners; in a comparison, any that can use the data."""
    experiment = frame.side.experiment
    if "model.kind" in gui.hidden:
        return
    available = ON_IMAGES if experiment.data.images else KINDS
    kinds = {
        name: kind.title
        for name, kind in available.items()
        if (frame.comparing or experiment.data.images or kind.scene == experiment.kind.scene)
        and (frame.side.classes or kind.regresses)
        and (not kind.needs_code or "model.rule" in experiment.given)
    }
    short = {name: title.split()[-1].capitalize() for name, title in kinds.items()}
    is_pair = len(kinds) == len(set(short.values())) == 2
    widget = segmented if is_pair else dropdown
    widget(
        gui,
        "model.kind",
        cut_row(gui, area),
        short if is_pair else kinds,
        experiment.kind_name,
        lambda new: context.commands.change({"model.kind": new}),
        "The learner. Restarts the run.",
    )


def _source(gui: Gui, context: Context, area: Rect, side: Side) -> None:
    source = side.experiment.data.source
    if "data.source" in gui.hidden:
        return
    images = side.experiment.data.images
    teachers = {str(path): name for name, path in material.tables().items()}
    options = dict[str | None, str]((IMAGE_SETS if images else teachers | TITLES).items())
    if not mnist.is_available():
        del options["mnist"]
    options.setdefault(source, side.start.prepared.dataset.name)
    options[None] = "Your own IDX files…" if images else "Your own table…"

    def choose(name: str | None) -> None:
        if name is None:
            context.commands.open_dialog("open")
        else:
            choose_source(context, name)

    dropdown(
        gui,
        "data.source",
        cut_row(gui, area),
        options,
        source,
        choose,
        "Where the data comes from. MNIST is downloaded when it is first chosen.",
    )


def _data_controls(
    gui: Gui, context: Context, area: Rect, side: Side, panel: Panel
) -> Sequence[str]:
    """The controls that suit this source. Returns the settings that they cover."""
    data = side.experiment.data
    names: Sequence[str] = ("data.points", "data.noise", "data.classes")
    if panel.compact:
        names = ("data.noise", "data.test_share")
    if _can_stream(side.experiment):
        _stream_switch(gui, context, area, side)
        _target(gui, context, cut_row(gui, area, 26), side)
        names = ("data.label_noise",)
    elif data.images:
        names = ()
    elif not is_generated(data.source):
        review = partial(context.commands.review_table, side.start)
        button(gui, "review", cut_row(gui, area), "Label and columns…", review)
        names = ("data.test_share",) if panel.compact else ("data.scale", "data.test_share")
    _settings(gui, context, area, side, names)
    return names


def _can_stream(experiment: Experiment) -> bool:
    return experiment.data.source == "line" and not experiment.kind.raw


def _stream_switch(gui: Gui, context: Context, area: Rect, side: Side) -> None:
    data = side.experiment.data
    caption(gui, area, "Points", ACTIONS["stream"].key)
    modes = {True: "Stream", False: f"Fixed {data.points or FIXED_POINTS:,}"}
    tip = "A new point at every step, or one set cycled until all are right."
    rect = cut_row(gui, area)
    segmented(gui, "stream", rect, modes, data.streams, lambda _: perform("stream", context), tip)


def _target(gui: Gui, context: Context, line: Rect, side: Side) -> None:
    canvas = gui.canvas
    tip = "The target line. You can also drag it on the plot."
    begin_setting(gui, line, "data.slope")
    canvas.text("Target  y =", cut_left(line, 72).x, line.centery)
    gap = 28 if line.w < 150 else 40
    canvas.text("x +", *line.center, align="centre")
    for name, cell in zip(("data.slope", "data.intercept"), columns(line, 2, gap), strict=True):

        def typed(number: float, name: str = name) -> None:
            context.commands.change({name: number})

        number_field(gui, name, cell, brief(side.experiment.values[name]), typed, tip=tip)
