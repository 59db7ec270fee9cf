"""The first column of a diagram: which inputs it shows, their names, and their switches."""

from functools import partial
from typing import NamedTuple

from learnscope.models.network.building import is_plane
from learnscope.models.network.model import NetworkModel
from learnscope.models.network.settings import INPUTS
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.network.layout import Block
from learnscope.ui.families.network.naming import longest
from learnscope.ui.families.network.sensitivity import ranking_of
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.text.wording import percent

SMALLEST_ROW = 17
NAME_GAP = 6


class InputColumn(NamedTuple):
    names: tuple[str, ...]
    """From the top down. For two features, they include inputs that could be switched on."""
    places: dict[int, int]
    """For each of the network's inputs that is shown, its place in `names`."""
    shares: tuple[float, ...] = ()
    """If some inputs are left out: each one's sensitivity, as a share of the first's."""
    measured_at: int = 0


def choose_inputs(context: Context, side: Side, model: NetworkModel, height: float) -> InputColumn:
    if is_plane(model.encoder):
        x, y = model.encoder.names
        names = tuple(name.format(x=x, y=y) for _, _, name in INPUTS.values())
        chosen = side.experiment.values["model.inputs"]
        used = [place for place, key in enumerate(INPUTS) if key in chosen]
        return InputColumn(names, dict(enumerate(used)))
    most = max(int(height // SMALLEST_ROW), 1)
    if len(model.names) <= most:
        return InputColumn(model.names, {at: at for at in range(len(model.names))})
    ranking = ranking_of(context, side)
    shown = ranking.strongest(0, most).tolist()
    sizes = ranking.layers[0][shown]
    return InputColumn(
        tuple(model.names[at] for at in shown),
        {at: place for place, at in enumerate(shown)},
        tuple((sizes / (sizes[0] or 1)).tolist()),
        ranking.step,
    )


def _type_size(column: InputColumn) -> int:
    return 13 if max(map(len, column.names)) < 8 and not column.shares else 11


def room_for_names(canvas: Canvas, model: NetworkModel, column: InputColumn) -> float:
    """Enough for any input, so that nothing moves when others come to be shown."""
    names = longest(model.names if column.shares else column.names)
    return max(canvas.measure(name, _type_size(column)) for name in names) + NAME_GAP + 4


def draw_inputs(
    gui: Gui, context: Context, area: Rect, block: Block, model: NetworkModel, column: InputColumn
) -> None:
    canvas = gui.canvas
    size = _type_size(column)
    room = block.left - NAME_GAP
    for place, label in enumerate(canvas.names(column.names, room, size)):
        tile = block.rect(place).move(*area.topleft)
        words = Rect(area.x, tile.y, room + 2, tile.h)
        name = column.names[place]
        used = place in column.places.values()
        if is_plane(model.encoder):
            toggle = partial(_toggle_input, context, column, place)
            tip = f"{'Take away' if used else 'Give the network'} {name}."
            hovered = gui.add(Control(f"input:{list(INPUTS)[place]}", tile, toggle, tip=tip))
            if not used:
                canvas.box(tile, theme.WELL, theme.ACCENT if hovered else theme.BORDER, 4)
                canvas.text("+", *tile.center, 13, theme.MUTED, align="centre")
        elif column.shares:
            share = column.shares[place]
            bar = Rect(words.right - share * words.w, tile.centery - 7, share * words.w, 14)
            canvas.box(bar, theme.mix(theme.MUTED, 0.18), radius=3)
            tip = f"{name}: {percent(share)} of the first input's sensitivity."
            gui.add(Control(f"input name:{place}", words, tip=tip))
        else:
            gui.add(Control(f"input name:{place}", words, tip=name))
        colour = theme.INK if used else theme.MUTED
        canvas.text(label, area.x + room, tile.centery, size, colour, align="right")


def _toggle_input(context: Context, column: InputColumn, place: int) -> None:
    used = set(column.places.values()) ^ {place}
    if used:
        chosen = [key for at, key in enumerate(INPUTS) if at in used]
        context.commands.change({"model.inputs": chosen})
    else:
        context.commands.say("A network needs at least one input.")
