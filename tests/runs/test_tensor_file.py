"""Our writer and reader of safetensors, against the library's."""

import io
import tracemalloc
import zipfile

import numpy as np
import pytest
import safetensors.numpy

from learnscope.runs.opening import open_runs
from learnscope.runs.saving import save
from learnscope.runs.tensor_file import add_tensors, read_tensors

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


def test_what_the_library_writes_is_read_back():
    random = np.random.default_rng(0)
    shapes = [(), (0, 3), (5,), (2, 3, 4), (700_000,)]
    arrays = {
        f"{kind} {shape}": np.array(random.integers(100, size=shape), kind)
        for kind in set(KINDS) - {">f8"}
        for shape in shapes
    }
    packed = safetensors.numpy.save(arrays, metadata={"by": "the library"})
    with zipfile.ZipFile(io.BytesIO(), "w") as archive:
        for name, content in (("whole", packed), ("short", packed[:-1]), ("long", packed + b"0")):
            archive.writestr(name, content)
        found = read_tensors(archive, "whole")
        for name in ("short", "long"):
            with pytest.raises(ValueError, match=r"out of place|to spare"):
                read_tensors(archive, name)
    assert found.keys() == arrays.keys()
    for name, array in arrays.items():
        assert found[name].dtype == array.dtype and np.array_equal(found[name], array)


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
