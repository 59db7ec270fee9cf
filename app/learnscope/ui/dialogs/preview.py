"""How a table was read, with everything that may need correcting."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from learnscope.base.words import counted
from learnscope.data.dataset import Column, Dataset
from learnscope.runs.setting_keys import KEYS
from learnscope.runs.start import READING
from learnscope.ui import theme
from learnscope.ui.dialogs.panel import panel
from learnscope.ui.dialogs.preview_columns import draw_columns
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.export_request import order_of
from learnscope.ui.layout import columns, cut_bottom, cut_left, cut_right, cut_top
from learnscope.ui.widgets.buttons import button
from learnscope.ui.widgets.dropdown import dropdown
from learnscope.ui.widgets.gui import Gui
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.app_state import AppState
from learnscope.workbench.documents.table_draft import Draft
from learnscope.workbench.text.data_notes import in_window_terms, is_leak
from learnscope.workbench.text.wording import setting_value

MOST_CLASSES = 12
_ENCODINGS = (
    "utf-8",
    "utf-16",
    "cp1252",
    "cp1250",
    "cp1251",
    "cp1253",
    "cp1254",
    "cp1255",
    "cp1256",
    "cp1257",
    "cp874",
    "mac-roman",
    "cp850",
    "shift_jis",
    "gb18030",
    "big5",
    "euc-kr",
)


def draw_preview(gui: Gui, app: AppState, draft: Draft) -> None:
    canvas = gui.canvas

    table = draft.table
    title = Path(draft.settings["data.source"]).name
    if table is not None:
        title += f": {counted(len(table), 'row')}, {counted(len(table.columns), 'column')}"
    area = panel(gui, title, 1120, 600 if table is not None else 350, app.commands.close_dialog)

    footer = cut_bottom(area, 32, 8)
    side = app.frame.side if app.frame else None
    _draw_buttons(gui, app, footer, draft)
    if draft.problem and "data.task to classify to" in draft.problem:
        anyway = partial(_set_task, app, draft, "classify")
        button(gui, "anyway", cut_right(footer, 190, 8), "Treat its values as classes", anyway)
    if draft.problem and "to regress to" in draft.problem:
        regress = partial(_set_task, app, draft, "regress")
        button(gui, "regress", cut_right(footer, 170, 8), "Predict the number", regress)
    if (dataset := draft.dataset) is not None:
        _draw_facts(canvas, footer, dataset)

    if draft.problem:
        _draw_notes(gui, area, [draft.problem], theme.WRONG)
    else:
        _draw_notes(
            gui, area, draft.notes(fills=not (side and side.experiment.kind.raw)), theme.MUTED
        )
    if draft.likely_encodings:
        _draw_likely_encodings(gui, app, area, draft)
    _draw_options(gui, app, cut_top(area, 52, 12), draft)
    if table is not None:
        draw_columns(gui, app, area, draft, table)


def _draw_facts(canvas: Canvas, rect: Rect, dataset: Dataset) -> None:
    """Its size, and as many of its classes as two lines will hold."""
    classes = dataset.classes
    sizes = {"row": len(dataset), "feature": len(dataset.columns), "class": len(classes)}
    facts = ", ".join(counted(count, noun) for noun, count in sizes.items() if count)
    text = facts if classes else f"{facts}: regression"
    for count in range(1, min(len(classes), MOST_CLASSES) + 1):
        more = f" and {len(classes) - count:,} more" if count < len(classes) else ""
        longer = f"{facts}: {', '.join(classes[:count])}{more}"
        if len(canvas.lines(longer, rect.w, 13, bold=True)) <= 2:
            text = longer
    height = canvas.paragraph_height(text, rect.w, 13, bold=True)
    canvas.paragraph(text, rect.x, rect.centery - height / 2, rect.w, 13, bold=True)


def _trained_on(app: AppState) -> Dataset | None:
    """The data of the open run, if it has learned anything."""
    if app.frame and app.frame.side.step:
        return app.frame.side.start.prepared.dataset
    return None


def _is_for_predicting(app: AppState, draft: Draft) -> bool:
    dataset = _trained_on(app)
    return dataset is not None and draft.is_unlabelled_for(dataset)


def confirm_preview(gui: Gui, app: AppState, draft: Draft) -> None:
    """What Enter does."""
    if _is_for_predicting(app, draft):
        _predict(gui, app, draft)
    else:
        app.documents.accept()


def _draw_buttons(gui: Gui, app: AppState, footer: Rect, draft: Draft) -> None:
    accept = app.documents.accept if draft.dataset is not None else None
    predict = partial(_predict, gui, app, draft)
    label = "Predict these rows…"
    tip = "Keep the present run, and write its answer for each of these rows to a file."
    if _is_for_predicting(app, draft):
        rect = cut_right(footer, 204, 8)
        button(gui, "predict", rect, label, predict, key="Enter", look="primary", tip=tip)
        button(gui, "use", cut_right(footer, 120, 8), "Use this data", accept)
        return
    key = "Enter" if accept else ""
    button(gui, "use", cut_right(footer, 170, 8), "Use this data", accept, key=key, look="primary")
    dataset = _trained_on(app)
    if dataset is not None and draft.suits(dataset):
        button(gui, "predict", cut_right(footer, 160, 8), label, predict, tip=tip)


def _set_task(app: AppState, draft: Draft, task: object) -> None:
    """For the label that is on show: another task alone might find another."""
    app.documents.amend({"data.label": draft.label, "data.task": task})


def _draw_notes(gui: Gui, area: Rect, notes: Sequence[str], colour: theme.Colour) -> None:
    """Cut from the bottom of `area`, one to a line."""
    notes = [in_window_terms(note) for note in sorted(notes, key=is_leak, reverse=True)]
    height = sum(16.8 * len(gui.canvas.lines(note, area.w)) + 2 for note in notes)
    with scrolling(gui, "dialog:notes", cut_bottom(area, min(height, 132), 8)) as content:
        for note in notes:
            if is_leak(note):
                lines = len(gui.canvas.lines(note, content.w))
                band = Rect(content.x - 5, content.y, content.w + 10, 16.8 * lines + 1)
                gui.canvas.box(band, theme.mix(theme.AMBER, 0.16), radius=4)
                gui.canvas.prose(content, note, 12, theme.mix(theme.AMBER, 0.6, theme.INK), gap=2)
            else:
                gui.canvas.prose(content, note, 12, colour, gap=2)


def _predict(gui: Gui, app: AppState, draft: Draft) -> None:
    order = order_of(gui)
    order.kind = "predictions"
    order.table = {key: draft.settings[key] for key in READING & draft.settings.keys()}
    if draft.table is not None and draft.table.reading and draft.table.reading.sheet:
        order.table |= {"data.sheet": draft.table.reading.sheet}  # the one on show
    app.commands.close_dialog()
    app.player.set_playing(False)
    app.commands.open_dialog("write")


def _draw_likely_encodings(gui: Gui, app: AppState, area: Rect, draft: Draft) -> None:
    """Cut from the top of `area`."""
    gui.canvas.prose(area, "Which of these reads rightly?", 13, gap=4)
    across = min(len(draft.likely_encodings), 2)
    cells: list[Rect] = []
    for name, sample in draft.likely_encodings.items():
        cells = cells or columns(cut_top(area, theme.ROW, 8), across, 8)
        choose = partial(app.documents.amend, {"data.encoding": name})
        button(gui, f"encoding:{name}", cells.pop(0), f"{name}: {sample[:60]}", choose)


def _draw_options(gui: Gui, app: AppState, area: Rect, draft: Draft) -> None:
    table = draft.table
    reading = draft.table.reading if draft.table is not None else None
    options: dict[str, tuple[Mapping[Any, str], object]] = {}
    if table is not None:
        options["data.label"] = {name: name for name in table.names}, draft.label
    if table is not None and Column(draft.label) in table.columns:  # a numeric label
        tasks = KEYS["data.task"].setting.names
        options["data.task"] = tasks, draft.settings.get("data.task", "classify")
    if reading and len(reading.sheets) > 1:
        options["data.sheet"] = {name: name for name in reading.sheets}, reading.sheet
    for name in ("encoding", "delimiter", "decimal", "header"):
        key = f"data.{name}"
        found = getattr(reading, name, None)
        if draft.likely_encodings and name != "encoding":
            continue  # these are found by themselves, once the text can be read
        if table is None or (found is not None and draft.from_file):
            choices = KEYS[key].choices or dict.fromkeys([*_ENCODINGS, *filter(None, [found])])
            names = {choice: setting_value(key, choice) for choice in choices}
            options[key] = names, draft.settings.get(key) if found is None else found

    def choose(key: str, value: object) -> None:
        if key == "data.task":
            _set_task(app, draft, value)
            return
        outdated = ("data.features", "data.task") if key == "data.label" else ()
        app.documents.amend({**dict.fromkeys(outdated), key: value})

    # Each gets the room that its choice needs, and they share what is left.
    needs = [
        max(gui.canvas.measure(texts.get(value, "Choose…")) + 38, 90)
        for texts, value in options.values()
    ]
    room = area.w - 12 * (len(options) - 1)
    spare = min(max(room - sum(needs), 0) / max(len(options), 1), 80)
    squeeze = min(room / max(sum(needs), 1), 1)
    for need, (key, (texts, value)) in zip(needs, options.items(), strict=True):
        cell = cut_left(area, need * squeeze + spare, 12)
        setting = KEYS[key].setting
        gui.canvas.text(setting.label, cell.x, cut_top(cell, 22).centery, 12, theme.MUTED)
        dropdown(gui, f"preview:{key}", cell, texts, value, partial(choose, key), setting.help)
