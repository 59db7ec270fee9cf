"""The tree and the forest, by name."""

from collections.abc import Mapping
from dataclasses import replace

from learnscope.models.kind import UNLIMITED, Kind, Pace
from learnscope.models.trees.forest import Forest
from learnscope.models.trees.learner import ChooseSplit, DecisionTree
from learnscope.models.trees.settings import ForestSettings, TreeSettings


def _rows_for_pruning(given: Mapping[str, object]) -> dict[str, object]:
    return {"data.validation_share": 0.2} if given.get("model.prune") else {}


def _until_finished(rows: int | None) -> int:
    return 10**9


TREE = Kind(
    "Decision tree",
    DecisionTree,
    TreeSettings,
    about="Asks one question at each node: the one that leaves the rows least mixed.",
    regresses=True,
    takes_stream=False,
    raw=True,
    unit="split",
    counts_samples=False,
    limit=_until_finished,
    events=(ChooseSplit,),
    defaults=_rows_for_pruning,
    family="learnscope.ui.families.trees",
    scene_name="Trees",
    showpiece="tennis",
    pace=Pace(1, per_frame=False),
)
FOREST = Kind(
    "Random forest",
    Forest,
    ForestSettings,
    about="Many trees, each grown on a random draw of the rows, which then vote.",
    regresses=True,
    takes_stream=False,
    raw=True,
    unit="tree",
    counts_samples=False,
    limit=_until_finished,
    family=TREE.family,
    scene_name=TREE.scene,
    showpiece=TREE.showpiece,
    pace=Pace(10, per_frame=False),
)

KINDS = {
    "tree": replace(TREE, on_images=replace(TREE, pace=Pace(3))),
    "forest": replace(FOREST, on_images=replace(FOREST, pace=Pace(UNLIMITED))),
}
