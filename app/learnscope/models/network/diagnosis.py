"""Telling a network that has stalled from one that is still learning, and naming the cause."""

from collections.abc import Mapping, Sequence


def flaw_in(hidden: int, activation: str, init: str) -> str | None:
    """What keeps a network from learning, however long it trains."""
    if hidden and activation == "step":
        return (
            "The step function's slope is zero, so no error gets back past it. "
            "Only the last layer learns."
        )
    if hidden and init == "zeros":
        return (
            "With equal weights, a layer's neurons get equal updates, and can never come to differ."
        )
    return None


def stall(
    hidden: int, activation: str, init: str, curve: Sequence[Mapping[str, float]], steps: int
) -> str | None:
    if flaw := flaw_in(hidden, activation, init):
        return flaw
    scored = [scores for scores in curve if "train_loss" in scores]
    if steps < 1000 or len(scored) < 12:
        return None
    losses = [scores["train_loss"] for scores in scored]
    third = len(scored) // 3
    now = scored[-1]
    good = now.get("train_accuracy", now.get("train_r2", 1)) >= 0.9
    if good or min(losses[-third:]) < 0.98 * min(losses[:-third]):
        return None
    if min(losses[-third:]) > 1.5 * min(losses):
        return "The loss has risen: the steps overshoot. Lower the learning rate."
    if not hidden:
        return "Stalled at its best: with no hidden layer, only a straight fit is possible."
    if activation == "linear":
        return "Stalled. Linear layers add up to one linear layer. Choose a bent activation."
    first = now.get("gradient_1", 1)
    last = now.get(f"gradient_{hidden + 1}", 0)
    if hidden > 1 and first < last / 100:
        return (
            "Stalled: the gradient vanishes on its way back to the first layer. "
            "Try ReLU with He weights."
        )
    return (
        "Stalled: the loss has stopped falling. It may be a plateau that more steps will cross, a "
        "local minimum that more neurons or a new seed can escape, or noise in the data."
    )
