"""The window says what answered, what was changed, and why a score may be too good."""

import numpy as np
from driver import driving

from learnscope.models.learner import Until
from learnscope.workbench.editing.session import Session
from learnscope.workbench.lessons.reading import course, read_lesson
from learnscope.workbench.lessons.staging import is_met, staged
from learnscope.workbench.playback.frame import frame_of

DAYS = "Outlook,Temperature,Humidity,Wind\nSunny,Hot,High,Weak\nRain,Mild,Normal,Strong\n"


def test_no_goal_that_asks_for_a_change_is_met_by_merely_watching():
    for name in course():
        lesson = read_lesson(name)
        for at, page in enumerate(lesson.pages):
            if page.goal and page.check and page.check.set and "digits" not in name:
                session = Session(staged(lesson, at, None))
                for _ in range(150):
                    session.advance(1, Until.DONE)
                    assert not is_met(page.goal, frame_of(session)), (name, at, session.step)


def test_enter_predicts_a_table_without_the_label_and_says_who_answered(tmp_path):
    (tmp_path / "new.csv").write_text(DAYS)
    with driving("tennis") as ui:
        ui.play(5, seconds=1)
        ui.press("c")
        ui.state.documents.save(tmp_path / "both.lsrun")
        ui.settle()
        ui.state.open(tmp_path / "both.lsrun")
        ui.state.open(tmp_path / "new.csv")
        ui.settle()
        ui.press("return")
        ui.type(str(tmp_path / "answers"))
        ui.press("return")
        assert "Side A predicted: Decision tree for 'Play', at step 3." in ui.shown
    assert len((tmp_path / "answers.csv").read_text().split()) == 3


def test_a_leaked_label_and_repeated_rows_are_flagged_in_the_scene(tmp_path):
    xs = np.random.default_rng(0).normal(size=30).round(2)
    rows = [f"{x},{int(x > 0)},{'ab'[int(x > 0)]}" for x in xs]
    (tmp_path / "leak.csv").write_text("\n".join(["x,copy,label", *rows * 4]))
    with driving(tmp_path / "leak.csv") as ui:
        assert "Untick it" in ui.shown
        ui.press("return")
        assert "the label under another name" in ui.shown and "repeat a training row" in ui.shown
        ui.click("page:results")
        assert "data." not in ui.shown


def test_erasing_rows_changes_neither_the_past_nor_the_size_of_the_table():
    with driving("iris", {"model.kind": "network"}) as ui:
        ui.play(20)
        assert "epoch" in ui.shown
        training = ui.side.points.ids[ui.side.points.parts == 0]
        ui.state.player.send(lambda session: session.edit(dict.fromkeys(training[:40].tolist())))
        ui.settle()
        ui.click("page:results")
        assert "epoch" not in ui.shown
        assert "150 rows" in ui.shown and "You erased 40 rows." in ui.shown


def test_a_forest_counts_trees_and_says_whose_rules_are_shown(tmp_path):
    with driving("tennis", {"model.kind": "forest", "model.trees": 4}) as ui:
        ui.play(5, seconds=1)
        assert "Finished after 4 trees" in ui.shown
        ui.click("page:rules")
        assert "Tree 4 of 4, which has one vote." in ui.shown
        ui.click("rules:export")
        ui.type(str(tmp_path / "rules"))
        ui.press("return")
    assert (tmp_path / "rules.txt").read_text("utf-8").startswith("Tree 4 of 4")


def test_the_threshold_graph_is_never_that_of_an_earlier_split():
    with driving("iris", {"model.kind": "tree"}) as ui:
        for _ in range(4):
            ui.state.commands.step_by(1)
            for _ in range(3):  # each frame on the way, before the background has caught up
                ui.state.wait()
                examined = ui.state.background.peek("examination").found
                ui.draw()
                split_on = (
                    ui.side.start.prepared.dataset.features[examined.made.feature]
                    if examined.made
                    else None
                )
                graphs = [text for text in ui.texts if text.startswith("threshold on")]
                assert split_on is None or graphs in ([], [f"threshold on {split_on}"])


def test_a_missing_category_has_one_pair_of_brackets(tmp_path):
    rows = ["red,a", "blue,b", ",c"] * 4
    (tmp_path / "gaps.csv").write_text("\n".join(["colour,label", *rows]))
    with driving(tmp_path / "gaps.csv", {"model.kind": "tree"}) as ui:
        ui.press("return", "right")
        assert "H(missing)" in ui.shown


def test_the_rate_slider_is_whole_when_networks_are_compared():
    with driving("iris", {"model.kind": "network"}, size=(1366, 768)) as ui:
        ui.press("c")
        assert ui.control("training.learning_rate:slider").rect.h == 18


def test_each_likely_encoding_is_offered_with_its_reading(tmp_path):
    rows = ["año,señal", "1,sí", "2,no", "3,sí", "4,no"]
    (tmp_path / "doubt.csv").write_bytes("\n".join(rows).replace("ñ", "ø").encode("cp1252"))
    with driving(tmp_path / "doubt.csv") as ui:
        assert ui.texts.count("Choose…") == 1
        ui.click("encoding:cp1252")
        assert "aøo" in ui.texts


def test_the_legend_covers_both_sides_of_a_mixed_comparison():
    with driving("moons") as ui:
        ui.press("c")
        ui.state.commands.change({"model.kind": "network"})
        ui.settle()
        assert {"right in A", "learned", "wrong"} <= set(ui.texts)
