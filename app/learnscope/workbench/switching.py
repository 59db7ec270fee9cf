"""Putting other data, another scene or a whole recipe on the bench, keeping what still fits."""

from learnscope.data.catalogue import TITLES, holds_images
from learnscope.data.images.mnist import is_downloaded
from learnscope.models.registry import KINDS
from learnscope.runs.experiment import Experiment
from learnscope.runs.experiment_file import read_experiment
from learnscope.workbench.adapting import usual_learner
from learnscope.workbench.bench import FIXED_POINTS, Bench
from learnscope.workbench.insights import BOUND_SET_UP
from learnscope.workbench.session import Session


def choose_source(bench: Bench, source: str) -> None:
    if not bench.allows("data.source"):
        return
    bench.tool = "draw" if source in ("blank", "curve") else "move"
    bench.chose_data = True
    bench.forget_error()
    label = "Downloading MNIST" if source == "mnist" and not is_downloaded() else "Reading"
    is_other = bench.frame is None or bench.frame.side.experiment.data.source != source
    leaving = is_other and not (bench.tutor and bench.tutor.page.asks_to_change("data.source"))
    if leaving:
        bench.close_lesson()
    changes = {"data.source": source}
    bench.player.send(lambda session: session.change(changes, leave_lesson=leaving), label=label)
    if holds_images(source):
        bench.player.send(lambda session: bench.player.set_playing(session.head == 0))


def follow_recipe(bench: Bench, name: str) -> None:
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
        bench.player.set_playing(True)

    bench.player.send(follow, label="Getting ready")


def enter_scene(bench: Bench, family: str) -> None:
    """With the same data, where the scene's learners can use it."""
    bench.close_lesson()
    if family == "Digits":
        if bench.frame and bench.frame.side.start.prepared.dataset.name not in TITLES.values():
            bench.say("The Digits scene needs images. Ctrl+Z brings back your run and its data.")
        follow_recipe(bench, "digits")
        return
    name = usual_learner(family)

    def enter(session: Session) -> None:
        run = session.run
        changes = {"model.kind": name}
        shown = Experiment({"data.source": run.experiment.kind.showpiece}).data
        untouched = not bench.chose_data and not run.edits and run.experiment.data == shown
        if run.experiment.data.images:
            changes["data.source"] = KINDS[name].showpiece
            bench.say("Ctrl+Z brings back the run on images.")
        elif run.experiment.data.task == "regress" and not KINDS[name].regresses:
            changes["data.source"] = "line"
            bench.say(f"The {family} scene needs classes, so it has other data. Ctrl+Z goes back.")
        elif untouched:
            changes["data.source"] = KINDS[name].showpiece  # nothing of the user's is lost
        elif run.history.head:
            bench.say("A new run on the same data. Ctrl+Z brings back the one before.")
        bench.say(session.change(changes, both_sides=True, leave_lesson=True))

    bench.player.send(enter, label="Getting ready")
    bench.player.set_playing(True)


def set_up_for_bound(bench: Bench) -> None:
    def set_up(session: Session) -> None:
        experiment = session.run.experiment
        changes = dict[str, object](BOUND_SET_UP)
        if experiment.data.streams:
            changes["data.points"] = FIXED_POINTS
        if experiment.kind_name == "delta":
            changes["model.kind"] = "perceptron"
        session.change(changes, restart=True)

    bench.player.send(set_up)
