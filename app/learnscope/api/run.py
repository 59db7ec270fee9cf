"""`learnscope.Run`: a thin face on the very run that the window and the commands drive."""

from __future__ import annotations

import os
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from learnscope.api.classes import as_values
from learnscope.api.new_rows import grid_for, ready_values
from learnscope.api.picture import Picture
from learnscope.api.starting import first_run, has_text_labels, settings_from
from learnscope.base.arrays import Flags
from learnscope.base.errors import InputError
from learnscope.base.interrupts import deferring_interrupts
from learnscope.models.learner import Until
from learnscope.models.linear.own_rule import Rule, RuleFunction
from learnscope.runs import loading, run, saving
from learnscope.runs.events import Change
from learnscope.runs.limits import step_limit
from learnscope.runs.opening import side_of
from learnscope.runs.predicting import NewRows, class_scores, notes_on_values, predictions
from learnscope.runs.report import obstacle, report, settings_in_force
from learnscope.workbench.documents.export_options import PictureOptions

if TYPE_CHECKING:
    from learnscope.api.widget import Widget
    from learnscope.ui.backends.notebook.scene import Moment, Scene

FilePath = str | os.PathLike[str]


class Run:
    """One learner on some data, at some step of its history.

    `data` is a lesson's or source's name, a path, a data frame, rows, or a 3-D array of images.
    `labels` has one for each row; without it, the `label` setting names a column. Any setting is a
    keyword, by its last word: `kind="network"`, `hidden=[8]`. `rule` is your own update rule.
    """

    def __init__(
        self,
        data: Any = None,
        labels: Any = None,
        /,
        *,
        rule: RuleFunction | None = None,
        **settings: Any,
    ) -> None:
        inner = first_run(data, labels, settings_from(settings | {"rule": rule}))
        self._adopt(inner, has_text_labels(data, labels, inner.start.prepared.dataset.label))
        for note in (*self._run.start.prepared.dataset.notes, *self._run.experiment.unused):
            unused = note in self._run.experiment.unused
            warnings.warn(
                f"{note} has no effect on this data and learner." if unused else note, stacklevel=2
            )

    def _adopt(self, inner: run.Run, text_labels: bool = False) -> Self:
        self._latest = inner
        self._scene: Scene | None = None
        """That of the widget which it follows."""
        self._moment: Moment | None = None
        self._text_labels = text_labels
        self._seconds = 0.0
        return self

    def _like(self, inner: run.Run) -> Run:
        return Run.__new__(Run)._adopt(inner, self._text_labels)

    @property
    def _run(self) -> run.Run:
        """While a widget plays, each reading is of a later step. So a method reads this once."""
        if self._scene and (newer := self._scene.run_since(self._moment)):
            self._moment, self._latest = newer
        return self._latest

    @contextmanager
    def _changing(self) -> Iterator[run.Run]:
        """Its widget pauses, and then shows the result."""
        if self._scene and self._scene.app.is_closing:
            self._latest = self._run
            self._scene = None
        if self._scene is None:
            yield self._latest
            return
        self._scene.set_playing(False)
        inner = self._run
        try:
            yield inner
        finally:
            self._moment = self._scene.put(inner)

    def __repr__(self) -> str:
        inner = self._run
        title = inner.experiment.kind.title
        dataset = inner.start.prepared.dataset
        task = f"{title} on {dataset.name}, label {dataset.label!r}"
        where = f"step {inner.step:,} of {inner.history.head:,}"
        return f"<learnscope.Run: {task}, {where}, {inner.status}>"

    @property
    def step(self) -> int:
        return self._run.step

    @property
    def last_step(self) -> int:
        """The furthest that it has been."""
        return self._run.history.head

    @property
    def status(self) -> run.Status:
        return self._run.status

    @property
    def settings(self) -> dict[str, Any]:
        """Those in force at this step, by their full names."""
        return settings_in_force(self._run)

    @property
    def classes(self) -> NDArray[Any]:
        """Sorted. From a file, numbers or truth values if they all are. Empty for regression."""
        return self._classes_of(self._run)

    def _classes_of(self, inner: run.Run) -> NDArray[Any]:
        names = inner.source.classes
        return np.array(names) if self._text_labels else as_values(names)

    def advance(self, steps: int | None = None, *, epochs: int | None = None) -> Self:
        """Train this much further, or until there is nothing left to learn.

        With no limit, it stops where `learnscope train` would. An exception in your own rule is
        raised here, with the run left at the step before.
        """
        if any(count is not None and count < 0 for count in (steps, epochs)):
            raise InputError("It cannot advance by a negative number. Use seek to go back.")
        with self._changing() as inner:
            began = time.perf_counter()
            if inner.status == "waiting" and inner.step == inner.history.head:
                raise InputError(obstacle(inner))
            limit = step_limit([inner], steps, epochs)
            with deferring_interrupts() as interrupts:
                inner.advance(int(limit), Until.DONE, lambda step: not interrupts)
            self._seconds += time.perf_counter() - began
        if interrupts:
            raise KeyboardInterrupt
        if inner.status == "diverged" and inner.learner.failure:
            raise inner.learner.failure
        if inner.status in ("diverged", "waiting"):
            warnings.warn(str(obstacle(inner)), stacklevel=2)
        return self

    def seek(self, step: int) -> Self:
        """Go to any step from 0 to `last_step`, exactly as it was."""
        with self._changing() as inner:
            if not 0 <= step <= inner.history.head:
                raise InputError(f"The run has steps 0 to {inner.history.head:,}, not {step:,}.")
            inner.seek(int(step))
        if inner.step != step:
            warnings.warn(
                f"Step {step:,} cannot be replayed. This is step {inner.step:,}.", stacklevel=2
            )
        return self

    def change(self, **settings: Any) -> Self:
        """Change live settings from this step on. Any later steps are replaced."""
        if settings.keys() & {"rule", "model.rule"}:
            raise InputError("A rule cannot change mid-run. Use restarted(rule=…).")
        with self._changing() as inner:
            inner.apply(Change(settings_from(settings)))
        return self

    def copy(self) -> Run:
        """A run of its own, at this step and with this history. It follows no widget."""
        return self._like(run.Run.resume(self._run.record()))

    def restarted(self, **settings: Any) -> Run:
        """A new run at step 0, on the same data, with any settings changed."""
        changes = settings_from(settings)
        if "data.source" in changes:
            raise InputError("For other data, make a new learnscope.Run.")
        inner = self._run
        return self._like(inner.restarted(inner.experiment.changed(changes)))

    def explain(self) -> dict[str, Any]:
        """The arithmetic of the step that led here. Empty at step 0."""
        step = self._run.learner.explain()
        found = {row.name: row.value for row in step.rows()} if step else {}
        return {name: v.item() if isinstance(v, np.generic) else v for name, v in found.items()}

    def predict(self, data: Any) -> NDArray[Any]:
        """A class, or a measurement, for each row: of an array, a data frame or a file."""
        inner = self._run
        values, blank = _rows(inner, data)
        answers = predictions(inner, values)
        if not inner.source.classes:
            return _with_gaps(answers, blank, np.nan)
        return _with_gaps(self._classes_of(inner)[answers], blank, None)

    def scores(self, data: Any) -> NDArray[np.float64]:
        """(rows, classes): a network's outputs, trees' shares, or a linear rule's sums."""
        inner = self._run
        if not inner.source.classes:
            raise InputError("A regression has no classes to score. Use predict.")
        values, blank = _rows(inner, data)
        return _with_gaps(class_scores(inner, values), blank, np.nan)

    def report(self) -> dict[str, Any]:
        """What `learnscope train --json` prints."""
        return report(self._run, self._seconds)

    def curves(self) -> list[dict[str, float]]:
        """The points of its curves up to this step, ready for `pandas.DataFrame`."""
        return [
            {"step": s, "samples": seen, **scores} for s, seen, scores in self._run.curve_so_far()
        ]

    def picture(
        self,
        view: str | None = None,
        *,
        size: tuple[int, int] | None = None,
        tab: str | None = None,
        dark: bool = False,
    ) -> Picture:
        """The scene, or one view such as "main", "step" or "curves". Needs no display."""
        size = size or ((640, 480) if view else (1280, 800))
        return Picture([self._run], PictureOptions(size, view, tab, dark))

    def show(self) -> Run:
        """Open the window on a copy, and wait until it is closed. Returns side A as it was left."""
        from learnscope.ui.backends.desktop.window import open_window

        copy = run.Run.resume(self._run.record())
        left = open_window(lambda app: app.player.open("Getting ready", lambda: [copy]))
        return self._like(left[0] if left else copy)

    def widget(
        self,
        view: str | None = None,
        *,
        height: int | None = None,
        tab: str | None = None,
        dark: bool | None = None,
        play: bool | None = None,
    ) -> Widget[Run]:
        """The live scene, or one view of it, for a notebook. From now on this run follows it.

        Unless told, it has the notebook's theme, and plays if the run has taken no step.
        """
        if not find_spec("anywidget"):
            raise ModuleNotFoundError(
                'A widget needs anywidget. In learnscope\'s folder: pip install ".[notebook]"',
                name="anywidget",
            )
        from learnscope.api.widget import Widget, check_height, open_scene

        if height is None:
            height = 480 if view else 600
        check_height(height)
        inner = self._run
        if play is None:
            play = inner.history.head == 0
        self._scene = open_scene(inner, view, tab, dark, play)
        self._moment = None
        widgets_own = self._like(inner)  # which stays with it when this run gets a newer widget
        widgets_own._scene = self._scene
        return Widget(self._scene, widgets_own, height)

    def save(self, path: FilePath) -> None:
        if Path(path).suffix.lower() != saving.SUFFIX:
            raise InputError(
                f"The name must end in {saving.SUFFIX}, as in {Path(path).stem}{saving.SUFFIX}."
            )
        saving.save([self._run.record()], Path(path).expanduser())

    def __getstate__(self) -> tuple[bytes, RuleFunction | None, bool]:
        """Pickled as a saved run, so that joblib can send it between processes."""
        inner = self._run
        rule = inner.experiment.given.get("model.rule")
        return (
            saving.as_bytes([inner.record()]),
            getattr(rule, "function", None),
            self._text_labels,
        )

    def __setstate__(self, state: tuple[bytes, RuleFunction | None, bool]) -> None:
        self._adopt(loading.from_bytes(state[0], state[1] and Rule.of(state[1]))[0], state[2])


def _rows(inner: run.Run, data: Any) -> tuple[NDArray[Any], Flags | None]:
    """The values and, for a file, which of its rows are blank."""
    dataset = inner.start.prepared.dataset
    if isinstance(data, str | os.PathLike):
        rows = NewRows(inner, Path(data).expanduser())
        values = rows.values
        blank = rows.blank
        notes = rows.notes
    elif (ready := ready_values(dataset, data)) is not None:
        values = ready
        blank = None
        notes = list(notes_on_values(inner, ready))
    else:
        rows = NewRows(inner, grid_for(dataset, data))
        values = rows.values
        blank = None
        notes = rows.notes
    for note in notes:
        warnings.warn(note, stacklevel=3)
    return values, blank


def _with_gaps(answers: NDArray[Any], blank: Flags | None, gap: float | None) -> NDArray[Any]:
    if blank is None or not blank.any():
        return answers
    spread = np.full((len(blank), *answers.shape[1:]), gap)
    spread[~blank] = answers
    return spread


def load(path: FilePath, *, rule: RuleFunction | None = None, side: str = "A") -> Run:
    """Open a saved run, or one side of a comparison. One made with your rule needs it to go on."""
    runs = loading.load(Path(path).expanduser(), rule and Rule.of(rule))
    return Run.__new__(Run)._adopt(side_of(runs, side))
