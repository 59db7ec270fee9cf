"""What the user has asked to export, and the writing of it on the player's thread."""

import math
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path

from learnscope.base.errors import InputError
from learnscope.runs.experiment import Experiment, Values
from learnscope.runs.exports import (
    check_not_an_input,
    curve_rows,
    data_rows,
    past_steps,
    step_rows,
    training_files,
    write_csv,
)
from learnscope.runs.predicting import NewRows
from learnscope.runs.rules_file import write_rules
from learnscope.workbench.app_state import AppState
from learnscope.workbench.documents.export_options import Export, PictureOptions
from learnscope.workbench.editing.session import Session
from learnscope.workbench.lessons.writing import write_lesson
from learnscope.workbench.playback.frame import Frame


@dataclass
class Order:
    """What the user has asked for so far."""

    kind: Export = "picture"
    view: str | None = None
    size: tuple[int, int] = (1920, 1200)
    small: tuple[int, int] = (960, 600)
    """The size for an animation."""
    frames: int = 60
    first: int = 0
    last: float = math.inf
    table: Values = field(default_factory=dict)
    """The file to make predictions for, and how to read it."""

    def stretch(self, head: int) -> tuple[int, int]:
        last = int(min(self.last, head))
        return min(self.first, max(last - 1, 0)), last

    def options(self, dark: bool) -> PictureOptions:
        if self.kind == "animation":
            return PictureOptions(self.small, self.view, dark=dark, frames=self.frames)
        return PictureOptions(self.size, self.view, dark=dark)


def _who_predicted(session: Session) -> str:
    run = session.run
    label = run.start.prepared.dataset.label
    who = f"{run.experiment.kind.title} for {label!r}, at step {run.step:,}."
    if len(session.runs) > 1:
        return f"Side {'AB'[session.side]} predicted: {who}"
    return who


def export(app: AppState, frame: Frame, wanted: Order, path: Path) -> None:
    order = replace(wanted)
    arrange = app.likeness()
    tab = app.page
    shown = app.switched_on()
    tree = app.tree_focus.tree_of(frame.side) if order.kind == "rules" else None

    whose = app.tree_focus.whose_rules(frame.side)

    def progress(share: float) -> None:
        if not app.is_closing:  # quitting cancels other long work, but lets an export finish
            app.player.progress(share)

    def write(session: Session) -> None:
        from learnscope.ui.picture import studio, write_gif, write_png  # which imports this module

        run = session.run
        (first, last) = order.stretch(session.run.history.head)
        check_not_an_input(path, training_files(run))
        notes: list[str] = []
        if order.kind in ("picture", "animation"):
            with studio(session.runs, order.options(app.dark), arrange) as taking:
                if order.kind == "picture":
                    write_png(taking, path)
                else:
                    write_gif(taking, first, last, path, progress)
        elif order.kind == "lesson":
            write_lesson(session.runs, tab, shown, path)
        elif order.kind == "rules":
            if tree is None:
                raise InputError("There is no tree yet.")
            dataset = run.start.prepared.dataset
            rules = tree.rules(dataset.columns, dataset.classes, dataset.label)
            write_rules(chain([whose], rules) if whose else rules, path)
        elif order.kind == "predictions":
            reading = Experiment(order.table).data
            check_not_an_input(path, [reading.source])
            rows = NewRows(run, Path(reading.source).expanduser(), reading, progress)
            write_csv(path, rows.with_predictions())
            notes = [_who_predicted(session), *rows.notes]
        elif order.kind == "steps":
            write_csv(path, step_rows(past_steps(run, first, last, progress)))
        else:
            write_csv(path, curve_rows(run) if order.kind == "curves" else data_rows(run, progress))
        app.say(" ".join([f"Wrote {path}.", *notes]) if notes else f"Wrote {path}")

    app.player.send(write, label=f"Writing {path.name}")
