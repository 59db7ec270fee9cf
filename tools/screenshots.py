"""Draws the pictures in the README, the docs and the Lessons menu: `make screenshots`."""

from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from learnscope.models.learner import Until
from learnscope.runs.experiment import Values
from learnscope.runs.experiment_file import SHIPPED
from learnscope.runs.opening import open_runs
from learnscope.ui.backends.desktop import DESKTOP
from learnscope.ui.dialogs.lessons import THUMBNAIL
from learnscope.ui.families.linear.view_state import LinearView
from learnscope.ui.pictures.animation import write_animation
from learnscope.ui.pictures.studio import studio, write_picture
from learnscope.workbench.actions import perform
from learnscope.workbench.app_state import AppState
from learnscope.workbench.documents.export_options import PictureOptions

FOLDER = Path(__file__).parent.parent / "assets" / "screenshots"
THREE = [
    (0.3, 0.26),
    (0.45, 0.18),
    (0.62, 0.22),
    (0.64, 0.36),
    (0.46, 0.48),
    (0.66, 0.56),
    (0.69, 0.72),
    (0.52, 0.83),
    (0.3, 0.76),
]

THUMBNAILS: dict[str, tuple[int, str, str | None]] = {
    "sketch": (420, "main", None),
    "by-hand": (1, "step", None),
    "learning-rate": (1500, "curves", None),
    "forgetting": (400, "main", None),
    "convergence": (300, "main", None),
    "sorting-fish": (0, "main", "features"),
    "pocket": (500, "main", None),
    "delta-rule": (40, "step", None),
    "xor": (3000, "decision", None),
    "backpropagation": (6000, "main", None),
    "descent": (300, "main", "descent"),
    "overfitting": (6000, "decision", None),
    "curves": (6000, "decision", None),
    "vanishing-gradients": (1, "gradients", None),
    "tennis": (3, "main", None),
    "forest": (300, "main", "plot"),
    "digits": (1500, "main", "inside"),
}
"""The step, view and tab that show each lesson best."""


def _train(app: AppState, steps: int) -> None:
    """Step by step, as the window does, so that the curves have all their points."""
    app.player.send(lambda session: [session.advance(1, Until.DONE) for _ in range(steps)])


def shoot(
    name: str,
    what: str | None,
    changes: Values,
    actions: Sequence[str],
    steps: int,
    then: Values | None = None,
) -> None:
    with studio(DESKTOP, open_runs(what, changes), PictureOptions()) as taking:
        app = taking.app
        for action in actions:
            taking.draw()  # some actions depend on what is on screen
            perform(action, app.context())
        app.commands.change(then or {})
        _train(app, steps)
        for point in THREE:
            app.display.image_focus.pen(point, lifted=False)
        write_picture(taking, FOLDER / f"{name}.png")


def shoot_lesson() -> None:
    with studio(DESKTOP, open_runs(None, {}), PictureOptions(dark=True)) as taking:
        taking.app.open_lesson("overfitting")
        _train(taking.app, 2500)
        write_picture(taking, FOLDER / "lesson.png")


def film_sketch() -> None:
    (run,) = open_runs(None, {})
    run.advance(700)
    with studio(DESKTOP, [run], PictureOptions((1024, 640), frames=70)) as taking:
        write_animation(taking, 1, run.step, FOLDER / "sketch.gif")


def thumbnail(name: str, steps: int, view: str, tab: str | None) -> None:
    runs = open_runs(name, {"model.hidden": [8]} if name == "curves" else {})

    def arrange(app: AppState) -> None:
        app.display.state(LinearView).geometry = name == "convergence"
        _train(app, steps)

    with studio(
        DESKTOP, runs, PictureOptions((3 * THUMBNAIL[0], 3 * THUMBNAIL[1]), view, tab), arrange
    ) as taking:
        Image.fromarray(taking.draw()).reduce(3).save(str(SHIPPED / f"{name}.png"), optimize=True)


if __name__ == "__main__":
    for lesson, choice in THUMBNAILS.items():
        thumbnail(lesson, *choice)
    film_sketch()
    overlapping = {"data.source": "blobs", "data.noise": 0.4, "model.init": "zeros"}
    shoot("compare", None, overlapping, ["compare"], 420, then={"model.kind": "pocket"})
    shoot("features", "fish", {}, ["page"], 600)
    shoot("networks", "spiral", {"model.kind": "network"}, [], 6000)
    shoot("trees", "tennis", {}, [], 3)
    shoot("convolution", "digits", {}, ["page"], 2000)
    shoot("digits", "digits", {}, [], 5000)
    shoot_lesson()
