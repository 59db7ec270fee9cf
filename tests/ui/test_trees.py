"""The Trees scene, worked with real events."""

import numpy as np
import pygame
import pytest
from driver import driving
from tree_nodes import nodes_of

from learnscope.models.learner import Until
from learnscope.models.trees.structure import Tree
from learnscope.ui.families.trees.focus import TreeFocus


def test_the_scene_opens_on_tennis_and_writes_out_the_winning_sum():
    with driving() as app:
        app.click("scene:Networks", "scene:Trees")
        app.play(1, seconds=1)
        assert {
            "Outlook?",
            "Sunny",
            "9 Yes · 5 No",
            "D14",
            "0.247",
            "0.152",
            "0.048",
            "0.029",
        } <= set(app.texts)
        assert "= 0.940 − 4/14 × 0 − 5/14 × 0.971 − 5/14 × 0.971 = 0.247" in app.shown
        app.click("tree:digits")
        assert "0.24674981977" in app.shown
        app.play(5, seconds=1)
        assert "Step 3 · 8 nodes" in app.texts and not app.state.player.playing


def test_me_mode_shows_my_gain_beside_id3s():
    with driving("tennis") as app:
        app.click("picking:True")
        assert "0.247" not in app.shown
        app.click("split:Wind")
        assert "You: Wind 0.048 · ID3: Outlook 0.247" in app.texts
        app.click("tree:next", "split:Outlook")
        app.press("ctrl+z", "ctrl+z")
        assert len(app.side.model.tree) == 1


def test_a_typed_threshold_is_the_one_whose_sum_is_shown(tmp_path):
    (tmp_path / "t.csv").write_text("x,kind\n1.5,a\n2.5,a\n3.5,b\n4.5,b\n")
    with driving(tmp_path / "t.csv", {"model.kind": "tree"}) as app:
        app.press("return")
        app.click("picking:True")
        app.fill("threshold:x", "2")
        assert "= 1.000 − 1/4 × 0 − 3/4 × 0.918 = 0.311" in app.texts


def test_following_a_row_and_an_unseen_category():
    with driving("tennis") as app:
        app.press("right", "right", "right")
        app.drag(app.control("tree").rect.move(0, 20).midtop)
        app.click("row:0", "panel:follow")
        assert {"Play: No", "→ Outlook = Sunny", "→ Humidity = High"} <= set(app.texts)
        app.click("sample:Outlook", "menu:(something else)")
        assert "Play: Yes" in app.texts and "No training row here" in app.shown


def test_hovering_over_a_node_lights_its_region():
    with driving("and-gate", {"model.kind": "tree"}) as app:
        app.press("right")
        left, right = app.at(-0.2, 0.3), app.at(1.2, 0.3)
        before = app.colour_at(left), app.colour_at(right)
        app.mouse(pygame.MOUSEMOTION, nodes_of(app)[2].center)
        app.settle()
        assert app.colour_at(right) == before[1] and sum(app.colour_at(left)) < sum(before[0]) - 60


def test_pruning_holds_rows_out_on_both_sides_and_shows_its_effect():
    with driving("moons", {"model.kind": "tree", "data.noise": 0.3}) as app:
        app.press("c")
        app.click("model.prune:True")
        app.press(*"]]]]]]]")
        app.play(5)
        whole, pruned = app.frame.sides
        assert whole.points.parts.tolist() == pruned.points.parts.tolist()
        assert pruned.model.tree.reachable().sum() < len(whole.model.tree) / 2
        app.click("page:tree")
        assert "Pruned here" in app.texts and "validation rows wrong" in app.shown


def test_rules_are_exported(tmp_path):
    with driving("tennis") as app:
        app.press("right", "right", "right", "p")
        app.click("rules:export")
        app.type(str(tmp_path / "mine"))
        app.press("return")
        rules = (tmp_path / "mine.txt").read_text("utf-8").splitlines()
        assert len(rules) == 5 and all(rule in app.shown for rule in rules)


def test_a_forest_shows_its_draws_votes_and_trees():
    with driving("iris", {"model.kind": "forest"}) as app:
        app.press(*["right"] * 7)
        left_out = (app.side.model.draw(6) == 0).sum()
        assert f"{left_out} rows left out" in app.shown and {
            "×2",
            "out of bag",
            "Feature importance",
        } <= set(app.texts)
        app.click("member:2", "panel:follow")
        assert "Tree 3 drew 2 of 4 features" in app.shown
        assert (
            sum(int(text.split()[0]) for text in app.texts if text.endswith((" vote", " votes")))
            == 7
        )


def test_a_tree_and_a_network_keep_their_own_timelines():
    with driving("moons", {"model.kind": "tree"}) as app:
        app.press("c")
        app.click("model.kind", "menu:Network")
        app.play(30)
        grown = app.frame.sides[0].step
        app.press("home")
        assert [side.step for side in app.frame.sides] == [grown, 0] and 0 < grown < 300
        assert {"Decision tree", "Network"} <= set(app.texts)


@pytest.mark.parametrize("kind", ["tree", "forest"])
@pytest.mark.parametrize("source", ["xor-gate", "penguins", "curve", "gaussians", "blank", "line"])
def test_every_page_and_panel_draws(kind, source):
    with driving(source, {"model.kind": kind}, (1024, 640)) as app:
        for _ in range(2):
            app.click("panel:rows", "panel:follow", "panel:plane")
            app.press(*["p"] * len(app.state.display.pages), "right", "right")
        assert app.frame.step > 0 or source == "blank"
        assert app.state.messages.current is None


def test_me_mode_survives_a_bad_threshold_and_never_plays_by_itself():
    with driving("moons", {"model.kind": "tree"}) as app:
        app.click("picking:True")
        app.fill("threshold:x", "99")
        assert "cannot split this node" in app.shown
        app.click("split:y", "scene:Networks", "scene:Trees")
        app.play(5, seconds=1)
        assert app.frame.step == 0 and app.control("split:x")


def test_the_card_and_the_diagram_say_where_gaps_go(tmp_path):
    (tmp_path / "t.csv").write_text("x,kind\n1,a\n1,a\n2,a\n2,a\n7,b\n,b\n,b\n,a\n")
    with driving(tmp_path / "t.csv", {"model.kind": "tree"}) as app:
        app.press("return", "right")
        assert {
            "≤ 4.5",
            "> 4.5 or missing",
            "Gain = H − 4/8 × H(≤ 4.5) − 4/8 × H(> 4.5 or missing)",
            "= 0.954 − 4/8 × 0 − 4/8 × 0.811 = 0.549",
        } <= set(app.texts)
        app.press("right")
        assert {"(known)", "(missing)", "Gain = H − 1/4 × H(known) − 3/4 × H(missing)"} <= set(
            app.texts
        )


def test_points_with_gaps_lie_on_the_colour_that_they_get(tmp_path):
    rows = "0,0,a\n0,9,a\n10,0,a\n10,9,a\n10,4,a\n0,4,a\n,0,b\n,9,b\n"
    (tmp_path / "t.csv").write_text("x,y,kind\n" + rows)
    with driving(tmp_path / "t.csv", {"model.kind": "tree"}) as app:
        app.press("return", "right")
        left, strip, right = (app.colour_at(app.at(x, 2)) for x in (3, 5, 7))
        assert left == right != strip and "x missing" in app.texts


def test_a_deep_tree_costs_only_what_is_seen(tmp_path, monkeypatch):
    rows = "".join(f"{at}.5,{'ab'[at % 2]}\n" for at in range(1500))
    (tmp_path / "t.csv").write_text("x,kind\n" + rows)
    with driving(tmp_path / "t.csv", {"model.kind": "tree", "data.test_share": 0}) as app:
        app.press("return")
        monkeypatch.setattr(Tree, "_training_ends", None)  # which takes every row to the bottom
        app.state.player.send(lambda session: session.advance(10**6, Until.DONE))
        app.settle()
        nodes = nodes_of(app)
        assert len(nodes) < 30 and "1,489 levels not shown" in app.texts
        assert {0, app.side.explanation.node} <= nodes.keys() and app.state.messages.current is None
        app.state.display.state(TreeFocus).row = {"x": 700.5}
        app.settle()
        nodes = nodes_of(app)
        assert len(nodes) < 60 and app.side.model.tree.path(np.array([700.5])).nodes[-1] in nodes
