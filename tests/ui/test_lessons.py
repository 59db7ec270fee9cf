"""Every shipped lesson, and lessons as teachers write them."""

from pathlib import Path

import pygame
import pytest
from driver import driving

from learnscope.base.errors import InputError
from learnscope.cli.main import main
from learnscope.runs.opening import open_runs
from learnscope.workbench.lessons.reading import course, read_lesson
from learnscope.workbench.lessons.staging import faults

every_lesson = pytest.mark.parametrize("name", course())


def offline(name):
    """The rungs name the full MNIST, which a test must not download."""
    return read_lesson(name, {"data.source": "mnist-sample"} if name.startswith("digits-") else {})


@every_lesson
def test_what_each_page_claims_really_happens(name):
    lesson = offline(name)
    assert all(page.check for page in lesson.pages if page.question or page.goal)
    assert list(faults(lesson)) == []


def assert_its_picture_is_large(ui, page):
    """A step card is a table, so there it is the plot beside it that must be large."""
    subject = ui.state.tutor.subject
    card = ui.gui.cards["main" if subject == "step" else subject]
    plots = [camera.rect for camera in ui.cameras if card.contains(camera.rect)]
    assert ui.gui.canvas.scale == 1 and card.h >= 600
    for plot in plots:
        assert plot.h >= (400 if ui.frame.comparing else 480), page.title


@every_lesson
def test_each_page_shows_its_words_tab_and_pointer_and_a_large_picture(name):
    lesson = offline(name)
    with driving(size=(1366, 768)) as ui:
        ui.state.launch(None, {}, lesson)
        ui.settle()
        for page in lesson.pages:
            assert " ".join(page.text.split()) in ui.shown and ui.state.messages.current is None
            assert page.tab in (None, ui.state.display.page)
            in_sight = {c.name for c in ui.gui.controls if c.rect} | ui.gui.cards.keys()
            assert page.point is None or page.point in in_sight
            assert_its_picture_is_large(ui, page)
            if page.question:
                ui.click(f"choice:{page.answer}")
                assert "Right" in ui.texts
            if not ui.side.experiment.data.images:
                ui.play(2)  # for remarks, which take some of the plot's room
                assert_its_picture_is_large(ui, page)
            ui.press("page down")


def test_the_default_start_has_no_lesson_in_its_way():
    with driving() as ui:
        assert ui.state.tutor is None and ui.state.player.playing


def test_the_command_lists_each_lesson_with_its_name_first(capsys):
    main(["lessons"])
    names = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    fixed = [
        "sketch",
        "forgetting",
        "xor",
        "tennis",
        "vanishing-gradients",
        "digits-fast",
        "digits-best",
    ]
    assert {*fixed, *(f"digits-{n}" for n in range(1, 8))} <= set(names) and names[0] == "sketch"


def test_time_stands_still_until_the_prediction_and_a_goal_is_noticed():
    with driving() as ui:
        ui.press("l")
        ui.click("lesson:forgetting")
        ui.press("space", "right")
        ui.click("play")
        assert (ui.frame.step, ui.state.messages.current.text) == (0, "Make your prediction first.")
        ui.click("choice:Yes, but slowly")
        ui.play(3)
        assert "Not quite" in ui.shown and ui.frame.step == 3
        ui.click("next_page")
        ui.press("u", "]", "]", "]")
        assert "Done" not in ui.texts
        ui.play(30)
        assert "Done" in ui.texts
        ui.click("lesson:reset")
        assert (ui.frame.step, ui.setting("training.update")) == (0, "=")
        ui.click("lesson:close")
        assert ui.state.tutor is None and ui.frame.comparing


def test_each_lesson_starts_at_its_own_speed_and_is_ticked_when_finished():
    with driving(keep_work=True) as ui:
        ui.state.open_lesson("xor")
        ui.settle()
        assert "1 step / frame" in ui.texts
        ui.press("]", "]", "]", "page down", "page down")
        assert not ui.state.display.finished_lessons
        ui.click("choice:No", "lesson:finish")
        assert "10 steps / frame" in ui.texts
    with driving(keep_work=True) as ui:
        assert ui.state.display.finished_lessons == {"xor"}


def written(tmp_path, text):
    (path := tmp_path / "mine.toml").write_text(text, "utf-8")
    return str(path)


def test_a_prediction_is_not_given_away_and_its_run_pauses_where_it_was_asked_about():
    with driving() as ui:
        ui.state.open_lesson("tennis")
        ui.settle()
        assert "0.247" not in ui.shown
        ui.click("choice:Wind")
        ui.play(5, seconds=1)
        assert ui.frame.step == 1 and "0.247" in ui.texts
        ui.state.open_lesson("forgetting")
        ui.settle()
        assert "last mistake" not in ui.shown


def test_a_page_that_cannot_be_set_up_ends_the_lesson_and_keeps_the_run(tmp_path):
    path = written(tmp_path, '[[page]]\nsteps = 7\n[[page]]\nset = { data.source = "gone.csv" }')
    with driving() as ui:
        ui.state.open(Path(path))
        ui.settle()
        ui.press("page down")
        assert (
            ui.state.tutor is None
            and ui.frame.step == 7
            and "gone.csv" in ui.state.messages.current.text
        )


def test_locks_and_hiding_hold_against_mouse_and_keys(tmp_path):
    path = written(
        tmp_path,
        '[[page]]\ntext = "<b>{x}</b>"\nlock = ["training.learning_rate", "compare"]\n'
        'hide = ["training.update", "step"]\n[[page]]',
    )
    with driving() as ui:
        ui.send(pygame.DROPFILE, file=path)
        ui.settle()
        ui.click("more", "training.learning_rate:slider", "compare")
        ui.press("up", "u", "c")
        assert (ui.setting("training.learning_rate"), ui.setting("training.update")) == (0.01, "+=")
        assert not ui.frame.comparing and "Update" not in ui.texts
        assert "Hidden for now" in ui.texts and "<b>{x}</b>" in ui.texts
        ui.press("page down", "up")
        assert ui.setting("training.learning_rate") == 0.02


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[[page]]\ntxet = "a"', "page 1, txet: there is no such key. Did you mean 'text'"),
        ("[[page]]\n[[page]]\nsteps = -1", "page 2, steps: "),
        ("[[page]]\nset = { training.learning_rate = 0 }", "page 1, set: training.learning_rate"),
        ('[[page]]\nmodel.kind = "tree"', "model: there is no such key. Settings go"),
        ("[[page]]\nagainst = { seed = 1 }", "against: both sides share seed"),
        ('[[page]]\npoint = "learning_rate"', "point: .*'training.learning_rate'"),
        ('[[page]]\ncontrols = "learning_rate"', "controls: .*'training.learning_rate'"),
        ('[[page]]\nview = "plot"', "view: .*one of main"),
        ('[[page]]\ntask = "a"\ngoal = "mistake < 5"', "goal: .*Did you mean 'mistakes'"),
        ('[[page]]\ntask = "a"\ngoal = "test_accuracy > 95"', "goal: .*such as 95%"),
        ('[[page]]\ntask = "a"\ngoal = "__import__(\'os\')"', "goal: .*is not a condition"),
        ('[[page]]\nquestion = "a"\nchoices = ["b", "c"]\nanswer = "d"', "answer: "),
        ('[[page]]\ncheck = { expcet = "converged" }', "check.expcet: .*'expect'"),
        ('[[pages]]\ntext = "a"', "no table 'pages'. Did you mean 'page'"),
        ('[[page]]\ntab = "mistakes"', "tab: the Perceptron scene has plot"),
        ('[page]\ntext = "a"', "double brackets"),
        ('[lesson]\nname = "a"\n[[page]]', r"\[lesson\], name: "),
    ],
)
def test_a_mistake_is_reported_by_its_key(tmp_path, text, words):
    with pytest.raises(InputError, match=words):
        read_lesson(written(tmp_path, text))


def test_the_check_catches_a_false_claim_and_an_empty_goal(tmp_path, capsys):
    text = (
        '[[page]]\ntask = "a"\ngoal = "steps < 9"\n'
        '[[page]]\ncheck = { steps = 7, expect = "steps > 7" }'
    )
    with pytest.raises(SystemExit, match="2"):
        main(["lessons", "--check", written(tmp_path, text)])
    said = capsys.readouterr().err
    assert "page 1: the goal is met before" in said and "does not hold: steps is 7" in said


def test_save_as_lesson_keeps_the_settings_the_drawing_and_the_comparison(tmp_path):
    with driving("blobs", {"data.points": 20}) as ui:
        ui.press("space", "b")
        ui.drag(ui.at(0.1, 0.2))
        ui.press("e")
        ui.drag(ui.at(*ui.side.start.prepared.dataset.values[3]))
        ui.press("c", "up", "r", "right", "right", "l")
        before = ui.frame
        ui.click("lessons:save")
        ui.type(str(tmp_path / "mine"))
        ui.press("return")
        ui.state.open(path := tmp_path / "mine.toml")
        ui.settle()
        assert ui.state.tutor and ui.frame.sides[0].start is not before.sides[0].start
        for was, now in zip(before.sides, ui.frame.sides, strict=True):
            assert now.step == 2 and (now.model.weights == was.model.weights).all()
            assert (now.points.inputs == was.points.inputs).all()
    assert (open_runs(str(path), {})[0].source.points(0).ids < 0).sum() == 1
    # The pages that it suggests are sound too.
    text = path.read_text("utf-8")
    Path(path).write_text(
        text[: text.index("# To use")]
        + text[text.index("# [[page]]") :].replace("# ", "").replace("#", ""),
        "utf-8",
    )
    assert len(read_lesson(str(path)).pages) == 3
