"""The row of + and − above a diagram, which adds and removes layers and neurons."""

from collections.abc import Callable
from functools import partial

from learnscope.base.words import counted
from learnscope.models.network.settings import MAX_LAYERS, MAX_NEURONS
from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.network.layout import Block
from learnscope.ui.widgets.field import number_field
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.workbench.context import Context

HEIGHT = 52
Sizes = tuple[int, ...]


def _stepper(
    gui: Gui,
    id: str,
    x: float,
    y: float,
    sign: str,
    on_click: Callable[[], object] | None,
    tip: str,
) -> None:
    hovered = gui.add(Control(id, Rect(x - 9, y - 9, 18, 18), on_click, tip=tip)) and on_click
    gui.canvas.disc((x, y), 8, theme.mix(theme.ACCENT, 0.25) if hovered else theme.WELL)
    gui.canvas.text(sign, x, y - 1, 13, theme.INK if on_click else theme.FAINT, align="centre")


def draw_layer_controls(
    gui: Gui, context: Context, area: Rect, blocks: tuple[Block, ...], hidden: Sizes
) -> None:
    canvas = gui.canvas

    def reshape(change: Callable[[Sizes], Sizes]) -> Callable[[], None]:
        return partial(
            context.commands.adjust,
            "model.hidden",
            lambda e: list(change(e.values.get("model.hidden", ()))),
        )

    def resized(at: int, to: Callable[[int], float]) -> Callable[[], None]:
        return reshape(
            lambda h: tuple(
                min(max(round(to(n)), 1), MAX_NEURONS) if i == at else n for i, n in enumerate(h)
            )
        )

    top = area.y + 10
    y = area.y + 36
    fewer = reshape(lambda h: h[:-1]) if hidden else None
    more = (
        reshape(lambda h: (*h, h[-1] if h else 4)[:MAX_LAYERS])
        if len(hidden) < MAX_LAYERS
        else None
    )
    _stepper(gui, "layers:fewer", area.x + 10, top, "−", fewer, "Remove the last hidden layer.")
    canvas.text(counted(len(hidden), "hidden layer"), area.x + 76, top, 13, align="centre")
    _stepper(gui, "layers:more", area.x + 142, top, "+", more, "Add a hidden layer.")

    xs = [area.x + (block.left + block.right) / 2 for block in blocks]
    roomy = xs[1] - xs[0] > 76
    canvas.text("inputs", xs[0] - (0 if roomy else 10), y, 12, theme.MUTED, align="centre")
    canvas.text(
        "output" if roomy else "out",
        min(xs[-1], area.right - 18 if roomy else area.right),
        y,
        12,
        theme.MUTED,
        align="centre",
    )
    for at, (x, size) in enumerate(zip(xs[1:-1], hidden, strict=True)):
        if roomy:
            _stepper(
                gui,
                f"neurons:{at}:fewer",
                x - 26,
                y,
                "−",
                resized(at, lambda n: n - 1) if size > 1 else None,
                "One neuron fewer.",
            )

        def typed(number: float, at: int = at) -> None:
            resized(at, lambda _: number)()

        width = min(xs[1] - xs[0] - 2, 32)
        field = Rect(x - width / 2, y - 11, width, 22)
        number_field(
            gui,
            f"neurons:{at}",
            field,
            str(size),
            typed,
            boxed=not roomy,
            size=13 if width > 26 else 11,
            align="centre",
            tip=f"Type a size, up to {MAX_NEURONS}.",
        )
        if roomy:
            _stepper(
                gui,
                f"neurons:{at}:more",
                x + 26,
                y,
                "+",
                resized(at, lambda n: n + 1) if size < MAX_NEURONS else None,
                "One neuron more.",
            )
