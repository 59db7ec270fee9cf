"""Files in a page: they come from the browser's picker or a drop, and leave as downloads.

On the way they lie in a folder that only Python can see, so no message may name that folder.
"""

import re
import secrets
from pathlib import Path
from typing import Any

from learnscope.base.errors import InputError
from learnscope.base.memory import require_room
from learnscope.runs.experiment_file import read_experiment
from learnscope.runs.opening import is_saved_run
from learnscope.ui.backends.browser.errands import Errands
from learnscope.workbench.app_state import AppState
from learnscope.workbench.documents.browsing import is_idx_file
from learnscope.workbench.documents.files import FileRequest
from learnscope.workbench.documents.recovery import recovery_folder

MOST_BYTES = 250_000_000
"""In the files that are opened at once."""
FILES_KEPT = 30
BYTES_KEPT = 100_000_000
"""Of the files that were opened earlier, which a lesson or kept work may want again."""


def _opened_folder() -> Path:
    return recovery_folder().parent / "opened"


def without_folders(text: str) -> str:
    return re.sub(rf"{re.escape(str(_opened_folder()))}/\w+/", "", text)


def _check_size(names: list[str], size: int) -> None:
    if size > MOST_BYTES:
        what = f"{names[0]} is" if len(names) == 1 else "These files are"
        raise InputError(
            f"{what} {size / 1e6:,.0f} MB, and a page opens at most {MOST_BYTES / 1e6:.0f} MB. "
            "Use a sample of the rows, or learnscope on the desktop."
        )
    require_room(2 * size)


def _is_lesson(path: Path) -> bool:
    return path.suffix.lower() == ".toml"


def _bring_table_to(lesson: Path) -> None:
    """A browser hands over files without their folders, so the table is found by name alone."""
    source = Path(str(read_experiment(str(lesson)).get("data.source", "")))
    if not source.suffix or source.exists():
        return
    table = lesson.with_name(source.name)
    if not table.exists():
        raise InputError(f"{lesson.name} needs {table.name}. Choose or drop the two together.")
    text = lesson.read_text("utf-8-sig")
    in_a_folder = rf"""(["'])[^"'\n]*[/\\]{re.escape(table.name)}\1"""
    lesson.write_text(re.sub(in_a_folder, lambda at: at[1] + table.name + at[1], text), "utf-8")


class PageFiles:
    writes_animations = False
    saving_label = "Download {}"
    about_dismissed_work = "It will not be offered again."

    def __init__(self, app: AppState, errands: Errands, browser: Any) -> None:
        self._app = app
        self._errands = errands
        self._browser = browser
        self._folder = _opened_folder() / secrets.token_hex(4)
        """Another tab may open another file of the same name."""

    def take_over(self, request: FileRequest) -> bool:
        if not request.name:
            self._errands.send("pick")
            return True
        path = self._unused_path(request.name)
        request.use(path)
        self._app.player.worker.submit(lambda: self._download(path))
        return True

    def receive(self, arrivals: Any) -> None:
        """Open what was picked or dropped: a list of the browser's `File`s."""
        names = [Path(str(each.name)).name for each in arrivals]
        _check_size(names, sum(each.size for each in arrivals))
        folder = self._folder_in_use()
        if any(is_idx_file(Path(name)) for name in names):  # a set has a folder to itself
            folder = _opened_folder() / secrets.token_hex(4) / "images"
        folder.mkdir(parents=True, exist_ok=True)
        paths = [folder / name for name in names]
        for arrival, path in zip(arrivals, paths, strict=True):
            if not self._browser.copyIn(arrival, str(path)):
                raise InputError(f"{path.name} cannot be read. If it is a folder, open its files.")
        self._tidy(paths)
        self._open_one_of(paths)

    def _open_one_of(self, paths: list[Path]) -> None:
        app = self._app
        leading = [path for path in paths if _is_lesson(path) or is_idx_file(path)]
        path = (leading or paths)[0]
        if _is_lesson(path):
            _bring_table_to(path)
        app.commands.close_dialog()
        app.open(path)
        if len(paths) > 1 and not leading:
            app.messages.say(f"One file opens at a time. This is {path.name}.")
        if is_saved_run(path.name):  # which is read only once
            app.player.worker.submit(lambda: path.unlink(missing_ok=True))

    def _source(self) -> Path:
        frame = self._app.frame
        return Path(frame.side.experiment.data.source if frame else "")

    def _folder_in_use(self) -> Path:
        """Beside the table in use, a corrected copy replaces it, and a lesson can name it."""
        if self._source().parent.parent == _opened_folder():
            return self._source().parent
        return self._folder

    def _unused_path(self, name: str) -> Path:
        folder = self._folder_in_use()
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / name
        while path.exists():
            path = path.with_stem(f"{path.stem}-new")
        return path

    def _download(self, path: Path) -> None:
        if path.exists():  # else it failed or was cancelled
            self._browser.download(str(path), path.name)
            path.unlink()

    def _tidy(self, arrived: list[Path]) -> None:
        tutor = self._app.tutor
        needed = {*arrived, self._source(), Path(tutor.lesson.name if tutor else "")}
        earlier = [
            path
            for path in _opened_folder().rglob("*")
            if path.is_file() and needed.isdisjoint((path, path.parent))
        ]
        earlier.sort(key=lambda path: path.stat().st_mtime, reverse=True)
        size = 0
        for count, path in enumerate(earlier):
            size += path.stat().st_size
            if count >= FILES_KEPT or size > BYTES_KEPT:
                path.unlink()
