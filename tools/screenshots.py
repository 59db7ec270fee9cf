"""Draws the pictures in the README and docs: `make screenshots`."""

from contextlib import closing
from pathlib import Path

import pygame

from learnscope.models.learner import Until
from learnscope.runs.experiment import Values
from learnscope.ui.picture import picture
from learnscope.workbench.actions import ACTIONS, perform
from learnscope.workbench.bench import Bench

FOLDER = Path(__file__).parent.parent / "assets" / "screenshots"


def shoot(
    name: str, changes: Values, actions: list[str], steps: int, then: Values | None = None
) -> None:
    with closing(Bench(keep_work=False)) as bench:
        bench.documents.launch(None, changes)
        for action in actions:
            picture(bench, (1280, 800))  # some actions depend on what is on screen
            perform(ACTIONS[action], bench)
        bench.change(then or {})
        bench.player.send(lambda session: [session.advance(1, Until.DONE) for _ in range(steps)])
        pygame.image.save(picture(bench, (1280, 800)), FOLDER / f"{name}.png")


if __name__ == "__main__":
    shoot("sketch", {}, [], 569)
    overlapping = {"data.source": "blobs", "data.noise": 0.4, "model.init": "zeros"}
    shoot("compare", overlapping, ["compare"], 420, then={"model.kind": "pocket"})
    shoot("features", {"data.source": "fish"}, ["page"], 600)
    shoot("networks", {"data.source": "spiral", "model.kind": "network"}, [], 6000)
    shoot("trees", {"data.source": "tennis", "model.kind": "tree"}, [], 3)
