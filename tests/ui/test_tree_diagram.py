"""A tree of any size can be read, and moved about in."""

from itertools import combinations, pairwise

import numpy as np
import pygame
import pytest
from driver import driving
from tree_nodes import nodes_of

from learnscope.models.learner import Until
from learnscope.ui.families.trees.tidy import gather, levels_of, reach, squeezed, tidy

LAPTOP = (1366, 768)
NOISY = {"model.kind": "tree", "data.points": 3000, "data.noise": 0.1}


def finish(app):
    app.state.player.set_playing(False)
    app.state.player.send(lambda session: session.advance(10**6, Until.DONE))
    app.settle()


def in_sight(app, node):
    return app.control("tree").rect.contains(nodes_of(app)[node])


def has_overview(app):
    return any(control.id == "tree:overview" for control in app.gui.controls)


def random_tree(seed):
    random = np.random.default_rng(seed)
    branches = {}
    count = 1
    while len(branches) < count:
        children = random.choice([0, 2, 2, 5]) if 1 < count < 80 else 3 * (count == 1)
        branches[len(branches)] = list(range(count, count + children))
        count += children
    return branches, {node: random.uniform(30, 200) for node in branches}


def assert_in_order_and_apart(across, levels, widths):
    for level in levels:
        for left, right in pairwise(level):
            assert across[right] - across[left] >= (widths[left] + widths[right]) / 2 - 1e-6


@pytest.mark.parametrize("seed", range(20))
def test_nodes_of_any_widths_keep_their_order_and_never_touch(seed):
    branches, widths = random_tree(seed)
    levels = levels_of(branches)
    across = tidy(branches, widths)
    assert_in_order_and_apart(across, levels, widths)
    for node, children in branches.items():
        if children:
            assert across[node] == pytest.approx((across[children[0]] + across[children[-1]]) / 2)

    room = max(sum(widths[node] for node in level) for level in levels)
    narrow = squeezed(across, levels, widths, room)
    assert_in_order_and_apart(narrow, levels, widths)
    assert reach(narrow, widths) == pytest.approx((0, room), abs=1e-6)

    for level in levels:
        gather(across, level, widths, set(level[::2]), across[0], 100)
    assert_in_order_and_apart(across, levels, widths)


def test_the_penguin_tree_fits_whole_with_every_name_and_count():
    with driving("penguins", {"model.kind": "tree"}, LAPTOP) as app:
        finish(app)
        tree = app.side.model.tree
        nodes = nodes_of(app)
        assert len(nodes) == len(tree) > 20 and not has_overview(app)
        assert app.control("tree").rect.h >= 480 and app.illegible() == []
        assert not any(one.colliderect(other) for one, other in combinations(nodes.values(), 2))
        for node, box in nodes.items():
            title, count = (word.text for word in app.reader.words if box.contains(word.rect))
            if tree.children(node):
                assert title == tree.examples.columns[tree.feature[node]].name + "?"
            else:
                assert title == app.side.classes[tree.value[node]]
            assert int(count.split()[0]) == len(tree.rows_at(node))


def test_a_big_tree_follows_the_run_and_the_followed_row():
    with driving("checkerboard", NOISY, LAPTOP) as app:
        finish(app)
        tree = app.side.model.tree
        assert len(tree) > 500 and has_overview(app)
        for step in (60, 200, 201):
            app.state.commands.seek(step)
            app.settle()
            node = app.side.explanation.node
            assert all(in_sight(app, each) for each in (node, *tree.children(node)))
            assert app.illegible() == []
        app.click("panel:follow")
        app.fill("sample:x", "-0.9")
        app.fill("sample:y", "0.6")
        assert in_sight(app, app.side.model.tree.path(np.array([-0.9, 0.6])).nodes[-1])


def test_a_big_tree_pans_zooms_and_folds_with_no_word_half_shown():
    with driving("checkerboard", NOISY, LAPTOP) as app:
        finish(app)
        overview = app.control("tree:overview").rect
        app.drag(overview.center, (overview.centerx, overview.y))
        assert nodes_of(app)[0].y == pytest.approx(app.control("tree").rect.y, abs=4)

        start = app.control("tree").rect.move(1, 1).topleft
        for distance in (7, 19, 31):
            before = nodes_of(app)[0].y
            app.drag(start, (start[0], start[1] - distance))
            assert nodes_of(app)[0].y == pytest.approx(before - distance) and app.illegible() == []

        width = nodes_of(app)[0].w
        app.mouse(pygame.MOUSEMOTION, app.control("tree").rect.center)
        app.send(pygame.MOUSEWHEEL, y=11)
        app.settle()
        assert nodes_of(app)[0].w == pytest.approx(2 * width, rel=0.1) and app.illegible() == []
        app.send(pygame.MOUSEWHEEL, y=-50)
        app.settle()
        assert nodes_of(app)[0].w == width

        app.click("tree:fit")
        app.press("left")
        node = app.side.explanation.node
        box = nodes_of(app)[node]
        app.drag((box.centerx, box.bottom + 6))
        assert app.side.model.tree.children(node)[0] not in nodes_of(app) and "+2" in app.texts


def test_the_keys_and_the_overview_reach_every_branch_of_a_category(tmp_path):
    rows = "".join(f"town {at % 300:03},{'abc'[at % 3]}\n" for at in range(1200))
    (tmp_path / "t.csv").write_text("town,kind\n" + rows)
    with driving(tmp_path / "t.csv", {"model.kind": "tree", "data.test_share": 0}, LAPTOP) as app:
        app.press("return")
        finish(app)
        app.click("panel:plane")
        overview = app.control("tree:overview").rect
        app.drag((overview.right - 1, overview.centery))
        assert "town 299" in app.texts and in_sight(app, 300)
        app.gui.focus = "tree"
        app.press("down", "right")
        assert "town 001" in app.texts and in_sight(app, 2)


def test_the_card_names_the_split_that_it_explains():
    with driving("penguins", {"model.kind": "tree"}, LAPTOP) as app:
        app.press("right", "right")
        tree = app.side.model.tree
        assert app.side.explanation.node == 1 and tree.threshold[1] == 43.35
        assert {"This split", "bill_length_mm ≤ 43.35?", "≤ 43.35", "43.35"} <= set(app.texts)
        app.click("score:island")
        assert {"Not chosen", "island?"} <= set(app.texts) and "H(Biscoe)" in app.shown


def test_the_card_shows_where_each_entropy_comes_from():
    with driving("tennis", size=LAPTOP) as app:
        app.press("right")
        app.click("enlarge:step")
        assert "9 Yes · 5 No H = − 9/14 log₂ 9/14 − 5/14 log₂ 5/14 = 0.940" in app.shown
        assert "2 Yes · 3 No H = − 2/5 log₂ 2/5 − 3/5 log₂ 3/5 = 0.971" in app.shown


def test_both_sides_of_a_split_can_be_read_in_a_small_window_despite_long_names(tmp_path):
    rows = [f"{at},Synthetic woodland species number {at // 20}" for at in range(40)]
    table = tmp_path / "synthetic.csv"
    table.write_text("\n".join(["height,class", *rows]))
    with driving(table, {"model.kind": "tree"}, (1024, 640)) as app:
        app.press("return")
        finish(app)
        assert in_sight(app, 1) and in_sight(app, 2)
