"""Changing to other data, another scene or a whole recipe, keeping what still fits."""

from learnscope.data.catalogue import TITLES, holds_images
from learnscope.data.images.mnist import is_downloaded
from learnscope.models.registry import KINDS
from learnscope.runs.experiment import Experiment
from learnscope.runs.experiment_file import read_experiment
from learnscope.workbench.app_state import FIXED_POINTS, AppState
from learnscope.workbench.editing.adapting import usual_learner
from learnscope.workbench.editing.session import Session
from learnscope.workbench.text.remarks import BOUND_SET_UP


def choose_source(app: AppState, source: str) -> None:
    if not app.allows("data.source"):
        return
    app.tool = "draw" if source in ("blank", "curve") else "move"
    app.chose_data = True
    app.forget_error()
    label = "Downloading MNIST" if source == "mnist" and not is_downloaded() else "Reading"
    is_other = app.frame is None or app.frame.side.experiment.data.source != source
    leaving = is_other and not (app.tutor and app.tutor.page.asks_to_change("data.source"))
    if leaving:
        app.close_lesson()
    changes = {"data.source": source}
    app.player.send(lambda session: session.change(changes, leave_lesson=leaving), label=label)
    if holds_images(source):
        app.player.send(lambda session: app.player.set_playing(session.head == 0))


def follow_recipe(app: AppState, name: str) -> None:
    """Train a shipped experiment for images, on the images in use if there are some."""

    def follow(session: Session) -> None:
        experiment = session.run.experiment
        recipe = dict(read_experiment(name))
        own = experiment.given.keys() - {"seed", "data.source", "data.images", "model.rule"}
        if same_images := experiment.data.images:
            del recipe["data.source"]
        changes = dict.fromkeys(own) | recipe | {"model.kind": "network"}
        session.change(
            changes, restart=True, both_sides=not same_images, leave_lesson=not same_images
        )
        session.lesson_settings = ()  # the recipe is the user's choice
        app.player.set_playing(True)

    app.player.send(follow, label="Getting ready")


def enter_scene(app: AppState, family: str) -> None:
    """With the same data, where the scene's learners can use it."""
    app.close_lesson()
    if family == "Digits":
        if app.frame and app.frame.side.start.prepared.dataset.name not in TITLES.values():
            app.say("The Digits scene needs images. Ctrl+Z brings back your run and its data.")
        follow_recipe(app, "digits")
        return
    name = usual_learner(family)

    def enter(session: Session) -> None:
        run = session.run
        changes = {"model.kind": name}
        shown = Experiment({"data.source": run.experiment.kind.showpiece}).data
        untouched = not app.chose_data and not run.edits and run.experiment.data == shown
        if run.experiment.data.images:
            changes["data.source"] = KINDS[name].showpiece
            app.say("Ctrl+Z brings back the run on images.")
        elif run.experiment.data.task == "regress" and not KINDS[name].regresses:
            changes["data.source"] = "line"
            app.say(f"The {family} scene needs classes, so it has other data. Ctrl+Z goes back.")
        elif untouched:
            changes["data.source"] = KINDS[name].showpiece  # nothing of the user's is lost
        elif run.history.head:
            app.say("A new run on the same data. Ctrl+Z brings back the one before.")
        app.say(session.change(changes, both_sides=True, leave_lesson=True))

    app.player.send(enter, label="Getting ready")
    app.player.set_playing(True)


def set_up_for_bound(app: AppState) -> None:
    def set_up(session: Session) -> None:
        experiment = session.run.experiment
        changes = dict[str, object](BOUND_SET_UP)
        if experiment.data.streams:
            changes["data.points"] = FIXED_POINTS
        if experiment.kind_name == "delta":
            changes["model.kind"] = "perceptron"
        session.change(changes, restart=True)

    app.player.send(set_up)
