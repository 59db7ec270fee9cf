"""The browser's painter against the desktop's renderer, given the same runs."""

import base64
import gc
import json

import numpy as np
import pygame
import pytest
from driver import driving
from scipy.ndimage import uniform_filter
from tools.site.chromium import module_address

from learnscope.ui.backends.browser.packing import Packer
from learnscope.ui.backends.browser.renderer import ListRenderer

SIZE = (1366, 768)
PAINT = """async ([module, packets]) => {
  const { Painter } = await import(module);
  const canvas = document.createElement("canvas");
  const painter = new Painter(canvas.getContext("2d", { alpha: false }));
  for (const [text, encoded] of packets) {
    const buffers = encoded.map((each) => Uint8Array.from(atob(each), (c) => c.charCodeAt(0)));
    painter.paint({ text, buffers });
    while ([...painter.decoded.values()].includes(null)) await new Promise(setTimeout);
  }
  return { png: canvas.toDataURL().split(",")[1], sheets: painter.sheets.size };
}"""
SCENES = {
    "sketch": (None, {}, []),
    "dark comparison": (None, {}, ["c", "j"]),
    "network": (None, {"data.source": "spiral", "model.kind": "network"}, []),
    "tree": (None, {"data.source": "moons", "model.kind": "tree"}, []),
    "forest": (None, {"data.source": "moons", "model.kind": "forest"}, []),
    "digits": ("digits", {}, []),
    "lessons": (None, {}, ["l"]),
    "code": (None, {}, ["o"]),
}


def listed(app):
    renderer = ListRenderer(SIZE, app.reader.width_of)
    app.screen.draw(renderer)
    app.state.wait()
    return renderer


def painted(page, packets):
    encoded = [(text, [base64.b64encode(b).decode() for b in buffers]) for text, buffers in packets]
    return page.evaluate(PAINT, [module_address(page, "painter.js"), encoded])


def differing_share(one, other):
    """Blurred first, since the two smooth their edges and letters differently."""
    difference = uniform_filter(one.astype(float) - other, (7, 7, 1))
    return (np.abs(difference).max(axis=2) > 40).mean()


@pytest.mark.parametrize("scene", SCENES)
def test_a_scene_looks_as_it_does_on_the_desktop(page, scene, tmp_path):
    what, changes, keys = SCENES[scene]
    with driving(what, changes, SIZE) as app:
        app.press(*["right"] * 4, *keys)
        app.state.messages.dismiss()
        app.settle()
        app.save(tmp_path / "desktop.png")
        packer = Packer()
        packets = [packer.pack(listed(app)) for _ in range(4)]  # sheets come from the background
    (tmp_path / "page.png").write_bytes(base64.b64decode(painted(page, packets)["png"]))
    ours, desktop = (
        pygame.surfarray.array3d(pygame.image.load(tmp_path / f"{name}.png"))
        for name in ("page", "desktop")
    )
    assert differing_share(ours, desktop) < 0.002
    assert differing_share(np.roll(ours, 3, axis=1), desktop) > 0.002  # so the measure can tell


def test_sheets_do_not_pile_up_while_a_network_trains(page):
    packer = Packer()
    packets = []
    with driving(None, SCENES["network"][1], SIZE) as app:
        app.state.player.playing = True
        gc.disable()  # a sheet must go as soon as it is out of use
        try:
            for _ in range(40):
                app.screen.advance(1 / 60)
                packets.append(packer.pack(listed(app)))
        finally:
            gc.enable()
    made = {sheet[0] for packet in packets for sheet in json.loads(packet.text)["sheets"]}
    assert len(made) > 40
    assert painted(page, packets)["sheets"] < 12
