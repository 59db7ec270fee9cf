"""Damaged files and absurd sizes get a quick refusal: never a crash, a hang or all the memory."""

import gzip
import re
import struct
import subprocess
import sys
import tracemalloc
import zipfile
from pathlib import Path

import pytest
from harness import amount

from learnscope.cli.main import main


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
@pytest.mark.parametrize("kind", ["table", "lesson", "images", "saved run", "link"])
def test_mutated_files_are_used_or_refused(kind, tmp_path):
    count, script = amount(80, 3000), Path(__file__).with_name("mutants.py")
    done = subprocess.run(
        [sys.executable, script, kind, str(count)], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, f"seed {(tmp_path / 'seed').read_text()}: {done.stderr[-2000:]}"
    *failures, total = done.stdout.splitlines()
    assert failures == [] and 0 < int(re.search(r"\d+", total)[0]) < count


def refusal(capsys, *arguments):
    tracemalloc.start()
    try:
        with pytest.raises(SystemExit, match="2"):
            main([str(argument) for argument in arguments])
        assert tracemalloc.get_traced_memory()[1] < 100e6
    finally:
        tracemalloc.stop()
    return capsys.readouterr().err


@pytest.mark.parametrize(
    ("what", "setting"),
    [
        ("blobs", "data.points=1000000000000"),
        ("xor", "model.hidden=[1000000000]"),
        ("forest", "model.trees=1000000000"),
        ("digits", "model.hidden=[2048,2048,2048,2048,2048,2048]"),
        ("digits", "model.convolutions=[1000000]"),
        ("digits", "model.members=1000"),
    ],
)
def test_absurd_settings(capsys, what, setting):
    assert re.search("must be|limit is", refusal(capsys, "train", what, "--set", setting))


def test_archives_that_unpack_to_absurd_sizes(capsys, tmp_path):
    with (
        zipfile.ZipFile(tmp_path / "a.lsrun", "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("run.json", "w") as member,
    ):
        for _ in range(150):
            member.write(bytes(2**20))
    assert "huge size" in refusal(capsys, "train", tmp_path / "a.lsrun")
    for name, header in (("images-idx3", (2051, 2**31, 64, 64)), ("labels-idx1", (2049, 2**31))):
        (tmp_path / f"train-{name}-ubyte.gz").write_bytes(
            gzip.compress(struct.pack(f">{len(header)}I", *header))
        )
    assert "2,147,483,648" in refusal(capsys, "train", tmp_path)
