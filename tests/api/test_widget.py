"""The notebook's widget, with the browser's side of its messages played by hand."""

import base64
import itertools
import json
import re
import sys
import threading

import numpy as np
import pandas
import pytest
from waiting import eventually

import learnscope
from learnscope.ui import theme
from learnscope.ui.backends.notebook import shipping, switchboard
from learnscope.ui.backends.notebook.turns import turn
from learnscope.ui.drawing.typesetting import TABULAR_DIGITS

LIGHT_BACKDROP = "#f4f5f7"
DARK_BACKDROP = "#101217"
PLAIN_DIGITS = {ord(digit.translate(TABULAR_DIGITS)): digit for digit in "0123456789"}
_names = itertools.count()


class Viewer:
    """Does what `line.js` and `live.js` do. Messages pass through JSON, as in a kernel."""

    def __init__(self, widget, size=(1100, 640), dark=False):
        self.widget = widget
        self.name = f"viewer {next(_names)}"
        self.size = size
        self.dark = dark
        self.number = 0
        self.heard = []
        widget.comm.send = self._hear
        self.fonts = self.ask(type="hello", needsFonts=True)["buffers"]

    def _hear(self, data, buffers):
        if data["method"] == "custom":
            self.heard.append(json.loads(json.dumps(data["content"])) | {"buffers": buffers})

    def tell(self, **content):
        self.widget.comm.send = self._hear
        data = {"method": "custom", "content": {"viewer": self.name, **content}}
        self.widget.comm.handle_msg({"content": {"data": data}, "buffers": []})

    def ask(self, **question):
        self.number += 1
        self.question = {"number": self.number, **question}
        return self.ask_again()

    def ask_again(self):
        self.heard.clear()
        self.tell(**self.question)
        return self.heard[-1]

    def frame(self, *events):
        events = events or [{"type": "redraw"}]
        answer = self.ask(type="frame", size=self.size, density=1, events=events, dark=self.dark)
        while "later" in answer:
            answer = self.frame(*events)
        return answer

    def press(self, *names):
        return self.frame(*({"type": "key", "name": name, "repeated": False} for name in names))

    def calls(self, kind):
        return [call for call in json.loads(self.frame()["text"])["calls"] if call[0] == kind]

    @property
    def words(self):
        return " ".join(call[1] for call in self.calls("text")).translate(PLAIN_DIGITS)

    @property
    def backdrop(self):
        return self.calls("fill")[0][5]


@pytest.fixture
def widget_of():
    made = []

    def make(run, *view, **options):
        made.append(run.widget(*view, **options))
        return made[-1]

    yield make
    for widget in made:
        widget.close()
    theme.use(dark=False)


def own_threads(before):
    return [thread for thread in threading.enumerate() if thread not in before]


def test_the_run_follows_its_widget_and_is_the_run_that_python_would_have_made(widget_of):
    run = learnscope.Run("moons", seed=3)
    untouched = run.copy()
    widget = widget_of(run)
    viewer = Viewer(widget)
    eventually(lambda: viewer.frame() and run.step >= 3)
    viewer.press("Space", "←")
    assert not widget.playing
    assert run.step == run.last_step - 1 == widget.run.step
    assert untouched.step == 0
    assert run.explain() == untouched.advance(run.step).explain()


def test_python_moves_the_widget_and_wakes_its_view(widget_of):
    run = learnscope.Run("moons")
    widget = widget_of(run)
    viewer = Viewer(widget)
    run.advance(41).seek(37)
    assert not widget.playing
    assert viewer.heard[-1]["news"] == "changed"
    assert "Step 37" in viewer.words
    viewer.press("→")
    assert (run.step, run.last_step) == (38, 41)


def test_a_run_that_is_read_at_full_speed_is_whole(widget_of):
    run = learnscope.Run("moons")
    viewer = Viewer(widget_of(run))
    viewer.press(*["]"] * 10)
    eventually(lambda: viewer.frame() and run.step > 10_000)
    caught = run.copy()
    again = caught.restarted().advance(caught.step)
    assert caught.report()["weights"] == again.report()["weights"]


def test_it_takes_a_frame_and_a_rule_which_may_read_the_run(widget_of):
    seen = []

    def rule(w, x, target, rate):
        seen.append(run.step)
        return w + target * x

    table = pandas.DataFrame({"a": [0.0, 1, 2, 3], "b": [1.0, 0, 3, 2], "y": list("nnyy")})
    run = learnscope.Run(table, label="y", rule=rule)
    viewer = Viewer(widget_of(run, play=False))
    viewer.press("→")
    assert run.step == 1 and seen
    assert set(run.predict(table)) <= {"n", "y"}


def test_a_run_follows_its_newest_widget_and_each_widget_keeps_its_own(widget_of):
    run = learnscope.Run(np.eye(4), [0, 1, 0, 1])
    first = widget_of(run, play=False)
    second = widget_of(run, play=False)
    Viewer(first).press("→", "→")
    Viewer(second).press("→")
    assert (first.run.step, second.run.step, run.step) == (2, 1, 1)


def test_a_question_that_is_asked_again_gets_the_same_answer_and_does_nothing_twice(widget_of):
    run = learnscope.Run("moons")
    viewer = Viewer(widget_of(run, play=False))
    lost = viewer.press("→")
    stale = viewer.question
    assert viewer.ask_again() == lost
    viewer.frame()
    viewer.heard.clear()
    viewer.tell(**stale)
    assert viewer.heard == []
    assert run.step == 1


def test_a_new_view_is_sent_everything_and_the_old_one_is_stopped(widget_of):
    run = learnscope.Run("moons", kind="tree").advance(2)
    widget = widget_of(run)
    old = Viewer(widget)
    eventually(lambda: old.calls("paste"))
    new = Viewer(widget)
    assert [font[:4] for font in new.fonts] == [b"OTTO", b"OTTO"]
    picture = json.loads(new.frame()["text"])
    pasted = {call[1] for call in picture["calls"] if call[0] == "paste"}
    assert pasted and pasted <= {sheet[0] for sheet in picture["sheets"]}
    assert "another view" in old.press("←")["stopped"]
    assert run.step == 2


def test_widgets_and_pictures_keep_their_own_themes(widget_of):
    run = learnscope.Run("moons")
    following = Viewer(widget_of(run, play=False), dark=True)
    light = Viewer(widget_of(run, dark=False, play=False), dark=True)
    assert (following.backdrop, light.backdrop) == (DARK_BACKDROP, LIGHT_BACKDROP)
    run.picture("main")
    assert following.backdrop == DARK_BACKDROP
    following.dark = False
    assert following.backdrop == LIGHT_BACKDROP


def test_the_theme_stays_while_a_map_is_being_painted_in_it(widget_of):
    widget = widget_of(learnscope.Run("moons"), dark=True, play=False)
    Viewer(widget).frame()
    painted = threading.Event()
    widget._scene.app.background.worker.submit(painted.wait)
    with pytest.raises(TimeoutError), turn(dark=False, patience=0.01):
        pass
    assert theme.BACKDROP == (16, 18, 23)
    painted.set()
    with turn(dark=False):
        assert theme.BACKDROP == (244, 245, 247)


def test_a_narrow_column_folds_the_controls_and_shrinks_no_text(widget_of):
    def fonts(viewer):
        return {call[2] for call in viewer.calls("text") if call[1] == "Lessons"}

    run = learnscope.Run("moons")
    wide = Viewer(widget_of(run, play=False))
    narrow = Viewer(widget_of(run, play=False), size=(820, 600))
    assert "Learning rate" in wide.words and "Learning rate" not in narrow.words
    assert fonts(narrow) == fonts(wide) != set()
    narrow.press("L")
    assert "Backpropagation" in narrow.words  # a dialog is shrunk, so that its words stay whole


def test_one_view_fills_it_and_bad_options_are_refused(widget_of):
    run = learnscope.Run("moons").advance(5)
    viewer = Viewer(widget_of(run, "step"), size=(800, 480))
    assert "Step 5" in viewer.words and "Lessons" not in viewer.words
    for options in ({"view": "nothing"}, {"tab": "nothing"}, {"height": 10}):
        with pytest.raises(learnscope.InputError, match=r"nothing|height"):
            run.widget(**options)


@pytest.mark.parametrize("ending", ["close", "goodbye", "silence"])
def test_a_widget_that_nobody_sees_stops_and_leaves_no_thread(widget_of, monkeypatch, ending):
    monkeypatch.setattr("learnscope.workbench.workers.threaded.LINGER_SECONDS", 0.01)
    if ending == "silence":
        monkeypatch.setattr(switchboard, "LONGEST_SILENCE", 0.1)
    run = learnscope.Run("moons")
    before = threading.enumerate()
    widget = widget_of(run)
    viewer = Viewer(widget)
    viewer.press(*["]"] * 10)
    eventually(lambda: viewer.frame() and run.step > 10_000)
    if ending == "close":
        widget.close()
    elif ending == "goodbye":
        viewer.tell(type="goodbye")
    eventually(lambda: not own_threads(before))
    reached = run.step
    assert run.advance(1).step == reached + 1


def test_a_still_picture_is_shown_beside_it_and_replaced_by_what_was_painted(
    widget_of, monkeypatch
):
    shown = []
    for name in ("IPython.core.display_functions.display", "learnscope.api.widget.display"):
        monkeypatch.setattr(name, lambda bundle, **options: shown.append(bundle))
    widget = widget_of(learnscope.Run("moons"))
    widget._ipython_display_()
    live, still = shown
    assert live["application/vnd.jupyter.widget-view+json"]["model_id"] == widget.model_id
    assert base64.b64decode(still["image/png"]).startswith(b"\x89PNG")
    Viewer(widget).tell(type="still", png="QUJD")
    assert shown[-1]["image/png"] == "QUJD" and "base64,QUJD" in shown[-1]["text/html"]


def test_every_module_can_be_linked_by_the_loader():
    """It rewrites imports of this form alone, and cannot follow a circle."""
    sources = shipping.modules()
    pattern = re.search(r"RELATIVE_IMPORT = /(.*)/gm", shipping.loader())[1]

    def follow(path, above):
        assert path not in above
        assert "import.meta" not in sources[path]
        imports = re.findall(pattern, sources[path], re.MULTILINE)
        assert len(imports) == len(re.findall(r'(?:from|^import) "', sources[path], re.MULTILINE))
        folder = path.rpartition("/")[0]
        for _, relative in imports:
            found = relative[2:] if relative.startswith("..") else folder + relative[1:]
            follow(found, [*above, path])

    follow("/notebook/output.js", [])


def test_without_the_extra_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)
    with pytest.raises(ImportError, match=r'pip install ".\[notebook\]"'):
        learnscope.Run().widget()
