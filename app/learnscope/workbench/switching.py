"""Changing to other data, another scene or a whole recipe, keeping what still fits."""

from learnscope.data.catalogue import TITLES, holds_images
from learnscope.data.images.mnist import is_downloaded
from learnscope.models.registry import KINDS, USUAL_BEYOND_CLASSES
from learnscope.runs.experiment import Experiment
from learnscope.runs.experiment_file import read_experiment
from learnscope.workbench.context import Context
from learnscope.workbench.editing.adapting import usual_learner
from learnscope.workbench.editing.session import Session
from learnscope.workbench.family import DIGITS_SCENE


def choose_source(context: Context, source: str) -> None:
    if not context.commands.allows("data.source"):
        return
    context.display.tool = "draw" if source in ("blank", "curve") else "move"
    context.commands.chose_data = True
    context.commands.forget_error()
    label = "Downloading MNIST" if source == "mnist" and not is_downloaded() else "Reading"
    is_other = context.frame.side.experiment.data.source != source
    lesson = context.commands.lesson
    leaving = is_other and not (lesson and lesson.asks_to_change("data.source"))
    if leaving:
        context.commands.close_lesson()
    changes = {"data.source": source}
    context.player.send(lambda session: session.change(changes, leave_lesson=leaving), label=label)
    if holds_images(source):
        context.player.send(lambda session: context.player.set_playing(session.head == 0))


def follow_recipe(context: Context, name: str) -> None:
    """Train a shipped experiment for images, on the images in use if there are some."""

    def follow(session: Session) -> None:
        experiment = session.run.experiment
        recipe = dict(read_experiment(name))
        own = experiment.given.keys() - {"seed", "data.source", "data.images", "model.rule"}
        if same_images := experiment.data.images:
            del recipe["data.source"]
        changes = dict.fromkeys(own) | recipe | {"model.kind": USUAL_BEYOND_CLASSES}
        session.change(
            changes, restart=True, both_sides=not same_images, leave_lesson=not same_images
        )
        session.lesson_settings = ()  # the recipe is the user's choice
        context.player.set_playing(True)

    context.player.send(follow, label="Getting ready")


def enter_scene(context: Context, scene: str) -> None:
    """With the same data, where the scene's learners can use it."""
    context.commands.close_lesson()
    if scene == DIGITS_SCENE:
        if context.frame.side.start.prepared.dataset.name not in TITLES.values():
            context.commands.say(
                "The Digits scene needs images. Ctrl+Z brings back your run and its data."
            )
        follow_recipe(context, "digits")
        return
    name = usual_learner(scene)

    def enter(session: Session) -> None:
        run = session.run
        changes = {"model.kind": name}
        shown = Experiment({"data.source": run.experiment.kind.showpiece}).data
        untouched = (
            not context.commands.chose_data and not run.edits and run.experiment.data == shown
        )
        if run.experiment.data.images:
            changes["data.source"] = KINDS[name].showpiece
            context.commands.say("Ctrl+Z brings back the run on images.")
        elif run.experiment.data.task == "regress" and not KINDS[name].regresses:
            changes["data.source"] = "line"
            context.commands.say(
                f"The {scene} scene needs classes, so it has other data. Ctrl+Z goes back."
            )
        elif untouched:
            changes["data.source"] = KINDS[name].showpiece  # nothing of the user's is lost
        elif run.history.head:
            context.commands.say("A new run on the same data. Ctrl+Z brings back the one before.")
        context.commands.say(session.change(changes, both_sides=True, leave_lesson=True))

    context.player.send(enter, label="Getting ready")
    context.player.set_playing(True)
