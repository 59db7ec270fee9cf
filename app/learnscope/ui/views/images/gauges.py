"""How training is going: the score and the pace."""

from learnscope.base.words import counted
from learnscope.ui import theme
from learnscope.ui.drawing.canvas import Canvas
from learnscope.ui.drawing.geometry import Rect
from learnscope.ui.layout import cut_right, cut_top
from learnscope.ui.widgets.gui import Gui
from learnscope.workbench.context import Context
from learnscope.workbench.images.evaluation import Evaluation, evaluation_of
from learnscope.workbench.playback.frame import Frame, Side
from learnscope.workbench.playback.player import Player
from learnscope.workbench.text.wording import describe_differences, duration

LINE = 18
SCORE_WIDTH = 130
ROOM_FOR_ALL = 460


def draw_gauges(
    gui: Gui, context: Context, beside_tabs: Rect, area: Rect, frame: Frame, briefly: bool
) -> None:
    """Beside the tabs if they fit, and else cut from `area`. `briefly` spares that if it can."""
    canvas = gui.canvas
    if frame.comparing:
        for at in [frame.selected] if briefly else range(len(frame.sides)):
            _draw_side(canvas, context, area, frame, at)
    elif briefly or beside_tabs.w >= ROOM_FOR_ALL:
        if beside_tabs.w >= SCORE_WIDTH:
            _draw_run(canvas, context, beside_tabs.inflate(-8, 0), frame.side)
        return
    else:
        _draw_run(canvas, context, cut_top(area, LINE), frame.side)
    canvas.rule(area.x, cut_top(area, 11).y + 3, area.w)


def _draw_score(canvas: Canvas, line: Rect, evaluation: Evaluation | None) -> None:
    if evaluation:
        name = evaluation.part.name.lower()
        share = evaluation.accuracy
        words = f"{name} {share:.2%}" if evaluation.whole else f"{name} ≈ {share:.1%}"
        canvas.text(words, line.right, line.centery, 13, bold=True, align="right", steady=True)


def _draw_run(canvas: Canvas, context: Context, line: Rect, side: Side) -> None:
    _draw_score(canvas, cut_right(line, SCORE_WIDTH), evaluation_of(context, 0))
    facts = _progress(side, context.player)
    while facts and canvas.measure(" · ".join(facts), 12, steady=True) > line.w:
        del facts[len(facts) // 2]  # the pace goes first, and then the time left
    canvas.text(" · ".join(facts), line.x, line.centery, 12, theme.MUTED, steady=True)


def _draw_side(canvas: Canvas, context: Context, area: Rect, frame: Frame, at: int) -> None:
    side = frame.sides[at]
    differences = describe_differences(side.experiment, frame.sides[1 - at].experiment)
    far = _how_far(side).lower()
    words = f"{'AB'[at]}: {differences or 'the same settings'} · {far}"
    line = Rect(area.x, area.y, area.w, LINE)
    _draw_score(canvas, cut_right(line, SCORE_WIDTH), evaluation_of(context, at))
    bottom = canvas.paragraph(words, line.x, line.y, line.w, 12, bold=at == frame.selected)
    cut_top(area, bottom - area.y, 2)


def _how_far(side: Side) -> str:
    kind = side.experiment.kind
    rows = side.training_rows
    if not (kind.counts_samples and rows):
        return counted(side.step, kind.unit)
    epoch = f"Epoch {side.now.position / len(rows.chosen):,.1f}"
    if side.planned and side.now.position <= side.planned:  # Play carries on past the plan
        return f"{epoch} of {side.planned // len(rows.chosen):,}"
    return epoch


def _progress(side: Side, player: Player) -> list[str]:
    kind = side.experiment.kind
    seen = side.now.position
    facts = [_how_far(side)]
    if player.playing and (pace := player.throughput.per_second):
        unit = "image" if kind.counts_samples else kind.axis
        facts.append(f"{float(f'{pace:.2g}'):,.0f} {unit}s a second")
        if side.planned and side.planned > seen:
            facts.append(f"{duration((side.planned - seen) / pace)} left")
    elif side.planned and seen >= side.planned:
        facts.append("done; Space carries on")
    return facts
