import json
import random
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
from builders import run_of, state_of, weights_of

import learnscope
from learnscope.base.errors import InputError
from learnscope.data.edits import Row
from learnscope.models.learner import Until
from learnscope.runs.events import Change, EditRows
from learnscope.runs.loading import load
from learnscope.runs.saving import save

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture
def saved(tmp_path):
    run = run_of(data_source="penguins", model_kind="averaged")
    run.advance(300, Until.LIMIT)
    run.apply(Change({"training.schedule": "inverse"}))
    run.apply(EditRows({3: None, -1: Row({"bill_length_mm": 40.0}, 2)}))
    run.advance(333, Until.LIMIT)
    save([run.record()], tmp_path / "run.lsrun")
    return run, tmp_path / "run.lsrun"


def rewrite(path, change):
    with zipfile.ZipFile(path) as archive:
        document, arrays = json.loads(archive.read("run.json")), archive.read("arrays.safetensors")
    change(document)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("run.json", json.dumps(document))
        archive.writestr("arrays.safetensors", arrays)


def test_a_reopened_run_is_whole_and_goes_on_exactly(saved):
    run, path = saved
    (opened,) = load(path)
    assert (opened.history.curve, opened.history.events) == (run.history.curve, run.history.events)
    assert (opened.edits, opened.start.prepared.notes) == (run.edits, run.start.prepared.notes)
    run.advance(5000), opened.advance(5000)
    assert state_of(opened) == state_of(run)


def test_it_opens_and_restarts_without_the_original_table(tmp_path):
    table = tmp_path / "t.csv"
    table.write_text("a,b,kind\n1,5,x\n2,3,y\n3,4,y\n")
    save([run_of(data_source=str(table)).record()], tmp_path / "run.lsrun")
    table.unlink()
    (run,) = load(tmp_path / "run.lsrun")
    again = run.restarted(run.experiment.changed({"data.features": ["b"], "seed": 2}))
    assert again.start.prepared.dataset.values.tolist() == [[5], [3], [4]]


def test_version_1_still_opens():
    (run,) = load(FIXTURES / "version-1.lsrun")
    expected = json.loads((FIXTURES / "version-1.json").read_text())
    assert (run.step, len(run.history.events), len(run.edits)) == (400, 4, 2)
    assert weights_of(run) == expected["weights"]
    assert run.predict(np.array(expected["rows"])).tolist() == expected["predictions"]
    run.seek(150)
    assert run.experiment.values["training.learning_rate"] == 0.1


@pytest.mark.parametrize("name", ["network-and-tree", "forest"])
def test_version_1_of_the_other_learners_still_opens(name):
    runs = load(FIXTURES / f"version-1-{name}.lsrun")
    expected = json.loads((FIXTURES / "version-1.json").read_text())
    for run, (steps, predictions) in zip(runs, expected[name], strict=True):
        assert run.step == steps
        assert run.predict(np.array(expected["rows"])).tolist() == pytest.approx(predictions)


@pytest.mark.parametrize("name", ["images", "own-rule"])
def test_version_2_still_opens(name):
    (run,) = load(FIXTURES / f"version-2-{name}.lsrun")
    expected = json.loads((FIXTURES / "version-2.json").read_text())[name]
    assert (run.step, run.scores()) == (expected["step"], pytest.approx(expected["scores"], 1e-5))
    assert run.predict(run.start.prepared.dataset.values).tolist() == expected["predictions"]
    run.seek(0)
    assert run.step == 0


def test_a_tree_of_version_2_rewinds_to_every_step():
    (run,) = load(FIXTURES / "version-2-tree.lsrun")
    for step in range(run.step, -1, -1):
        run.seek(step)
        assert run.step == step and not run.snapping


def test_version_3_still_opens():
    (run,) = load(FIXTURES / "version-3.lsrun")
    assert run.source.encoder.columns[0].unit == "min"
    assert run.predict(np.array([[20.0], [25.0]])).tolist() == [0, 1]


@pytest.mark.parametrize("resaved", [False, True])
def test_version_3_reads_new_rows_as_it_did(tmp_path, resaved):
    """It kept its settings, but not that a column was in per cent or in euros."""
    path = FIXTURES / "version-3-units.lsrun"
    if resaved:
        save([load(path)[0].record()], path := tmp_path / "again.lsrun")
    (tmp_path / "new.csv").write_text("share;price\n15%;€1.200\n15%;€9.900\n", "utf-8")
    assert learnscope.load(path).predict(tmp_path / "new.csv").tolist() == ["low", "high"]


def test_version_4_still_opens():
    (run,) = load(FIXTURES / "version-4.lsrun")
    dataset = run.start.prepared.dataset
    assert [(c.unit, c.decimal) for c in dataset.columns] == [("%", "comma"), ("€", "comma")]
    assert (dataset.origin.encoding, run.scores()["train_accuracy"]) == ("utf-8", 1)


def test_a_column_keeps_its_unit(tmp_path):
    (table := tmp_path / "t.csv").write_text("trip,k\n" + "".join(f"{n} min,a\n" for n in range(9)))
    save([run_of(data_source=str(table)).record()], tmp_path / "run.lsrun")
    assert load(tmp_path / "run.lsrun")[0].source.encoder.columns[0].unit == "min"


def test_seeking_snaps_when_replay_misses_the_stored_checkpoints(saved):
    run, path = saved
    rewrite(path, lambda d: d["runs"][0]["defaults"].update({"training.learning_rate": 0.5}))
    (opened,) = load(path)
    assert state_of(opened) == state_of(run) and not opened.snapping
    opened.seek(101)
    run.seek(opened.step)
    assert opened.snapping and 80 < opened.step < 101 and state_of(opened) == state_of(run)


def test_a_newer_file_says_to_upgrade(saved):
    rewrite(saved[1], lambda document: document.update(version=99, runs="anything"))
    with pytest.raises(InputError, match="newer learnscope"):
        load(saved[1])


@pytest.mark.parametrize(
    "spoil",
    [
        lambda d: d["data"].update(classes=["only"]),
        lambda d: d["data"]["columns"].pop(),
        lambda d: d["runs"][0].update(edits={"9999": None}),
        lambda d: d["runs"][0].update(edits={"-1": {"cells": {}, "label": 7}}),
        lambda d: d["runs"][0]["states"].reverse(),
        lambda d: d["runs"][0]["settings"].update({"data.source": "line"}),
    ],
)
def test_parts_that_disagree_are_refused(saved, spoil):
    rewrite(saved[1], spoil)
    with pytest.raises(InputError, match="damaged"):
        load(saved[1])


def test_a_tree_cannot_have_diverged(tmp_path):
    save([run_of(data_source="tennis", model_kind="tree").record()], path := tmp_path / "a.lsrun")
    rewrite(path, lambda document: document["runs"][0].update(diverged=True))
    with pytest.raises(InputError, match="damaged"):
        load(path)


def test_damage_is_refused_or_harmless(saved):
    run, path = saved
    whole, chance, refused = path.read_bytes(), random.Random(0), 0
    for trial in range(120):
        at = chance.choice([chance.randrange(len(whole)), len(whole) - 1 - chance.randrange(150)])
        path.write_bytes(
            whole[:at] + (bytes([whole[at] ^ 0x41]) + whole[at + 1 :] if trial % 3 else b"")
        )
        try:
            assert state_of(load(path)[0]) == state_of(run)
        except InputError:
            refused += 1
    assert refused > 80


def test_a_save_killed_half_way_leaves_the_earlier_file_whole(saved):
    run, path = saved
    script = """
import os, sys, zipfile, pathlib
from learnscope.runs.opening import open_runs
from learnscope.runs.saving import save
write = zipfile.ZipFile.writestr
def write_then_die(archive, *arguments):
    write(archive, *arguments)
    archive.fp.flush()
    os._exit(9)
zipfile.ZipFile.writestr = write_then_die
save([open_runs(None, {})[0].record()], pathlib.Path(sys.argv[1]))
"""
    assert subprocess.run([sys.executable, "-c", script, path], check=False).returncode == 9
    assert state_of(load(path)[0]) == state_of(run)
