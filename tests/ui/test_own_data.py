"""Drawing points, opening tables, comparing, and keeping work, with real events."""

import numpy as np
import pygame
import pytest
from driver import driving

from learnscope.cli.main import main
from learnscope.ui import theme
from learnscope.workbench.documents.recovery import recovery_folder

TABLE = "id;größe;colour;kind\n1;1,5;red;a\n2;2,5;;a\n3;8,5;blue;b\n4;9,5;blue;b\n5;7,5;red;\n"
DAYS = "Mon;Sunny;Hot;High;Weak\nTue;overcast;Hot;High;Weak\n"


def drop(app, path):
    app.send(pygame.DROPFILE, file=str(path))
    app.settle()


def test_a_click_adds_the_point_that_is_then_drawn_there():
    with driving("blank") as app:
        assert "no points to learn from" in app.shown
        app.press("b", "b")
        app.drag(app.at(0.5, 0.8))
        app.press("v")
        assert app.side.points.inputs == pytest.approx(np.array([[0.5, 0.8]]), abs=1e-3)
        x, y = app.at(0.5, 0.8)
        assert x > app.cameras[0].rect.centerx and y < app.cameras[0].rect.centery
        assert app.colour_at((x, y)) == theme.RIGHT and "all of one class" in app.shown


def test_brush_drag_and_erase_are_each_one_undo():
    with driving("xor-gate") as app:
        app.play(5)
        app.press("b")
        app.drag(app.at(0.2, 0.5), app.at(0.5, 0.5), app.at(0.8, 0.5))
        drawn = len(app.side.predicted) - 4
        assert drawn > 8 and app.state.player.playing
        app.press("v")
        app.drag(app.at(1, 1), app.at(1.1, 1), app.at(1.2, 0.9))
        assert app.side.points.inputs[3] == pytest.approx([1.2, 0.9], abs=0.02)
        app.press("e")
        app.drag(app.at(0.1, 0.5), app.at(0.9, 0.5))
        assert len(app.side.predicted) == 4
        app.press("ctrl+z")
        assert len(app.side.predicted) == 4 + drawn
        app.press("ctrl+z", "ctrl+z")
        assert app.side.points.inputs.tolist() == [[0, 0], [0, 1], [1, 0], [1, 1]]


def test_pan_zoom_and_fit():
    with driving("blank") as app:
        home, spot = app.cameras[0], app.at(0.5, 0.5)
        app.mouse(pygame.MOUSEMOTION, spot)
        app.send(pygame.MOUSEWHEEL, y=3)
        app.settle()
        assert app.at(0.5, 0.5) == pytest.approx(spot, abs=0.01) and app.cameras[0].top < home.top
        app.drag(spot, (spot[0] - 50, spot[1]))
        assert app.at(0.5, 0.5)[0] == pytest.approx(spot[0] - 50, abs=0.01)
        app.press("f")
        assert app.cameras[0] == home


def test_many_points_are_drawn_as_pixels_in_the_right_places():
    with driving(changes={"data.points": 400_000, "model.weights": [0, 1, -0.5]}) as app:

        def colours(x, y):
            left, top = app.at(x, y)
            return {app.colour_at((left + i, top + j)) for i in range(8) for j in range(8)}

        assert theme.WRONG in colours(0.8, 0.8) & colours(-0.8, -0.8)
        assert theme.WRONG not in colours(-0.8, 0.8) | colours(0.8, -0.8)


def test_regions_have_the_colour_of_the_class_predicted_there():
    with driving("blobs", {"data.classes": 3, "model.init": "zeros"}) as app:
        app.play(300)
        for place in ((-0.93, -0.97), (0.97, -0.13), (-0.23, 1.03)):
            inputs = app.side.start.prepared.encoder.encode(np.array([place]))
            assert app.colour_at(app.at(*place)) == theme.region_colour(
                app.side.model.predict(inputs)[0]
            )


def test_xor_is_called_inseparable_and_the_bound_is_offered_only_where_it_holds():
    with driving("xor-gate") as app:
        assert "No line separates" in app.shown
        app.click("data.source", "menu:AND gate")
        app.press("g")
        assert "No line separates" not in app.shown and "needs a zero start" in app.shown
        app.click("bound")
        app.play(40)
        assert "(R/γ)² = (1.732 / 0.2425)² ≈ 51" in app.shown
        app.press("up")
        assert "needs no changes mid-run" in app.shown


@pytest.mark.parametrize("size", [(1280, 800), (1024, 640)])
def test_compare_names_the_differences_and_keeps_the_chosen_side(size):
    with driving(size=size) as app:
        app.press("c", "up")
        app.play(30)
        assert {"rate 0.01", "rate 0.02"} <= set(app.texts)
        assert [side.step for side in app.frame.sides] == [30, 30]
        app.press("c")
        assert not app.frame.comparing and app.setting("training.learning_rate") == 0.02


def test_a_dropped_table_is_previewed_corrected_and_used(tmp_path):
    (tmp_path / "t.csv").write_text(TABLE, "utf-16")
    with driving() as app:
        drop(app, tmp_path / "t.csv")
        for words in ("größe", "semicolon", "utf-16", "Set aside 1 row", "1 cell in colour"):
            assert words in app.shown
        app.click("preview:data.label", "menu:colour", "use:3")
        app.press("return")
        app.play(50)
        dataset = app.side.start.prepared.dataset
        assert (dataset.features, dataset.classes) == (("größe",), ("blue", "red"))


def test_choices_in_the_preview_outlast_another_encoding_and_a_corrected_file(tmp_path):
    (path := tmp_path / "t.csv").write_text(TABLE.replace("colour", "thème"), "cp1252")
    with driving() as app:
        drop(app, path)
        app.click("preview:data.encoding", "menu:cp1250")
        app.click("preview:data.label", "menu:thčme", "preview:data.encoding", "menu:cp1252")
        assert app.state.documents.draft.dataset.label == "thème"
        app.press("return")
        path.write_text(TABLE.replace("colour", "thème") + "6;1,0;red;a\n", "cp1252")
        drop(app, path)
        app.press("return")
        dataset = app.side.start.prepared.dataset
        assert (dataset.label, len(dataset)) == ("thème", 5)


def test_the_window_predicts_another_table_as_the_command_does(tmp_path, capsys):
    (path := tmp_path / "new.csv").write_text("who;Outlook;Temperature;Humidity;Wind\n" + DAYS)
    with driving("tennis") as app:
        app.play(5, seconds=1)
        app.state.documents.save(tmp_path / "a.lsrun")
        drop(app, path)
        app.click("predict")
        app.type(str(tmp_path / "answers"))
        app.press("return")
        assert app.frame.step == 3 and "Wrote" in app.shown
    main(["predict", str(tmp_path / "a.lsrun"), str(path)])
    written = (tmp_path / "answers.csv").read_text()
    assert written == capsys.readouterr().out
    assert [line.split(",")[-1] for line in written.split()] == ["prediction", "No", "Yes"]


def test_a_bad_table_names_its_fault_and_leaves_the_run_alone(tmp_path):
    (tmp_path / "t.csv").write_bytes(b"")
    with driving() as app:
        app.play(9)
        drop(app, tmp_path / "t.csv")
        assert "empty" in app.shown
        app.press("return", "escape")
        assert app.frame.step == 9 and app.state.documents.draft is None


def test_pipeline_pages():
    with driving("fish") as app:
        assert "a slice" in app.shown
        app.click("axis:1", "menu:width")
        app.play(200)
        assert any(text.startswith("width = ") for text in app.texts)
        app.press("p")
        app.click("feature:fins", "feature:length")
        assert app.side.start.prepared.dataset.features == ("lightness", "width")
        app.play(400)
        app.press("p")
        assert "Test rows" in app.texts
        assert {f"{count:,}" for count in app.side.confusion[2].flat} <= set(app.texts)


def test_any_text_in_a_table_can_be_shown(tmp_path):
    names = ["<b>x</b>", "\u200b\u200b-", "猫", "שלום", "a" * 3000, '"two\nlines"']
    rows = [f"{at}.5,{name},{name}" for at, name in enumerate(names * 3)]
    (tmp_path / "t.csv").write_text("\n".join(["size,高さ,kind", *rows]), "utf-8")
    with driving(tmp_path / "t.csv") as app:
        app.press("return", "right", "p", "p")
        assert {"<b>x</b>", "猫"} <= set(app.texts)


def test_save_asks_before_replacing_and_open_restores_both_sides(tmp_path):
    path = tmp_path / "mine.lsrun"
    path.write_text("precious")
    with driving() as app:
        app.press("c", "u")
        app.play(25)
        app.press("ctrl+s")
        app.type(str(tmp_path / "mine"))
        app.press("return")
        assert path.read_text() == "precious" and "exists" in app.shown
        app.click("file:confirm")
    with driving() as app:
        app.state.documents.folder = tmp_path
        app.press("ctrl+o")
        app.click("entry:mine.lsrun")
        assert [side.step for side in app.frame.sides] == [25, 25]


def test_a_damaged_run_on_the_command_line_is_reported_over_the_sketch(tmp_path):
    (tmp_path / "a.lsrun").write_text("nonsense")
    with driving(tmp_path / "a.lsrun") as app:
        assert "damaged" in app.shown and app.setting("data.source") == "line"


def test_drawn_points_are_offered_at_the_next_start_even_after_opening_something_else():
    with driving("blank", keep_work=True) as app:
        app.press("b")
        app.drag(app.at(0.1, 0.2))
        app.click("data.source", "menu:Moons")
        app.play(10)
    with driving(keep_work=True) as app:
        app.click("offer:restore")
        assert app.side.points.inputs == pytest.approx(np.array([[0.1, 0.2]]), abs=1e-3)
    with driving(keep_work=True) as app:
        app.click("offer:dismiss")
    with driving(keep_work=True) as app:
        assert "Restore" not in app.texts


def test_a_long_run_is_kept_and_a_glance_at_the_sketch_is_not():
    with driving(keep_work=True) as app:
        app.play(100)
    assert not recovery_folder().exists()
    with driving(keep_work=True) as app:
        app.press(*"]]]]")
        app.play(9)
    with driving(keep_work=True) as app:
        app.click("offer:restore")
        assert app.frame.step == 9000


def test_the_run_on_offer_can_be_restored_after_many_throwaway_runs():
    with driving(changes={"seed": 77}, keep_work=True) as app:
        app.press(*"]]]]")
        app.play(9)
    with driving(keep_work=True) as app:
        app.state.autosave._rest_seconds = lambda: 0
        app.press(*"]]]]]")
        for _ in range(21):
            app.play(1)
            app.press("n")
        app.state.autosave.worker.wait()
        app.click("offer:restore")
        assert (app.setting("seed"), app.frame.step) == (77, 9000)


def test_the_preview_finds_the_label_and_results_count_repeated_rows(tmp_path):
    rows = [f"{n % 2},{n * 7 % 31}.5,{'CQS'[n % 3]}\n" for n in range(30)]
    (tmp_path / "t.csv").write_text("Survived,Age,Embarked\n" + "".join(rows * 3))
    with driving() as app:
        drop(app, tmp_path / "t.csv")
        assert "The label is 'Survived'" in app.shown
        app.press("return")
        app.state.display.page = "results"
        app.settle()
        assert "labelled by “Survived”" in app.shown and "repeat a training row" in app.shown
