"""The control for any setting, made from its declaration."""

import math
import re
from collections.abc import Callable

from learnscope.base.errors import InputError
from learnscope.runs.setting_keys import Key
from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import cut_left, cut_right, cut_top
from learnscope.ui.widgets.buttons import key_chip, segmented
from learnscope.ui.widgets.dropdown import dropdown
from learnscope.ui.widgets.field import number_field, text_field
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.ui.widgets.slider import slider
from learnscope.workbench.context import Context
from learnscope.workbench.text.wording import setting_value

LABEL_WIDTH = 90


def is_short(gui: Gui) -> bool:
    if gui.stage.in_lesson:
        return gui.crowded
    return gui.scene_room.h < (676 if gui.crowded else 586)


def cut_row(gui: Gui, area: Rect, height: float = theme.ROW) -> Rect:
    """Room for a control, and a gap below it that closes up in a short window."""
    return cut_top(area, height, 2 if is_short(gui) else 10)


def caption(gui: Gui, area: Rect, label: str, shortcut: str = "") -> Rect:
    """Cut a line for a control's name and key. Returns the room left on its right."""
    line = cut_top(area, 22, 2)
    gui.canvas.text(label, line.x, line.centery)
    if shortcut:
        line.w = key_chip(gui.canvas, shortcut, line.right, line.centery) - 6 - line.x
    return line


def _cut_labelled_row(gui: Gui, area: Rect, label: str) -> Rect:
    """Room for a control, with its name on the left."""
    row = cut_row(gui, area)
    gui.canvas.text(label, cut_left(row, LABEL_WIDTH).x, row.centery)
    return row


def begin_setting(gui: Gui, area: Rect, name: str) -> None:
    """Mark the top of its room, so that a lesson's ring goes round its label as well."""
    if name == gui.pointed:
        gui.add(Control(f"{name}:top", Rect(area.x - 3, area.y + 2, area.w + 6, 1)))


def setting_control(
    gui: Gui,
    context: Context,
    area: Rect,
    key: Key,
    value: object,
    shortcut: str = "",
    *,
    inline: bool = False,
) -> None:
    """Cut it from the top of `area`. `inline` puts a list of choices beside its name."""
    name = key.name
    tip = key.setting.help + ("" if key.setting.live else " Restarts the run.")
    begin_setting(gui, area, name)

    def change(new: object) -> None:
        context.commands.change({name: new})

    if isinstance(value, tuple) and key.schema.get("items", {}).get("type") == "integer":
        _sizes_field(gui, area, key, value, change, tip)
        return
    if key.schema["type"] in ("array", "string") and not key.choices:
        _words_field(gui, area, key, value, change, tip)
        return
    if (
        inline
        and len(key.choices) > 2
        and not shortcut
        and max(map(len, key.setting.names.values()), default=0) < 14
    ):
        rect = _cut_labelled_row(gui, area, key.setting.label)
    else:
        line = caption(gui, area, key.setting.label, shortcut)
        rect = cut_row(gui, area) if key.choices else line
    if key.choices:
        options = {choice: setting_value(name, choice) for choice in key.choices}
        widget = segmented if len(options) == 2 else dropdown
        widget(gui, name, rect, options, value, change, tip)
        return

    def typed(number: float) -> None:
        if key.setting.percent:
            number /= 100
        whole = key.schema["type"] == "integer" and number.is_integer()
        if key.setting.percent and not 0 <= number <= key.schema.get("maximum", math.inf):
            raise InputError(
                f"{key.setting.label} must be from 0 to {key.schema.get('maximum', 1):.0%}."
            )
        context.commands.change({name: int(number) if whole else number})

    number_field(
        gui,
        name,
        cut_right(rect, 68 if value is not None else 80),
        setting_value(name, value),
        typed,
        boxed=False,
        tip=tip,
    )
    if key.setting.slider and isinstance(value, int | float | None):
        low, high = key.setting.slider
        optional = None in key.setting.names  # which is then at the far end

        def slid(share: float, gesture: object) -> None:
            context.commands.change(
                {name: None if optional and share > 0.98 else _value_at(key, share)}, gesture
            )

        rect = cut_row(gui, area, 18)
        share = 1.0 if value is None else _share_of(key, value)
        slider(
            gui,
            f"{name}:slider",
            rect,
            share,
            slid,
            tip,
            1 / (high - low) if isinstance(value, int) and high < 50 else 0.02,
        )
    elif key.setting.names:  # the usual values
        segmented(gui, f"{name}:usual", cut_row(gui, area), key.setting.names, value, change, tip)
    else:
        cut_row(gui, area, 0)


def _words_field(
    gui: Gui, area: Rect, key: Key, value: object, change: Callable[[object], None], tip: str
) -> None:
    """For text, or for a list with commas between its items. Left empty, it is the default."""

    def typed(text: str, entered: bool) -> None:
        if key.schema["type"] == "array":
            change([item.strip() for item in text.split(",") if item.strip()])
        else:
            change(text or None)

    shown = ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value or "")
    caption(gui, area, key.setting.label)
    text_field(gui, key.name, cut_row(gui, area), shown, typed, tip=tip)


def _sizes_field(
    gui: Gui,
    area: Rect,
    key: Key,
    sizes: tuple[int, ...],
    change: Callable[[object], None],
    tip: str,
) -> None:
    def typed(text: str, entered: bool) -> None:
        words = re.findall(r"[^\s,;\[\]]+", text.lower().replace("none", ""))
        if not all(word.isdecimal() and len(word) < 10 for word in words):
            raise InputError(f"{key.setting.label} must be {key.allowed}, as in 20, 40.")
        if tuple(map(int, words)) != sizes:
            change(list(map(int, words)))

    shown = setting_value(key.name, sizes)
    if gui.canvas.measure(shown) + 12 <= area.w - LABEL_WIDTH:
        rect = _cut_labelled_row(gui, area, key.setting.label)
    else:  # a long list needs the whole width
        caption(gui, area, key.setting.label)
        rect = cut_row(gui, area)
    text_field(gui, key.name, rect, shown, typed, tip=f"{tip} Type sizes with commas between them.")


def _share_of(key: Key, value: float) -> float:
    low, high = key.setting.slider or (0, 1)
    if key.setting.logarithmic:
        return (math.log(value) - math.log(low)) / math.log(high / low)
    return (value - low) / (high - low)


def _value_at(key: Key, share: float) -> float:
    """Rounded, as a person would have chosen it."""
    low, high = key.setting.slider or (0, 1)
    if key.setting.logarithmic:
        value = float(f"{low * (high / low) ** share:.2g}")
    else:
        value = round(low + (high - low) * share, 2 if high > 0.1 else 4)
    return round(value) if key.schema["type"] == "integer" else value
