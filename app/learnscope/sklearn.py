"""learnscope's learners as scikit-learn classifiers. Needs the `sklearn` extra."""

from learnscope.api.estimators import (
    ForestClassifier,
    LinearClassifier,
    NetworkClassifier,
    TreeClassifier,
)

__all__ = ["ForestClassifier", "LinearClassifier", "NetworkClassifier", "TreeClassifier"]
