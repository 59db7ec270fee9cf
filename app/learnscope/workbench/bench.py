"""The whole state of the program, short of pixels. It belongs to the window's thread."""

import time
from collections.abc import Callable
from typing import Literal, NamedTuple

from learnscope.data.catalogue import TITLES, holds_images
from learnscope.data.images.mnist import is_downloaded
from learnscope.models.learner import Until
from learnscope.models.network.records import NetworkModel
from learnscope.models.registry import KINDS
from learnscope.runs.experiment import Experiment, Values
from learnscope.runs.experiment_file import read_shipped
from learnscope.workbench.autosave import Autosave
from learnscope.workbench.documents import Documents
from learnscope.workbench.findings import Findings
from learnscope.workbench.frame import Frame
from learnscope.workbench.images.focus import ImageFocus
from learnscope.workbench.insights import BOUND_SET_UP
from learnscope.workbench.inspection import Inspection
from learnscope.workbench.player import Player
from learnscope.workbench.session import Gesture, Session
from learnscope.workbench.tree_focus import TreeFocus

Dialog = Literal["help", "by_hand", "digits", "open", "save", "export"]
Tool = Literal["move", "draw", "erase"]

FIXED_POINTS = 100
SCALES = (0.75, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0)


class Message(NamedTuple):
    text: str
    is_error: bool
    until: float


class Bench:
    def __init__(self, *, keep_work: bool) -> None:
        self.message: Message | None = None
        self._autosave = Autosave(self.complain) if keep_work else None
        self.player = Player(self.complain, self._autosave)
        self.documents = Documents(self.player, self._autosave, self.say)
        self.findings = Findings(self.complain)
        self.dialog: Dialog | None = None
        self.pages: tuple[str, ...] = ("plot",)
        self.page = "plot"
        self.tool: Tool = "move"
        self.brush = 0
        """The class that the draw tool adds."""
        self.axes: tuple[str, ...] = ()
        """The features to plot, where the user has chosen."""
        self.view: tuple[float, float, float, float] | None = None
        """Left, bottom, right and top of the plot, where the user has panned or zoomed."""
        self.output: int | None = None
        """Which of several outputs the step card shows. None follows the sample."""
        self.inspection, self.tree_focus, self.image_focus = Inspection(), TreeFocus(), ImageFocus()
        self._chose_data = False
        self.geometry = self.neuron = self.threshold = self.more_settings = self.fullscreen = False
        self.scale = 1.0
        self.largest_scale = SCALES[-1]
        """What the window has room for."""

    @property
    def frame(self) -> Frame | None:
        return self.player.frame

    def say(self, text: str) -> None:
        self.message = Message(text, False, time.monotonic() + 3 + len(text) / 25)

    def complain(self, text: str) -> None:
        self.message = Message(text, True, time.monotonic() + 8 + len(text) / 15)

    def forget_error(self) -> None:
        """It was about an earlier try."""
        if self.message and self.message.is_error:
            self.message = None

    def tick(self, seconds: float, dragging: bool) -> None:
        """Let the player take the steps for the next frame, unless something holds time still."""
        if (
            self.tree_focus.picking
            and self.frame
            and self.frame.side.experiment.scene == "Trees"
            and self.frame.side.experiment.kind_name == "tree"
        ):
            self.player.set_playing(False)
        if dragging or self.documents.draft:
            self.player.hold()
        else:
            self.player.tick(seconds)

    def change(self, changes: Values, gesture: Gesture = None) -> None:
        self.forget_error()
        self.player.send(lambda session: session.change(changes, gesture), gesture)

    def choose_source(self, source: str) -> None:
        self.tool = "draw" if source in ("blank", "curve") else "move"
        self._chose_data = True
        self.forget_error()
        label = "Downloading MNIST" if source == "mnist" and not is_downloaded() else "Reading"
        self.player.send(lambda session: session.change({"data.source": source}), label=label)
        if holds_images(source):
            self.player.send(lambda session: self.player.set_playing(session.head == 0))

    def follow_recipe(self, name: str) -> None:
        """Train a shipped experiment for images, on the images in use if there are some."""

        def follow(session: Session) -> None:
            experiment, recipe = session.run.experiment, dict(read_shipped(name))
            own = [key for key in experiment.given if key.startswith(("model.", "training."))]
            if same_images := experiment.data.images:
                del recipe["data.source"]
            changes = dict.fromkeys(own) | recipe | {"model.kind": "network"}
            session.change(changes, restart=True, both_sides=not same_images)
            self.player.set_playing(True)

        self.player.send(follow, label="Getting ready")

    def adjust(self, key: str, next_value: Callable[[Experiment], object]) -> None:
        """Change a setting from its value when the command runs, so quick presses all count."""

        def command(session: Session) -> None:
            if key in session.run.experiment.values:  # the learner may have changed since the press
                session.change({key: next_value(session.run.experiment)})

        self.player.send(command)

    def toggle_play(self) -> None:
        frame, player = self.frame, self.player
        finished = frame and all(side.status == "converged" for side in frame.sides)
        if frame and finished and frame.step == frame.head and not player.playing:
            self.say("There is nothing left to learn. R restarts; N gives new points.")
        player.set_playing(not player.playing)
        self.inspection.walked = None
        self.tree_focus.picking &= not player.playing
        if not player.playing:
            player.send(lambda session: None)  # for a frame that is not hurried

    def step_by(self, steps: int) -> None:
        self.player.set_playing(False)
        if steps > 0:
            self.player.send(lambda session: session.advance(steps, Until.LIMIT))
        else:
            self.player.send(lambda session: session.seek(session.step + steps), label="Replaying")

    def seek(self, step: int, roughly: bool = False) -> None:
        self.player.set_playing(False)
        self.player.send(lambda session: session.seek(step, roughly), "seek", "Replaying")

    def offer_pages(self, pages: tuple[str, ...]) -> None:
        """The scene says what its main card can show."""
        first_changed, self.pages = pages[0] != self.pages[0], pages
        if first_changed or self.page not in pages:
            self.page = pages[0]

    def pick_tool(self, tool: Tool) -> None:
        frame = self.frame
        if frame and tool == self.tool == "draw":
            self.brush = (self.brush + 1) % (len(frame.side.classes) or 2)
        self.tool, self.inspection.open = tool, False
        self.tree_focus.panel = "plane"
        if "plot" in self.pages:
            self.page = "plot"
        if frame and tool != "move" and frame.side.experiment.data.streams:
            self.change({"data.points": FIXED_POINTS})
            self.say("A stream cannot be edited, so this is now a fixed set. Ctrl+Z goes back.")

    def enter_scene(self, family: str) -> None:
        """With the same data, where the scene's learners can use it."""
        if family == "Digits":
            if self.frame and self.frame.side.start.prepared.dataset.name not in TITLES.values():
                self.say("The Digits scene needs images. Ctrl+Z brings back your run and its data.")
            self.follow_recipe("digits")
            return
        name = next(name for name, kind in KINDS.items() if kind.family == family)

        def enter(session: Session) -> None:
            run, changes = session.run, {"model.kind": name}
            shown = Experiment({"data.source": run.experiment.kind.showpiece}).data
            untouched = not self._chose_data and not run.edits and run.experiment.data == shown
            if run.experiment.data.images:
                changes["data.source"] = KINDS[name].showpiece
                self.say("Ctrl+Z brings back the run on images.")
            elif run.experiment.data.task == "regress" and not KINDS[name].regresses:
                changes["data.source"] = "line"
                self.say(
                    f"The {family} scene needs classes, so it has other data. Ctrl+Z goes back."
                )
            elif untouched:
                changes["data.source"] = KINDS[name].showpiece  # nothing of the user's is lost
            elif run.history.head:
                self.say("A new run on the same data. Ctrl+Z brings back the one before.")
            session.change(changes, both_sides=True)

        self.player.send(enter, label="Getting ready")
        self.player.set_playing(True)

    def walk(self, direction: int) -> None:
        """One stage of one step: forward through a layer, back through one, or the update."""
        self.player.set_playing(False)
        if self.frame and isinstance(model := self.frame.side.model, NetworkModel):
            self.page = "network"
            if (
                self.inspection.walk(direction, len(model.shape.layers))
                or not self.frame.side.explanation
            ):
                self.step_by(1)

    def set_picking(self, picking: bool) -> None:
        """Hand a tree's splits to the user, from the root if it is already grown."""
        self.tree_focus.picking = picking
        self.tree_focus.select(None)
        self.player.set_playing(not picking)
        if picking and self.frame and self.frame.side.status == "converged":
            self.player.send(Session.restart)

    def set_up_for_bound(self) -> None:
        def set_up(session: Session) -> None:
            experiment, changes = session.run.experiment, dict[str, object](BOUND_SET_UP)
            if experiment.data.streams:
                changes["data.points"] = FIXED_POINTS
            if experiment.kind_name == "delta":
                changes["model.kind"] = "perceptron"
            session.change(changes, restart=True)

        self.player.send(set_up)

    def open_dialog(self, dialog: Dialog) -> None:
        self.dialog = dialog
        if dialog in ("by_hand", "digits"):  # their numbers must hold still to be read
            self.player.set_playing(False)

    def close_dialog(self) -> None:
        self.dialog = self.documents.draft = None

    def rescale(self, direction: int) -> None:
        now = min(self.scale, self.largest_scale)
        further = [scale for scale in SCALES if (scale - now) * direction > 1e-9][::direction]
        if direction > 0 and now >= self.largest_scale:
            self.say("The interface is as large as there is room for.")
        elif further:
            self.scale = further[0]

    def wait(self) -> None:
        """Until every command and finding is done. For pictures and tests; a window never waits."""
        self.player.worker.wait()
        self.findings.worker.wait()

    def close(self) -> None:
        self.player.close()
        self.findings.worker.close()
        if self._autosave:
            self._autosave.close()
