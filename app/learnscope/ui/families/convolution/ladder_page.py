"""The ladder: what each recipe adds, what was published for it, and what it scored here."""

from functools import partial

from learnscope.data.images.mnist import is_downloaded
from learnscope.ui import theme
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.families.convolution.ladder import RUNGS, our_result
from learnscope.ui.layout import centred, cut_left, cut_right, cut_top
from learnscope.ui.widgets.buttons import button
from learnscope.ui.widgets.gui import Control, Gui
from learnscope.ui.widgets.scroll import scrolling
from learnscope.workbench.context import Context
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.switching import choose_source, follow_recipe
from learnscope.workbench.text.wording import duration

_SOURCE = (
    "Test accuracy on the full MNIST. The published figures are from Michael Nielsen's Neural "
    "Networks and Deep Learning, chapter 6. Times are for one core."
)
MOST_WRONG = 230


def draw_ladder(gui: Gui, context: Context, area: Rect, side: Side) -> None:
    canvas = gui.canvas
    roomy = area.w > 520
    with scrolling(gui, "ladder", area) as content:
        if side.experiment.data.source == "mnist-sample":
            line = cut_top(content, 28, 4)
            here = gui.remember("downloaded", is_downloaded)
            label = "Use all 70,000" if here else "Download all 70,000"
            rect = cut_right(line, canvas.measure(label) + 24, 8)
            button(
                gui, "mnist", rect, label, partial(choose_source, context, "mnist"), look="primary"
            )
            canvas.text(
                "Rungs score less on the sample.",
                line.x,
                line.centery,
                12,
                theme.MUTED,
                room=line.w,
            )
        height = min(max((area.bottom - content.y - 60) / len(RUNGS), 24), 34)
        for rung in (None, *RUNGS):
            line = cut_top(content, height if rung else 20)
            result = rung and our_result(rung)
            train = cut_right(line, 54, 10)
            cells = [cut_right(line, width) for width in (56, 58, 62)][::-1]
            bar = cut_right(line, line.w - 216 if roomy else 0)
            words = ["published", "ours", "time"]
            if rung is None:
                if roomy:
                    canvas.text("wrong in 10,000", bar.x, bar.centery, 11, theme.MUTED)
            else:
                canvas.rule(content.x, line.y, content.w)
                gui.add(Control(f"rung:{rung.name}", line.copy(), tip=f"learnscope {rung.name}"))
                name = rung.name.removeprefix("digits-")
                canvas.text(name, cut_left(line, 36).x, line.centery, 13, bold=True)
                canvas.text(rung.adds, line.x, line.centery, 13 if roomy else 12, room=line.w)
                climb = partial(follow_recipe, context, rung.name)
                button(gui, f"train:{rung.name}", centred(train, train.w, 22), "Train", climb)
                words = [f"{rung.published:.2%}" if rung.published else "–", "–", "–"]
            if result:
                words[1:] = [f"{result[0]:.2%}", duration(result[1])]
                wrong = round(10_000 * (1 - result[0]))
                if roomy:
                    length = (bar.w - 28) * min(wrong / MOST_WRONG, 1)
                    canvas.box(
                        Rect(bar.x, bar.centery - 5, length, 10),
                        theme.mix(theme.WRONG, 0.5),
                        radius=3,
                    )
                    canvas.text(str(wrong), bar.x + length + 5, bar.centery, 11, theme.MUTED)
            for at, (cell, text) in enumerate(zip(cells, words, strict=True)):
                ours = bool(rung) and at == 1
                ink = theme.INK if ours else theme.MUTED
                canvas.text(
                    text,
                    cell.right,
                    cell.centery,
                    12 if rung else 11,
                    ink,
                    bold=ours,
                    align="right",
                )
        cut_top(content, 6)
        canvas.prose(content, _SOURCE, 11, theme.MUTED)
