"""Choosing a file to open, or a place to save. It can neither delete nor overwrite unasked."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from learnscope.base.errors import InputError
from learnscope.runs.opening import is_link
from learnscope.runs.saving import SUFFIX
from learnscope.ui import theme
from learnscope.ui.dialogs.panel import panel
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.export_request import order_of
from learnscope.ui.exporting import export
from learnscope.ui.layout import cut_bottom, cut_left, cut_right, cut_top
from learnscope.ui.widgets.buttons import button, icon_button
from learnscope.ui.widgets.field import text_field
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.app_state import AppState
from learnscope.workbench.documents.browsing import OPENABLE, is_idx_file, list_folder
from learnscope.workbench.documents.export_options import EXPORTS
from learnscope.workbench.documents.files import FileRequest
from learnscope.workbench.documents.recovery import recovery_folder
from learnscope.workbench.playback.frame import Frame


@dataclass
class _Chooser:
    gui: Gui
    app: AppState
    suffix: str | None
    """Of the file to write. None when opening."""
    use: Callable[[Path], None]
    folder: Path
    name: str
    other_suffixes: tuple[str, ...]
    """Formats that a typed name may ask for instead."""
    fresh: bool = True
    to_replace: Path | None = None

    def enter(self, folder: Path) -> None:
        self.folder = Path(os.path.normpath(folder))
        self.to_replace = None
        self.gui.forget("dialog:listing")

    def go_to(self, place: Path) -> None:
        self.enter(place)
        self.fresh = True

    def typed(self, text: str, entered: bool) -> None:
        if text != self.name:
            self.name = text
            self.to_replace = None
        if entered:
            self.confirm()

    def pick(self, path: Path) -> None:
        self.typed(path.name, entered=not self.suffix)

    def confirm(self) -> None:
        name = self.name.strip().strip('"')  # Windows puts quotes round a copied path
        if not self.suffix and is_link(name):
            from learnscope.workbench.links.opening import open_link

            self.app.commands.close_dialog()
            open_link(self.app, name)
            return
        if not (name or self.suffix):  # then a folder of images is opened by any of its files
            name = next((path.name for path in self.folder.glob("*") if is_idx_file(path)), "")
        if not name:
            raise InputError("Type a name, or choose a file from the list.")
        path = self.folder / os.path.expanduser(name)  # noqa: PTH111 (never raises, unlike Path's)
        if path.is_dir():
            self.enter(path)
            self.name = ""
            self.fresh = True
            return
        documents = self.app.documents
        if self.suffix:
            path = (
                path
                if path.suffix.lower() in (self.suffix, *self.other_suffixes)
                else path.with_name(path.name + self.suffix)
            )
            if path.exists() and path != self.to_replace:
                self.to_replace = path
                self.fresh = True
                return
            if not path.parent.is_dir():
                raise InputError(f"The folder {path.parent} does not exist.")
        elif not path.exists():
            raise InputError(f"There is no file {path}.")
        if path.parent != recovery_folder():
            documents.folder = path.parent
        self.app.commands.close_dialog()
        self.use(path)


FILE_DIALOGS = ("open", "save", "write", "save_lesson")


def _request(gui: Gui, app: AppState, frame: Frame) -> FileRequest:
    dialog = app.display.dialog
    if dialog == "open":
        return FileRequest("Open a table, images, a lesson, a saved run or a link", app.open)
    order = replace(order_of(gui), kind="lesson") if dialog == "save_lesson" else order_of(gui)
    source = frame.side.experiment.data.source
    if dialog == "write" and order.kind == "predictions":
        source = order.table["data.source"]
    stem = re.sub(r"\W+", "-", Path(source).stem)
    if dialog == "save":
        return FileRequest("Save the run", app.documents.save, stem + SUFFIX)
    if order.suffix in (".csv", ".toml"):
        stem += f"-{order.kind}"
    write = partial(export, gui.backend, app, frame, order)
    suffixes = EXPORTS[order.kind].suffixes
    return FileRequest(f"Save the {order.kind}", write, stem + order.suffix, suffixes)


def draw_files(gui: Gui, app: AppState, frame: Frame) -> None:
    request = _request(gui, app, frame)
    if app.files.take_over(request):
        app.commands.close_dialog()
        return
    canvas = gui.canvas
    saving = Path(request.name).suffix or None
    new = partial(
        _Chooser,
        gui,
        app,
        saving,
        request.use,
        app.documents.folder,
        request.name,
        request.other_suffixes,
    )
    chooser = gui.remember(f"dialog:files:{app.display.dialog}", new)
    area = panel(gui, request.title, 680, 520, app.commands.close_dialog)

    footer = cut_bottom(area, 32, 10)
    confirm = cut_right(footer, 96, 8)
    canvas.text("Name", cut_left(footer, 46).x, footer.centery)
    fresh = chooser.fresh
    chooser.fresh = False
    text_field(
        gui,
        "file:name",
        footer,
        chooser.name,
        chooser.typed,
        start_editing=fresh,
        tip="A name, or a whole path." if saving else "A name, a whole path, or a link.",
    )
    label = "Save" if saving else "Open"
    if chooser.to_replace:
        label = "Replace"
    button(gui, "file:confirm", confirm, label, chooser.confirm, look="primary")
    if chooser.to_replace:
        text = f"{chooser.to_replace.name} exists. Replace it, or type another name."
        lines = len(canvas.lines(text, area.w, 13))
        canvas.prose(cut_bottom(area, 19 * lines, 4), text, 13, theme.WRONG)

    line = cut_top(area, theme.ROW, 8)
    icon_button(
        gui,
        "file:up",
        cut_left(line, theme.ROW, 6),
        "up",
        lambda: chooser.enter(chooser.folder.parent),
        "Up one folder",
    )
    places = {"Home": Path.home()}
    if not saving and recovery_folder().is_dir():
        places["Recovered"] = recovery_folder()
    for name, place in places.items():
        button(
            gui,
            f"file:{name}",
            cut_right(line, canvas.measure(name) + 24, 6),
            name,
            partial(chooser.go_to, place),
        )
    _draw_folder_name(canvas, line, str(chooser.folder))
    _draw_listing(gui, app, area, chooser)


def _draw_folder_name(canvas: Canvas, rect: Rect, path: str) -> None:
    if len(canvas.lines(path, rect.w, 12)) == 2:
        canvas.paragraph(path, rect.x, rect.y - 2, rect.w, 12, theme.MUTED)
    else:
        canvas.text(path, rect.x, rect.centery, 12, theme.MUTED, room=rect.w)


def _draw_listing(gui: Gui, app: AppState, area: Rect, chooser: _Chooser) -> None:
    canvas = gui.canvas
    folder = chooser.folder
    canvas.box(area, theme.CARD, theme.OUTLINE)
    area = area.inflate(-24, -8)
    visit = gui.remember("dialog:listing:visit", object)
    entries = app.background.get(
        "folder",
        visit,
        partial(list_folder, folder, {chooser.suffix} if chooser.suffix else OPENABLE),
    )
    if isinstance(entries, str) or entries == []:
        words = str(entries or "No files of that kind here.")
        top = area.centery - 9
        canvas.paragraph(words, area.centerx, top, area.w, 13, theme.MUTED, align="centre")
        return
    with scrolling(gui, "dialog:listing", area) as content:
        lines = [(cut_top(content, 27), *entry) for entry in entries or []]
        in_sight = area.inflate(0, 80)
        lines = [line for line in lines if line[0].colliderect(in_sight)]
        names = canvas.names([path.name for _, path, _ in lines], area.w - 32)
        for (line, path, is_folder), name in zip(lines, names, strict=True):
            choose = partial(chooser.enter if is_folder else chooser.pick, path)
            if gui.add(Control(f"entry:{path.name}", line, choose)):
                canvas.box(line, theme.WELL)
            canvas.icon(
                "folder" if is_folder else "file",
                (line.x + 12, line.centery),
                theme.ACCENT if is_folder else theme.MUTED,
                16,
            )
            canvas.text(name, line.x + 28, line.centery)
