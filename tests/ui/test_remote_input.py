"""What a browser's view is told, and what its fingers do. No browser is needed."""

from contextlib import closing, contextmanager

from learnscope.ui.backends.browser.remote import Remote
from learnscope.ui.backends.desktop import DESKTOP
from learnscope.ui.events import Wheel
from learnscope.workbench.app_state import AppState


class Browser:
    def __init__(self, app):
        self.app = app
        self.remote = Remote(app, DESKTOP)
        self.send()

    def send(self, *events):
        for batch in (events, [{"type": "redraw"}]):
            self.app.player.playing = False
            self.app.wait()
            state, _ = self.remote.answer({"size": (1366, 768), "density": 1, "events": batch})
        self.items = [item for part in state["surface"]["sections"] for item in part["items"]]

    def press(self, name, text=""):
        self.send({"type": "key", "name": name, "text": text, "repeated": False})

    def middle(self, id):
        x, y, w, h = next(item["box"] for item in self.items if item.get("id") == id)
        return x + w / 2, y + h / 2

    def pinch(self, id, spreads):
        x, y = self.middle(id)
        moments = [[(x - spreads[0], y)], *([(x - far, y), (x + far, y)] for far in spreads), []]
        for fingers in moments:
            self.send({"type": "touch", "fingers": fingers, "cancelled": False})


@contextmanager
def browsing(changes):
    with closing(AppState(keep_work=False)) as app:
        app.documents.launch(None, changes)
        yield Browser(app)
        assert not app.faults.reports


def test_a_pinch_zooms_by_its_spread_and_draws_nothing():
    with browsing({"data.points": 20}) as browser:
        browser.press("B")
        widths = []
        for _ in range(2):
            browser.pinch("plane:0", [40, 60, 80])
            left, _, right, _ = browser.app.display.view
            widths.append(right - left)
        assert abs(widths[0] / widths[1] - 2) < 1e-6
        assert len(browser.app.frame.side.points.ids) == 20


def test_small_turns_add_up_to_whole_notches_on_a_tree():
    with browsing({"data.source": "tennis", "model.kind": "tree"}) as browser:
        turns = []
        x, y = browser.middle("tree")
        gui = browser.remote.screen.gui
        gui.mouse = (x, y)
        gui.under(gui.mouse, needs_wheel=True).wheel = lambda point, turn: turns.append(turn)
        for _ in range(20):
            gui.handle(Wheel(0.1))
        assert turns == [1, 1]


def test_a_lesson_s_locked_controls_are_told_as_disabled():
    with browsing({}) as browser:
        gui = browser.remote.screen.gui
        browser.app.open_lesson("sketch")
        browser.send()
        browser.press("PageDown")
        browser.send()
        locked = [item for item in browser.items if item.get("tip") == gui.LOCKED]
        assert locked
        assert all(item["disabled"] and item["name"] for item in locked)
