"""Opening a link in the window. One that is refused or cancelled changes nothing."""

from learnscope.runs.experiment import Values
from learnscope.runs.run import Run
from learnscope.workbench.app_state import AppState
from learnscope.workbench.editing.session import Session
from learnscope.workbench.links.link import Link
from learnscope.workbench.links.looks import arrange
from learnscope.workbench.links.reading import read_link
from learnscope.workbench.links.replaying import runs_of

OPENING = "Opening the link"


def open_link(app: AppState, text: str, changes: Values | None = None) -> None:
    """`text` is a whole link, or what follows its #. With nothing open, the sketch stands in."""
    player = app.player
    opened: list[Link] = []

    def load() -> list[Run]:
        link = read_link(text, changes)
        runs = runs_of(link, player.progress)
        opened.append(link)
        return runs

    def arrive(session: Session) -> None:
        if opened:
            arrive_at(app, opened[0], session)

    app.messages.forget_error()
    if player.task and player.task.label == OPENING:  # an earlier link, which may take hours
        player.cancel()
    player.open(OPENING, load, play=False)
    player.send(arrive)
    player.worker.submit(app.documents.fall_back_to_sketch)


def arrive_at(app: AppState, link: Link, session: Session) -> None:
    """For the player's thread, once it has the link's runs. The window's thread does the rest."""
    if link.look.side:
        session.select("AB".index(link.look.side))
    app.arrival = arrange(app, link)
