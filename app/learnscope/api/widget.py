"""`run.widget()`: the live scene as a notebook's widget."""

from __future__ import annotations

import base64
from dataclasses import replace
from typing import Any, Generic, Protocol, Self, TypeVar

import anywidget
import traitlets
from IPython.display import DisplayHandle, display

from learnscope.api.picture import Picture
from learnscope.base.errors import InputError
from learnscope.runs import run
from learnscope.ui import theme
from learnscope.ui.backends.browser.remote import Message
from learnscope.ui.backends.desktop import DESKTOP
from learnscope.ui.backends.notebook import shipping
from learnscope.ui.backends.notebook.scene import Scene
from learnscope.ui.backends.notebook.switchboard import Switchboard
from learnscope.ui.backends.notebook.turns import turn
from learnscope.ui.pictures.studio import studio
from learnscope.workbench.documents.export_options import LARGEST, SMALLEST, PictureOptions


class _PublicRun(Protocol):
    """What is needed of `learnscope.Run`, whose module imports this one."""

    @property
    def _run(self) -> run.Run: ...

    def copy(self) -> Self: ...


R = TypeVar("R", bound=_PublicRun)


def open_scene(
    shown: run.Run, view: str | None, tab: str | None, dark: bool | None, play: bool
) -> Scene:
    if view is None and tab is None:
        return Scene(DESKTOP, shown, dark=dark, play=play)
    options = PictureOptions(view=view, tab=tab)
    with turn(options.dark), studio(DESKTOP, [shown], options) as taking:  # which checks the names
        arrange = taking.app.likeness()
    scene = Scene(DESKTOP, shown, dark=dark, play=play)
    arrange(scene.app)
    scene.app.display.enlarge(view)
    return scene


def check_height(height: object) -> None:
    if not (isinstance(height, int) and SMALLEST <= height <= LARGEST):
        raise InputError(f"The height cannot be {height!r}. It is {SMALLEST} to {LARGEST} pixels.")


class Widget(anywidget.AnyWidget, Generic[R]):
    """Made by `Run.widget`."""

    _esm = shipping.loader()
    _modules = traitlets.Dict(shipping.modules()).tag(sync=True)
    _still_class = traitlets.Unicode().tag(sync=True)
    height = traitlets.Int(min=SMALLEST, max=LARGEST, default_value=SMALLEST).tag(sync=True)
    """In CSS pixels. It is as wide as its column."""

    def __init__(self, scene: Scene, following: R, height: int) -> None:
        self.run = following
        """The run in view, as it is whenever it is read."""
        self._scene = scene
        self._switchboard = Switchboard(scene, self.send)
        self._stills = DisplayHandle()
        super().__init__(height=height, _still_class=f"learnscope-{self._stills.display_id}")
        self.on_msg(lambda _, message, buffers: self._hear(message))

    def __repr__(self) -> str:
        return "<learnscope widget>"

    @property
    def playing(self) -> bool:
        return self._scene.app.player.playing

    def play(self) -> None:
        """It takes its steps while it is on the screen."""
        if self._scene.app.is_closing:
            raise InputError("This widget is closed. run.widget() makes another.")
        self._scene.set_playing(True)

    def pause(self) -> None:
        self._scene.set_playing(False)

    def close(self) -> None:
        """Remove it from the notebook. Its run stays as it was left."""
        self._switchboard.hang_up()
        self._scene.close()
        super().close()

    def _hear(self, message: Message) -> None:
        if message["type"] == "still":
            self._stills.update(self._still(base64.b64decode(message["png"])), raw=True)
        else:
            self._switchboard.hear(message)

    def _ipython_display_(self) -> None:
        """Two outputs. With no kernel, JupyterLab would not fall back on a picture in the first."""
        if self.comm is not None and (live := self._repr_mimebundle_()):
            bundle, metadata = live
            display(bundle, metadata=metadata, raw=True)
        self._stills.display(self._still(self._picture().png), raw=True)

    def _picture(self) -> Picture:
        """Until a view sends what it has painted."""
        shown = self._scene.app.display
        runs = [self.run.copy()._run]
        whole = PictureOptions(theme.SMALLEST_WINDOW, dark=shown.dark)
        try:
            return Picture(runs, replace(whole, view=shown.enlarged, tab=shown.page))
        except InputError:  # a card or tab that only the live scene has
            return Picture(runs, whole)

    def _still(self, png: bytes) -> dict[str, Any]:
        """A live view hides it, by its class."""
        encoded = base64.b64encode(png).decode()
        image = (
            f'<img class="{self._still_class}" style="max-width: 100%" '
            f'alt="A still picture of the run" src="data:image/png;base64,{encoded}">'
        )
        return {"text/html": image, "image/png": encoded, "text/plain": "<a still picture>"}
