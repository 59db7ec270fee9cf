"""Our writer of safetensors, against the library's reader."""

import io
import tracemalloc
import zipfile

import numpy as np
import pytest
import safetensors.numpy

from learnscope.runs.opening import open_runs
from learnscope.runs.saving import save
from learnscope.runs.tensor_file import add_tensors

KINDS = ("f8", "f4", ">f8", "i8", "i4", "i2", "i1", "u8", "u4", "u2", "u1", "?")


@pytest.mark.parametrize("seed", range(10))
def test_the_library_reads_back_any_type_shape_and_layout(seed):
    random, arrays = np.random.default_rng(seed), {}
    for kind in random.permutation(KINDS):
        shape = random.integers(5, size=random.integers(1, 4))
        array = random.integers(100, size=shape).astype(kind)
        arrays |= {f"é/{kind}": array, f"turned/{kind}": array.T, f"gaps/{kind}": array[::2]}
    with zipfile.ZipFile(io.BytesIO(), "w") as archive:
        add_tensors(archive, "member", arrays)
        found = safetensors.numpy.load(archive.read("member"))
    assert found.keys() == arrays.keys()
    for name, array in arrays.items():
        assert found[name].dtype.name == array.dtype.name and np.array_equal(found[name], array)


def test_saving_makes_no_copy_of_the_run(tmp_path):
    (run,) = open_runs("mnist-sample", {"model.hidden": [300]})
    run.advance(64)
    record, path = run.record(), tmp_path / "large.lsrun"
    tracemalloc.start()
    try:
        save([record], path)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < path.stat().st_size / 10
