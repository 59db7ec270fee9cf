"""The drawing, described for a screen reader. `mirror.js` makes an element of each item.

It is all derived from the words that were drawn and the controls that were declared, so a view
needs no code for it.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from learnscope.ui.drawing.geometry import Rect, enclosing
from learnscope.ui.drawing.transcript import Section, Transcript, Words
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.playback.frame import Frame
from learnscope.workbench.text.wording import setting_value

Item = dict[str, Any]
SAME_LINE = 3
"""Words whose middles differ in height by less than this are read as one line."""
_NAMED_BY_SETTING = ("textbox", "combobox", "slider")


def _spoken(id: str) -> str:
    return re.sub(r"[:_.]", " ", id.removesuffix(":0")).capitalize()


def _role(control: Control) -> str:
    """Empty for a place that only has a tooltip, or scrolls."""
    if control.role:
        return control.role
    if control.activate:
        return "button"
    if control.key:
        return "application"  # which tells a screen reader to pass the arrow keys on
    return "img" if control.grab and not control.scrolls else ""


def _lines(words: list[Words]) -> Iterator[Words]:
    """A row of working is drawn in pieces, and must be heard whole, from left to right."""
    rows: list[list[Words]] = []
    for each in words:
        level = (row for row in rows if abs(row[0].rect.centery - each.rect.centery) < SAME_LINE)
        if row := next(level, None):
            row.append(each)
        else:
            rows.append([each])
    for row in rows:
        row.sort(key=lambda each: each.rect.x)
        text = " ".join(each.text for each in row)
        rect = enclosing(each.rect for each in row)
        yield Words(text, rect, row[0].visible)


class Mirror:
    """Of the drawing that has just been made."""

    def __init__(self, gui: Gui, frame: Frame | None, density: float) -> None:
        self._gui = gui
        self._experiment = frame.side.experiment if frame else None
        self._to_css = gui.canvas.scale / density
        self._reachable = {id(control) for control in gui.controls}

    def describe(self, transcript: Transcript) -> list[Item]:
        described = []
        seen = Counter[str]()
        for section in transcript.sections:
            if items := list(self._items(section)):
                seen[section.name] += 1
                name = _spoken(section.name)
                if section.role == "dialog":
                    name = next((item["text"] for item in items if "text" in item), "")
                    name = name.removesuffix(" (key Esc)")
                key = f"{section.role} {section.name} {seen[section.name]}"
                described.append({"key": key, "role": section.role, "name": name, "items": items})
        return described

    def focus(self) -> str | None:
        gui = self._gui
        if gui.editor:
            return gui.editor.id
        options = (each.id for each in gui.controls if each.role == "option" and each.chosen)
        return next(options, gui.menu or gui.focus)

    def wheels(self) -> list[Item]:
        """Where the wheel does something, topmost first. Elsewhere it scrolls the web page."""
        ids = {control.id for control in self._gui.controls}
        return [
            {"box": self._box(control.rect), "zooms": not control.scrolls}
            for control in reversed(self._gui.controls)
            if control.wheel and (control.grab or f"{control.id}:bar" in ids)
        ]

    def _items(self, section: Section) -> Iterator[Item]:
        entries: list[Words | Item] = []
        face: Rect | None = None
        """Of the last control. The words on it are its name, and are not read again."""
        on_face: list[str] = []
        for entry in section.entries:
            if isinstance(entry, Control):
                if id(entry) in self._reachable and _role(entry):
                    on_face = []
                    face = entry.rect if entry.role or entry.activate else None
                    entries.append({"control": entry, "words": on_face})
            elif isinstance(entry, Words) and entry.text.strip():
                if face is not None and self._lies_on(entry, face):
                    on_face.append(entry.text)
                else:
                    entries.append(entry)
        for are_words, run in groupby(entries, lambda entry: isinstance(entry, Words)):
            group: list[Any] = list(run)
            if are_words:
                yield from map(self._text, _lines(group))
            else:
                yield from (self._control(**each) for each in group)

    @staticmethod
    def _lies_on(words: Words, face: Rect) -> bool:
        if face:
            return face.collidepoint(words.rect.center)
        return abs(words.rect.centery - face.y) < SAME_LINE  # it is scrolled out of sight

    def _text(self, line: Words) -> Item:
        return {"text": line.text, "box": self._box(line.rect.clip(line.visible))}

    def _control(self, control: Control, words: list[str]) -> Item:
        role = _role(control)
        tip = control.tip.replace("`", "")
        item: Item = {"id": control.id, "role": role, "box": self._box(control.rect)}
        item["name"] = self._name(control, role, " ".join(words), tip)
        item["tip"] = tip if tip != item["name"] else ""
        item["disabled"] = not (control.activate or control.key or control.grab)
        item["chosen"] = control.chosen
        item["value"] = control.value
        if role == "combobox":
            item["expanded"] = self._gui.menu == control.id
        elif role == "textbox":
            item["covered"] = self._gui.under(control.rect.center) is not control
        elif role == "slider" and self._setting(control) and self._experiment:
            item["reading"] = setting_value(control.name, self._experiment.values.get(control.name))
        return item

    def _setting(self, control: Control) -> str:
        """The label of the setting that it changes, if it changes one."""
        key = self._experiment.keys.get(control.name) if self._experiment else None
        return key.setting.label if key else ""

    def _name(self, control: Control, role: str, words: str, tip: str) -> str:
        setting = self._setting(control)
        if role in _NAMED_BY_SETTING:
            return setting or control.label or _spoken(control.id)
        name = control.label or words
        if role == "radio":
            return f"{setting or _spoken(control.name)}: {name}"
        if role == "button" and (
            len(name) < 2 or name.startswith("(key ")
        ):  # an icon, a sign or a key
            return tip or name or _spoken(control.id)
        return name or _spoken(control.id)

    def _box(self, rect: Rect) -> list[float]:
        return [round(length * self._to_css, 1) for length in rect]
