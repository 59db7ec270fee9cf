"""Writing an export, on the player's thread."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from learnscope.base.errors import InputError
from learnscope.runs.experiment import Experiment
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
from learnscope.runs.rules_export import write_rules
from learnscope.ui.backend import Backend
from learnscope.ui.export_request import Order
from learnscope.ui.family import family_of
from learnscope.ui.pictures.animation import write_animation
from learnscope.ui.pictures.studio import studio, write_picture
from learnscope.ui.scenes.general import CARDS_OF_TABS
from learnscope.workbench.app_state import AppState
from learnscope.workbench.context import Context
from learnscope.workbench.editing.session import Session
from learnscope.workbench.lessons.writing import write_lesson
from learnscope.workbench.playback.frame import Frame


def rules_of(context: Context) -> Iterator[str] | None:
    """None for a model that cannot be put as if/then rules."""
    side = context.frame.side
    if own := family_of(side).rules:
        return own(context)
    return side.model.rules(side.start.prepared.dataset)


def _who_predicted(session: Session) -> str:
    run = session.run
    label = run.start.prepared.dataset.label
    who = f"{run.experiment.kind.title} for {label!r}, at step {run.step:,}."
    if len(session.runs) > 1:
        return f"Side {'AB'[session.side]} predicted: {who}"
    return who


def export(backend: Backend, app: AppState, frame: Frame, wanted: Order, path: Path) -> None:
    order = replace(wanted)
    arrange = app.likeness()
    tab = app.display.page
    if order.view == "main":  # a picture has room for the card that a tab stands in for
        order.view = CARDS_OF_TABS.get(tab, "main")
    shown = app.display.switched_on()
    rules = rules_of(app.context(frame)) if order.kind == "rules" else None

    def progress(share: float) -> None:
        if not app.is_closing:  # quitting cancels other long work, but lets an export finish
            app.player.progress(share)

    def write(session: Session) -> None:
        run = session.run
        first, last = order.stretch(session.run.history.head)
        check_not_an_input(path, training_files(run))
        notes: list[str] = []
        if order.kind in ("picture", "animation"):
            options = order.options(app.display.dark)
            options.check_for(path.suffix.lower())
            with studio(backend, session.runs, options, arrange) as taking:
                if order.kind == "picture":
                    write_picture(taking, path)
                else:
                    write_animation(taking, first, last, path, progress)
        elif order.kind == "lesson":
            write_lesson(session.runs, tab, shown, path)
        elif order.kind == "rules":
            if rules is None:
                raise InputError("There are no rules yet.")
            write_rules(rules, path)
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
        app.messages.say(" ".join([f"Wrote {path}.", *notes]) if notes else f"Wrote {path}")

    app.player.send(write, label=f"Writing {path.name}")
