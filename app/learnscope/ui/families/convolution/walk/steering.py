"""Moving the kernel by pointing, dragging and the arrow keys, over any picture of its walk."""

from collections.abc import Callable
from functools import partial

from learnscope.ui.drawing.geometry import Point, Rect
from learnscope.ui.events import ARROWS
from learnscope.ui.families.convolution.walk.arithmetic import POOL, Cell, receptive_field
from learnscope.ui.families.convolution.walk.layout import Layout, has_shares
from learnscope.ui.families.convolution.walk.state import Walk, WalkState
from learnscope.ui.views.images.tiles import cell_at
from learnscope.ui.widgets.gui import Control, Drag, Gui


def steer(gui: Gui, state: WalkState, walk: Walk, layout: Layout) -> Walk:
    """Returns the walk to show. Pointing is only a look, and a click keeps the place."""
    shape = walk.map.sums.shape
    pictures: dict[str, tuple[Rect, Callable[[Rect, Point], Cell]]] = {}
    if not state.drawing:
        pictures["image"] = layout.image, partial(_centred_on_image, walk)
    if has_shares(walk):
        pictures["source"] = layout.source, partial(_centred_on_input, walk)
    pictures["sums"] = layout.sums.picture, lambda rect, point: cell_at(rect, shape, point)
    pictures["outputs"] = layout.activation.picture, lambda rect, point: cell_at(rect, shape, point)
    pictures["pooled"] = layout.pooling.picture, partial(_winner_of_pooled, walk)

    shown = walk
    for at, (name, (rect, cell_for)) in enumerate(pictures.items()):
        control = _control(gui, state, walk, f"steer:{name}", rect, partial(cell_for, rect))
        control.tab_stop = at == 0
        if gui.add(control) and not state.sliding and gui.mouse != state.resting_mouse:
            shown = walk.looking_at(cell_for(rect, gui.mouse))
    return shown


def _control(
    gui: Gui, state: WalkState, walk: Walk, id: str, rect: Rect, cell_for: Callable[[Point], Cell]
) -> Control:
    def move_to(cell: Cell) -> None:
        state.sliding = False
        state.resting_mouse = gui.mouse
        state.move_to(cell)

    def drag(point: Point) -> None:
        move_to(cell_for(point))

    def grab(point: Point, button: int) -> Drag:
        gui.focus = id  # so that the arrow keys go on from here
        drag(point)
        return drag

    def key(name: str) -> bool:
        if name not in ARROWS:
            return False
        row, column = walk.within(state.choice.cell or walk.cell)
        across, down = ARROWS[name]
        move_to(walk.within((row + down, column + across)))
        return True

    return Control(id, rect.copy(), grab=grab, key=key, holds_time=False)


def _centred_on_input(walk: Walk, rect: Rect, point: Point) -> Cell:
    row, column = cell_at(rect, walk.layer.inputs.shape[1:], point)
    back = walk.layer.side // 2 - walk.layer.padding
    return walk.within((row - back, column - back))


def _centred_on_image(walk: Walk, rect: Rect, point: Point) -> Cell:
    """The cell whose receptive field has that pixel in its middle."""
    row, column = cell_at(rect, walk.layers[0].inputs.shape[1:], point)
    first = receptive_field(walk.layers, (0, 0))
    middle = first.top + first.side // 2
    stride = POOL ** (len(walk.layers) - 1)
    return walk.within((round((row - middle) / stride), round((column - middle) / stride)))


def _winner_of_pooled(walk: Walk, rect: Rect, point: Point) -> Cell:
    return walk.layer.winner(walk.kernel, cell_at(rect, walk.map.pooled.shape, point))
