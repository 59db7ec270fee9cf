"""Choosing what to export, and then writing it on the player's thread."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from pygame import FRect

from learnscope.base.errors import InputError
from learnscope.runs.experiment import Experiment, Values
from learnscope.runs.exports import (
    check_not_an_input,
    curve_rows,
    data_rows,
    past_steps,
    step_rows,
    write_csv,
)
from learnscope.runs.predicting import NewRows
from learnscope.runs.rules_file import write_rules
from learnscope.ui import theme
from learnscope.ui.dialogs.panel import panel
from learnscope.ui.layout import cut_bottom, cut_left, cut_right, cut_top
from learnscope.ui.widgets.buttons import button, segmented
from learnscope.ui.widgets.dropdown import dropdown
from learnscope.ui.widgets.field import number_field, text_field
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.bench import Bench
from learnscope.workbench.frame import Frame
from learnscope.workbench.lessons.writing import write_lesson
from learnscope.workbench.session import Session
from learnscope.workbench.shots import EXPORTS, Export, Shot, parse_size


@dataclass
class Order:
    """What the user has asked for so far."""

    kind: Export = "picture"
    view: str | None = None
    size: tuple[int, int] = (1920, 1200)
    small: tuple[int, int] = (960, 600)
    """The size for an animation."""
    frames: int = 60
    first: int = 0
    last: float = math.inf
    table: Values = field(default_factory=dict)
    """The file to make predictions for, and how to read it."""

    def stretch(self, head: int) -> tuple[int, int]:
        last = int(min(self.last, head))
        return min(self.first, max(last - 1, 0)), last

    def shot(self, dark: bool) -> Shot:
        if self.kind == "animation":
            return Shot(self.small, self.view, dark=dark, frames=self.frames)
        return Shot(self.size, self.view, dark=dark)


def order_of(gui: Gui) -> Order:
    return gui.remember("export", Order)


def draw_export(gui: Gui, bench: Bench, frame: Frame) -> None:
    canvas = gui.canvas
    order = order_of(gui)
    views = [n for n in gui.canvas.cards if n not in ("controls", "timeline")]
    area = panel(gui, "Export", 600, 330, bench.close_dialog)
    has_tree = bench.tree_focus.tree_of(frame.side) is not None
    unoffered = ("predictions",) if has_tree else ("predictions", "rules")
    kinds = {kind: each.title for kind, each in EXPORTS.items() if kind not in unoffered}
    order.kind = order.kind if order.kind in kinds else "picture"
    order.view = order.view if order.view in views else None
    segmented(
        gui, "export:kind", cut_top(area, 32, 8), kinds, order.kind, partial(setattr, order, "kind")
    )
    product = EXPORTS[order.kind]
    whose = f" Of side {'AB'[frame.selected]}." * (frame.comparing and product.suffix == ".csv")
    canvas.text(
        product.about + whose, area.x, cut_top(area, 24, 6).centery, 13, theme.MUTED, room=area.w
    )

    def line(label: str) -> FRect:
        rect = cut_top(area, theme.ROW, 8)
        canvas.text(label, cut_left(rect, 90).x, rect.centery)
        return rect

    def amend(**changes: object) -> None:
        replace(order, **changes).shot(False)  # type: ignore[arg-type]  # which may refuse them
        vars(order).update(changes)

    if order.kind in ("picture", "animation"):
        names: dict[str | None, str] = {None: "The whole scene"}
        names |= {
            name: f"Main card ({bench.page})" if name == "main" else name.capitalize()
            for name in views
        }
        dropdown(
            gui,
            "export:view",
            cut_left(line("View"), 220),
            names,
            order.view,
            partial(setattr, order, "view"),
        )
        key, rect = "size" if order.kind == "picture" else "small", line("Size")
        typed = "{} × {}".format(*getattr(order, key))
        text_field(
            gui,
            "export:size",
            cut_left(rect, 120, 24),
            typed,
            lambda text, _: amend(**{key: parse_size(text)}),
        )
        if order.kind == "animation":
            canvas.text("Frames", cut_left(rect, 56).x, rect.centery)
            number_field(
                gui,
                "export:frames",
                cut_left(rect, 64),
                str(order.frames),
                lambda n: amend(frames=int(n)),
            )
    if order.kind in ("animation", "steps"):
        rect, (first, last) = line("From step"), order.stretch(frame.head)
        number_field(
            gui,
            "export:first",
            cut_left(rect, 100, 12),
            str(first),
            lambda n: amend(first=max(int(n), 0)),
        )
        canvas.text("to", cut_left(rect, 26).x, rect.centery)
        number_field(
            gui, "export:last", cut_left(rect, 100), str(last), lambda n: amend(last=max(int(n), 1))
        )
    footer = cut_bottom(area, 32)
    possible = frame.head > 0 or order.kind not in ("animation", "steps")
    go_on: Callable[[], None] | None = partial(bench.open_dialog, "write") if possible else None
    button(
        gui,
        "export:go",
        cut_right(footer, 150),
        f"Save {product.suffix} as…",
        go_on,
        look="primary",
    )
    if not possible:
        canvas.text("No step has been taken yet.", footer.x, footer.centery, 13, theme.MUTED)


def export(bench: Bench, frame: Frame, wanted: Order, path: Path) -> None:
    order, progress, arrange = replace(wanted), bench.player.progress, bench.likeness()
    tab = bench.page
    shown = bench.switched_on()
    tree = bench.tree_focus.tree_of(frame.side) if order.kind == "rules" else None

    def write(session: Session) -> None:
        from learnscope.ui.picture import (  # which draws this dialog too
            studio,
            write_gif,
            write_png,
        )

        run, (first, last) = session.run, order.stretch(session.run.history.head)
        check_not_an_input(path, [run.experiment.data.source])
        notes: list[str] = []
        if order.kind in ("picture", "animation"):
            with studio(session.runs, order.shot(bench.dark), arrange) as taking:
                if order.kind == "picture":
                    write_png(taking, path)
                else:
                    write_gif(taking, first, last, path, progress)
        elif order.kind == "lesson":
            write_lesson(session.runs, tab, shown, path)
        elif order.kind == "rules":
            if tree is None:
                raise InputError("There is no tree yet.")
            write_rules(tree, run.start.prepared.dataset, path)
        elif order.kind == "predictions":
            reading = Experiment(order.table).data
            check_not_an_input(path, [reading.source])
            rows = NewRows(run, Path(reading.source).expanduser(), reading, progress)
            write_csv(path, rows.with_predictions())
            notes = rows.notes
        elif order.kind == "steps":
            write_csv(path, step_rows(past_steps(run, first, last, progress)))
        else:
            write_csv(path, curve_rows(run) if order.kind == "curves" else data_rows(run, progress))
        bench.say(" ".join([f"Wrote {path}", *notes]))

    bench.player.send(write, label=f"Writing {path.name}")
