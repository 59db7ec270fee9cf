"""A threshold that is printed gives the same answers as the one that is used."""

import csv
import json
import re

import numpy as np
import pygame
import pytest
from driver import driving
from tree_nodes import nodes_of

from learnscope.cli.main import main

NEIGHBOURS = {
    "seconds": [1_700_000_001, 1_700_000_002],
    "microseconds": [1_700_000_000_000_001, 1_700_000_000_000_002],
    "nanoseconds": [1.7e18, 1.7e18 + 512],
    "huge": [1.2345671e40, 1.2345672e40],
    "tiny": [-1.2345672e-30, -1.2345671e-30],
    "close": [1.0000001, 1.0000002],
    "touching": [0.3, 0.30000000000000004],
}


@pytest.fixture(params=NEIGHBOURS)
def table(request, tmp_path):
    low, high = NEIGHBOURS[request.param]
    (path := tmp_path / "t.csv").write_text("x,c\n" + f"{low!r},a\n{high!r},b\n" * 2)
    return path, low, high


def thresholds_in(text):
    return [float(found.replace("−", "-")) for found in re.findall(r"[≤>] ([−\-\d.e+]+)", text)]


def test_in_rules_json_and_traces(table, tmp_path, capsys):
    path, low, high = table
    files = ["--rules", str(tmp_path / "rules.txt"), "--trace", str(tmp_path / "trace.csv")]
    main(["train", str(path), "--set", "model.kind=tree", "--json", *files])
    root = json.loads(capsys.readouterr().out)["tree"]
    (step,) = csv.DictReader((tmp_path / "trace.csv").read_text("utf-8-sig").splitlines())
    words = " ".join(root["children"]) + (tmp_path / "rules.txt").read_text("utf-8")
    printed = [root["threshold"], float(step["threshold"]), *thresholds_in(words)]
    assert len(printed) == 6 and all(low <= threshold < high for threshold in printed)


def test_on_branches_the_split_card_and_a_rows_path(table):
    path, low, high = table
    with driving(path, {"model.kind": "tree"}, (1366, 768)) as app:
        app.press("return", "right")
        app.click("panel:rows", "row:0", "panel:follow")
        printed = np.array(thresholds_in(" ".join(set(app.texts))))
        assert len(printed) >= 3 and ((low <= printed) & (printed < high)).all()
        assert any(text.startswith("Gain =") and thresholds_in(text) for text in app.texts)


def test_one_threshold_is_written_one_way_even_beside_a_followed_row(tmp_path):
    (tmp_path / "t.csv").write_text("x,c\n" + "-1.0123456789,a\n0.2,b\n" * 2)
    with driving(tmp_path / "t.csv", {"model.kind": "tree"}, (1366, 768)) as app:

        def spellings():
            found = set()
            for page in ("page:tree", "page:rules"):
                app.click(page)
                found.update(re.findall(r"[≤>] ([−\-][\d.]+)", app.shown))
                if page == "page:tree":
                    app.mouse(pygame.MOUSEMOTION, nodes_of(app)[0].center)
                    app.settle()
                    found.add(re.search(r"≤ (\S+)\?", app.control("tree").tip)[1])
            assert "if x ≤" in app.shown and "→ x" in app.shown
            assert found <= set(app.texts)  # by itself, over the chart
            return found

        app.press("return", "right")
        app.click("panel:follow")
        app.fill("sample:x", "0")
        assert spellings() == {"−0.4062"}
        app.fill("sample:x", "-0.40618")  # above the rounded threshold, but below the true one
        assert spellings() == {"−0.40617"} and "c: a" in app.texts
        app.click("tree:digits")
        assert spellings() == {"−0.40617283945"}
