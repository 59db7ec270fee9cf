"""How training is going: the score and the pace."""

from learnscope.workbench.images.evaluation import Evaluation
from learnscope.workbench.playback.frame import Side
from learnscope.workbench.playback.player import Player
from learnscope.workbench.text.wording import duration


def score_words(evaluation: Evaluation | None) -> str:
    if evaluation is None:
        return ""
    name = evaluation.part.name.lower()
    return (
        f"{name} {evaluation.accuracy:.2%}"
        if evaluation.whole
        else f"{name} ≈ {evaluation.accuracy:.1%}"
    )


def progress_words(side: Side, player: Player) -> str:
    kind = side.experiment.kind
    seen = side.now.position
    rows = side.training_rows
    words = []
    if kind.counts_samples and rows:
        of = f" of {side.planned // len(rows.chosen):,}" if side.planned else ""
        words.append(f"Epoch {seen / len(rows.chosen):,.1f}{of}")
    if player.playing and (pace := player.throughput.per_second):
        unit = "image" if kind.counts_samples else kind.axis
        words.append(f"{float(f'{pace:.2g}'):,.0f} {unit}s a second")
        if side.planned and side.planned > seen:
            words.append(f"{duration((side.planned - seen) / pace)} left")
    elif side.planned and seen >= side.planned:
        words.append("done; Space carries on")
    return " · ".join(words)
