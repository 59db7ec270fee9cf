"""Every word of every scene, tab, dialog and lesson page can be read, on all bundled data."""

import pytest
from driver import driving

from learnscope.data.catalogue import TITLES
from learnscope.data.generators import SHAPES
from learnscope.models.registry import BUILT_IN, KINDS
from learnscope.workbench.background import Background
from learnscope.workbench.lessons.reading import course, read_lesson

SIZES = [(1024, 640), (1366, 768), (1920, 1080)]
STEPS = 40
SOURCES = [name for name in TITLES if name != "mnist"]  # which is downloaded, not bundled
MEASUREMENTS = {name for name, shape in SHAPES.items() if shape.measures}


@pytest.fixture(autouse=True)
def without_maps(monkeypatch):
    """They hold no words, and would take most of the time."""
    latest = Background.latest

    def unless_a_map(self, topic, key, work):
        return None if topic[0] == "map" else latest(self, topic, key, work)

    monkeypatch.setattr(Background, "latest", unless_a_map)


def faults_at_each_size(ui, where, tabs=False):
    found = []
    display = ui.state.display
    for size in SIZES:
        ui.resize(size)
        unread = set(display.pages) if tabs else {display.page}
        for _ in range(len(unread)):
            assert len(ui.texts) > 4
            found += [f"{where}, {size}, {display.page}: {fault}" for fault in ui.illegible()]
            unread.remove(display.page)
            if unread:
                ui.press("p")
    return found


def train(ui, steps=STEPS):
    ui.state.commands.step_by(steps)
    ui.settle()


def learners_and_data():
    """The perceptron's variants share its views, so they get only some of the data."""
    for kind in BUILT_IN:
        is_variant = kind in ("pocket", "averaged", "delta")
        for source in ("line", "penguins", "mnist-sample") if is_variant else SOURCES:
            if KINDS[kind].regresses or source not in MEASUREMENTS:
                yield kind, source


@pytest.mark.parametrize("kind, source", list(learners_and_data()))
def test_every_tab(kind, source):
    with driving(source, {"model.kind": kind}) as ui:
        train(ui, 4 if source == "mnist-sample" else STEPS)
        assert faults_at_each_size(ui, "trained", tabs=True) == []


@pytest.mark.parametrize("name", course())
def test_every_lesson_page(name):
    lesson = read_lesson(
        name, {"data.source": "mnist-sample"} if name.startswith("digits-") else {}
    )
    found = []
    with driving() as ui:
        ui.state.launch(None, {}, lesson)
        for number, page in enumerate(lesson.pages, 1):
            ui.resize(SIZES[0])
            found += faults_at_each_size(ui, f"page {number}")
            if page.question:
                ui.click(f"choice:{page.answer}")
            train(ui, 3 if name.startswith("digits") else STEPS)
            found += faults_at_each_size(ui, f"page {number}, later")
            ui.press("page down")
    assert found == []


SCENES = {
    "sketch": ("line", {}),
    "perceptron": ("penguins", {}),
    "network": ("penguins", {"model.kind": "network"}),
    "tree": ("penguins", {"model.kind": "tree"}),
    "digits": ("mnist-sample", {"model.convolutions": [16, 32]}),
}
every_scene = pytest.mark.parametrize("scene", SCENES)


@every_scene
def test_before_the_first_step_and_in_a_comparison(scene):
    with driving(*SCENES[scene]) as ui:
        found = faults_at_each_size(ui, "untrained", tabs=True)
        ui.press("c")
        train(ui, 6)
        assert found + faults_at_each_size(ui, "comparing", tabs=True) == []


@every_scene
def test_on_the_stage(scene):
    with driving(*SCENES[scene]) as ui:
        train(ui, 6)
        found = []
        for key in ("ctrl+b", "f10"):
            ui.press(key)
            found += faults_at_each_size(ui, key, tabs=True)
            ui.press(key)
        corners = [control.id for control in ui.gui.controls if control.name == "enlarge"]
        assert len(corners) >= 3
        for id in corners:
            ui.click(id)
            found += faults_at_each_size(ui, id)
            ui.press("escape")
        assert found == []


@every_scene
def test_in_every_dialog(scene):
    with driving(*SCENES[scene]) as ui:
        train(ui, 6)
        found = []
        for key in ("a", "o", "t", "h", "l", "ctrl+e", "m"):
            before = ui.texts
            ui.press(key)
            assert ui.texts != before or key == "t"  # By hand is the perceptron's alone
            found += faults_at_each_size(ui, key)
            ui.press("escape")
        assert found == []
