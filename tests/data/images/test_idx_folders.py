import tracemalloc

import numpy as np
import pytest
from builders import state_of
from data.images.idx_files import (
    CONTENTS,
    LABELS,
    NAMES,
    PACKED,
    PIXELS,
    PLAIN,
    assert_whole,
    encode,
    header,
    pack,
    write,
)
from hypothesis import given
from hypothesis import strategies as st

from learnscope.base.errors import InputError
from learnscope.data.images.idx import is_image_folder, read_folder
from learnscope.runs.opening import open_runs

IMAGES, TRAIN_LABELS, TEST_IMAGES, TEST_LABELS = NAMES


def renamed(files, rename):
    return {rename(name): content for name, content in files.items()}


def only(*names):
    return {name: PLAIN[name] for name in names}


LAYOUTS = {
    "plain": PLAIN,
    "packed": PACKED,
    "unpacked but not renamed": renamed(PLAIN, lambda name: f"{name}.gz"),
    "renamed but not unpacked": renamed(PACKED, lambda name: name.removesuffix(".gz")),
    "dotted": renamed(PLAIN, lambda name: name.replace("-idx", ".idx")),
    "prefixed": renamed(PACKED, lambda name: "my-set-" + name.replace("t10k", "test")),
    "capitals": renamed(PACKED, str.upper),
    "side by side": PLAIN | PACKED,
    "half unpacked": PACKED | {IMAGES: CONTENTS[0][:30]},
    "downloaded twice": PACKED | {f"{IMAGES} (1).gz": pack(CONTENTS[0])},
    "kaggle": renamed(PLAIN, lambda name: f"{name}/{name.replace('-idx', '.idx')}"),
    "torchvision": renamed(PLAIN | PACKED, lambda name: f"raw/{name}"),
    "macos": PACKED | {f"._{name}": b"\0\5\26\7" for name in PACKED} | {".DS_Store": b""},
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_folders_as_people_have_them(tmp_path, layout):
    shares = []
    images = read_folder(write(tmp_path, LAYOUTS[layout]), shares.append)
    assert_whole(images)
    assert images.pixels.flags.c_contiguous and images.pixels.flags.writeable
    assert shares == sorted(shares) and shares[-1] == 1


def test_training_files_alone(tmp_path):
    images = read_folder(write(tmp_path / "shoes" / "raw", only(IMAGES, TRAIN_LABELS)))
    assert (images.name, images.test_from) == ("shoes", None)
    assert np.array_equal(images.labels, LABELS[:6])


def test_emnist_is_turned_upright(tmp_path):
    files = renamed(PACKED, lambda name: "emnist-digits-" + name.replace("t10k", "test"))
    images = read_folder(write(tmp_path, files))
    assert np.array_equal(images.pixels, PIXELS.transpose(0, 2, 1))
    assert images.pixels.flags.c_contiguous
    assert images.name == "emnist-digits" and "upright" in images.notes[0]


def with_images(content):
    return PLAIN | {IMAGES: content}


def claiming(count, height, width):
    return {IMAGES: pack(header(count, height, width)), TRAIN_LABELS: pack(header(count))}


GZIPPED = pack(CONTENTS[0])
REFUSALS = [
    ("no IDX files", {"mnist.zip": b"PK"}),
    ("no file of labels", only(IMAGES)),
    ("no file of images", only(IMAGES, TRAIN_LABELS, TEST_LABELS)),
    ("only test files", only(TEST_IMAGES, TEST_LABELS)),
    ("2 sets of images", PLAIN | renamed(PLAIN, lambda name: f"other-{name}")),
    ("cut off", with_images(b"")),
    ("cut off", with_images(CONTENTS[0][:-1])),
    ("cut off", with_images(GZIPPED[:-3])),
    ("damaged", with_images(GZIPPED[:-8] + bytes(4) + GZIPPED[-4:])),
    ("damaged", with_images(GZIPPED + b"more")),
    ("longer than its header", with_images(CONTENTS[0] + b"\0")),
    ("named as images but holds labels", with_images(CONTENTS[1])),
    ("named as labels but holds images", PLAIN | {TRAIN_LABELS: CONTENTS[0]}),
    ("web page", with_images(b"\n<!DOCTYPE html><title>404</title>")),
    ("not an IDX file", with_images(b"version 1\n")),
    ("3 images but .* 6 labels", with_images(CONTENTS[2])),
    ("5×4 pixels but .* 4×5", PLAIN | {TEST_IMAGES: encode(np.zeros((3, 5, 4)))}),
    ("32-bit floats", with_images(header(6, 4, 5, element=0x0D))),
    ("4 dimensions", with_images(header(6, 4, 5, 3))),
    ("no images", claiming(0, 4, 5)),
    ("from 1 to 64", claiming(6, 0, 5)),
    ("from 1 to 64", claiming(6, 4, 65)),
    ("limit at that size is 255,102", claiming(2**32 - 1, 28, 28)),
    ("limit at that size is 5,000,000", claiming(6_000_000, 1, 1)),
    ("101 different labels", {IMAGES: header(101, 1, 1), TRAIN_LABELS: encode(np.arange(101))}),
]


@pytest.mark.parametrize(("message", "files"), REFUSALS)
def test_refusals_name_the_cause(tmp_path, message, files):
    with pytest.raises(InputError, match=message):
        read_folder(write(tmp_path, files))


def test_reading_needs_little_more_memory_than_the_array(tmp_path):
    pixels = np.zeros((20_000, 28, 28), np.uint8)
    write(tmp_path, {IMAGES: pack(encode(pixels)), TRAIN_LABELS: encode(pixels[:, 0, 0])})
    tracemalloc.start()
    read_folder(tmp_path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1.4 * pixels.nbytes


def test_what_counts_as_a_folder(tmp_path):
    assert is_image_folder(str(tmp_path)) and is_image_folder("~")
    for source in ("", str(tmp_path / "absent"), __file__, "x" * 5000, "~nobody-at-all", "\0"):
        assert not is_image_folder(source)
    with pytest.raises(InputError, match="not a folder"):
        read_folder(tmp_path / "absent")


@given(packed=st.booleans(), cut=st.booleans(), data=st.data())
def test_a_spoilt_folder_loads_or_is_refused(tmp_path, packed, cut, data):
    files = PACKED if packed else PLAIN
    name = data.draw(st.sampled_from(list(files)))
    content = bytearray(files[name])
    place = data.draw(st.integers(0, len(content) - 1))
    if cut:
        del content[place:]
    else:
        content[place] ^= data.draw(st.integers(1, 255))
    try:
        images = read_folder(write(tmp_path / str(packed), files | {name: content}))
    except InputError:
        return
    assert not cut
    if packed:  # the checksum lets through only changes that do not matter
        assert_whole(images)


def test_a_new_seed_keeps_the_sets_own_split_and_its_encoded_pixels(tmp_path):
    settings = {"model.kind": "perceptron", "data.validation_share": 0.3}
    (run,) = open_runs(str(write(tmp_path, PLAIN)), settings)
    again = run.restarted(run.experiment.changed({"seed": 5}))
    (fresh,) = open_runs(str(tmp_path), settings | {"seed": 5})
    assert again.start.prepared is run.start.prepared
    again.advance(30), fresh.advance(30)
    assert state_of(again) == state_of(fresh)
