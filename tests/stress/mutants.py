"""Feeds damaged files to the command, in a process with caps on memory and time.

    python mutants.py KIND COUNT

Each must be used or refused as bad input. It prints the ones that were neither.
"""

import contextlib
import io
import json
import random
import re
import resource
import signal
import struct
import sys
import time
import zipfile
from pathlib import Path

import numpy as np
import safetensors.numpy

from learnscope.base.errors import InputError
from learnscope.cli.main import app, main
from learnscope.runs.experiment_file import SHIPPED, shipped_names
from learnscope.runs.setting_keys import KEYS
from learnscope.workbench.lessons.reading import read_lesson
from learnscope.workbench.links.address import fragment_of
from learnscope.workbench.links.link import PACKED
from learnscope.workbench.links.packing import pack, unpack
from learnscope.workbench.links.reading import OWN_KEYS, read_link
from learnscope.workbench.links.replaying import runs_of

SECONDS, EXTRA_BYTES = 60, 3 * 2**30
ODD_VALUES = [
    0,
    -1,
    1,
    2,
    10**9,
    10**30,
    0.5,
    -0.0,
    1e308,
    "",
    "x",
    "=1",
    True,
    None,
    [],
    [0],
    [[]],
    {},
    [10**9],
]
ODD_TEXTS = [
    "0",
    "-1",
    "1e999",
    "nan",
    "99999999999999999999",
    '""',
    "true",
    "[]",
    "{}",
    "[[1]]",
    '"x"',
    "2024-01-01",
    "\x00",
    ",",
    "\n",
    '"',
]
SAVED = [
    ["iris", "--set", "model.kind=pocket"],
    ["penguins", "--set", "model.kind=network"],
    ["tennis"],
    ["penguins", "--set", "model.kind=forest"],
    [
        "images",
        "--set",
        "model.convolutions=[2]",
        "--set",
        "model.hidden=[3]",
        "--set",
        "model.members=2",
    ],
]


def of_bytes(content, chance):
    at, how = chance.randrange(len(content)), chance.randrange(4)
    at = chance.choice([at, at % 24])
    middle = [b"", chance.randbytes(1), content[at : at + 40] * 2, b"\xff" * 4][how]
    return (
        content[:at] + middle + (content[at + len(middle) + 1 - (how in (1, 3)) :] if how else b"")
    )


def of_text(text, chance):
    for _ in range(chance.randint(1, 3)):
        start, end = chance.choice(
            [m.span() for m in re.finditer(r'(?<== ).*|[\w.]+|"[^"\n]*"', text)]
        )
        text = text[:start] + chance.choice(ODD_TEXTS) + text[end:]
    return text


def of_json(node, chance):
    keys = (
        list(node) if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else []
    )
    if not keys or chance.random() < 0.08:
        return chance.choice(ODD_VALUES)
    key = chance.choice([k for k in keys if k in ("runs", "data")] or keys)
    node[key] = of_json(node[key], chance)
    return node


def of_archive(content, chance):
    """With sound checksums, so that the damage gets past the zip."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        document = json.loads(archive.read("run.json"))
        arrays = safetensors.numpy.load(archive.read("arrays.safetensors"))
    if chance.random() < 0.5:
        document = of_json(document, chance)
    else:
        array = arrays[name := chance.choice(sorted(arrays))].copy()
        if array.size and chance.random() < 0.8:
            array.reshape(-1).view(np.uint8)[chance.randrange(array.nbytes)] = chance.choice(
                [0, 127, 128, 255]
            )
        else:
            array = chance.choice([array[:-1], array.astype(np.int16), array.reshape(-1)])
        arrays[name] = np.ascontiguousarray(array)
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("run.json", json.dumps(document))
        archive.writestr("arrays.safetensors", safetensors.numpy.save(arrays))
    return stream.getvalue()


def of_link(fields, chance):
    """Mostly with sound packing, so that the damage gets past the checksum."""
    key = chance.choice(sorted(fields.keys() & PACKED) * 6 + sorted(fields))
    how = chance.randrange(6)
    if key in PACKED and how:
        fields = fields | {key: pack(of_json(unpack(fields[key]), chance))}
    elif how > 3:
        fields = fields | {key: chance.choice(ODD_TEXTS)}
    elif how:
        added = chance.choice(["", "", "b."]) + chance.choice([*KEYS, *OWN_KEYS])
        fields = fields | {added: chance.choice([*ODD_TEXTS, "1", "2", "images", "sound.lsrun"])}
    fragment = fragment_of(fields)
    if not how:
        fragment = of_bytes(fragment.encode(), chance).decode(errors="replace")
    return f"https://example.org/#{fragment}"


def sound_links():
    row = {"cells": {"x": 0.5, "y": -0.25}, "label": 1}
    bird = {"cells": {"island": 1.0, "body_mass_g": 4000.0}, "label": 2}
    edit = {"type": "edit", "rows": {"-2": row, "-1": None}}
    change = {"type": "change", "values": {"training.learning_rate": 0.5}}
    weights = {"type": "weights", "weights": [[1.0, 2.0, 3.0]]}
    split = {"type": "split", "feature": 1, "threshold": 40.0}
    linear = [(1, edit), (2, change), (3, {"type": "sample", "row": row}), (4, weights)]
    drawn = {"what": "moons", "points": pack({"-1": row}), "step": "5", "head": "7"}
    tree = {"what": "penguins", "model.kind": "tree", "points": pack({"-1": bird}), "step": "2"}
    return [
        drawn | {"events": pack(linear), "zoom": "0,0,1,1", "axes": "y,x"},
        drawn | {"model.kind": "network", "model.hidden": "[]", "events": pack(linear[:2])},
        tree | {"events": pack([(0, split)]), "b.model.kind": "forest", "b.events": ""},
        {"what": "xor", "page": "2", "step": "3", "tab": "results", "select": "layer:1"},
    ]


class CancelledError(Exception):
    """As the user would press Cancel on a link to a far step."""


def open_or_cancel(link):
    """It must report its progress well within `SECONDS`, or it could not be cancelled."""
    due = time.monotonic() + 1

    def progress(share):
        if time.monotonic() > due:
            raise CancelledError

    runs_of(read_link(link), progress)


def write_images():
    Path("images").mkdir(exist_ok=True)
    files = {
        "images/train-images-idx3-ubyte": struct.pack(">4I", 2051, 12, 7, 8)
        + random.Random(0).randbytes(12 * 56),
        "images/train-labels-idx1-ubyte": struct.pack(">2I", 2049, 12) + bytes([0, 1, 2] * 4),
    }
    for name, content in files.items():
        Path(name).write_bytes(content)
    return files


def quietly(command, *arguments):
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        command(list(arguments))


def attempt(kind, chance, saved):
    def run(*arguments):
        quietly(lambda given: app(given, exit_on_error=False), *arguments)

    if kind == "table":
        text = (
            SHIPPED / ".." / "tables" / f"{chance.choice(['penguins', 'tennis'])}.csv"
        ).read_text()
        content = (
            of_text(text, chance).encode()
            if chance.random() < 0.6
            else of_bytes(text.encode(), chance)
        )
        Path("a.csv").write_bytes(content)
        run(
            "train",
            "a.csv",
            "--steps",
            "9",
            "--json",
            "--set",
            f"model.kind={chance.choice(['perceptron', 'network', 'tree'])}",
        )
    elif kind == "lesson":
        text = (SHIPPED / f"{chance.choice(shipped_names())}.toml").read_text("utf-8")
        text = re.sub(r'(?s)""".*?"""', '"words"', text.replace('"mnist"', '"mnist-sample"'))
        Path("a.toml").write_text(of_text(text, chance), "utf-8")
        with contextlib.suppress(InputError):
            read_lesson("a.toml")
        run("train", "a.toml", "--steps", "0", "--json")
    elif kind == "link":
        link = of_link(chance.choice(sound_links()), chance)
        with contextlib.suppress(CancelledError):
            open_or_cancel(link)
            run("train", link, "--steps", "3", "--json")
            if chance.random() < 0.1:
                run("render", link, "--steps", "0", "--out", "a.png", "--size", "320x200")
    elif kind == "images":
        name, content = chance.choice(list(write_images().items()))
        Path(name).write_bytes(of_bytes(content, chance))
        run("train", "images", "--steps", "3", "--json")
    else:
        Path("a.lsrun").write_bytes(
            chance.choice([of_archive] * 5 + [of_bytes])(chance.choice(saved), chance)
        )
        run("train", "a.lsrun", "--steps", "3", "--json")
        if chance.random() < 0.1:
            run("render", "a.lsrun", "--out", "a.gif", "--frames", "3", "--size", "320x200")


if __name__ == "__main__":
    kind, count, saved = sys.argv[1], int(sys.argv[2]), []
    write_images()
    for arguments in SAVED:  # which also compiles everything before the caps go on
        quietly(main, "train", *arguments, "--steps", "4", "--out", "sound.lsrun")
        saved.append(Path("sound.lsrun").read_bytes())
    if kind == "link":
        for fields in sound_links():
            runs_of(read_link(fragment_of(fields)))
    resource.setrlimit(resource.RLIMIT_DATA, (EXTRA_BYTES, EXTRA_BYTES))
    used = 0
    for seed in range(count):
        signal.alarm(SECONDS)
        Path("seed").write_text(str(seed))
        try:
            attempt(kind, random.Random(seed), saved)
            used += 1
        except InputError as error:
            if "went wrong inside" in str(error):
                print(f"seed {seed}: {error}")
        except Exception as error:
            print(f"seed {seed}: {error!r}")
    print(f"used {used} of {count}")
