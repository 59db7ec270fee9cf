"""scikit-learn classifiers. Each fits a `learnscope.Run`, and keeps it as `run_`."""

from collections.abc import Sequence
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

try:
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.utils import check_random_state
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError as error:
    raise ImportError(
        'These need scikit-learn 1.6 or newer. In learnscope\'s folder: pip install ".[sklearn]"'
    ) from error

from learnscope.api.run import Run
from learnscope.models.linear.own_rule import RuleFunction

Array = NDArray[Any]


class _Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    _fixed: ClassVar[dict[str, object]] = {}

    def fit(self, X: Any, y: Any) -> Self:
        """On every row: holding some out is scikit-learn's job here."""
        X, y = validate_data(self, X, y, ensure_all_finite="allow-nan")
        check_classification_targets(y)
        self.classes_, labels = np.unique(y, return_inverse=True)
        if len(self.classes_) < 2:
            raise ValueError("There is only one class, so there is nothing to tell apart.")
        settings: dict[str, Any] = {n: v for n, v in self.get_params().items() if v is not None}
        seed = settings.pop("random_state", None)
        epochs = settings.pop("epochs", None)
        if not isinstance(seed, int | np.integer):
            seed = check_random_state(seed).randint(2**31 - 1)
        settings |= self._fixed
        if "rule" in settings:
            settings["kind"] = "own"
        self.run_ = Run(X, labels, **settings, seed=int(seed), test_share=0, task="classify")
        self.run_.advance(epochs=epochs)
        return self

    def _rows(self, X: Any) -> Any:
        check_is_fitted(self)
        return validate_data(self, X, reset=False, ensure_all_finite="allow-nan")

    def predict(self, X: Any) -> Array:
        rows = self._rows(X)
        return np.asarray(self.classes_[self.run_.predict(rows)])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


class _WithProbabilities(_Classifier):
    def predict_proba(self, X: Any) -> Array:
        rows = self._rows(X)
        return self.run_.scores(rows)


class LinearClassifier(_Classifier):
    """`kind` is "perceptron", "pocket", "averaged" or "delta", unless `rule` gives your own."""

    def __init__(
        self,
        kind: str = "averaged",
        *,
        rule: RuleFunction | None = None,
        learning_rate: float = 0.01,
        epochs: int = 20,
        random_state: Any = 0,
    ) -> None:
        self.kind = kind
        self.rule = rule
        self.learning_rate = learning_rate
        self.epochs = epochs
        self.random_state = random_state

    def decision_function(self, X: Any) -> Array:
        rows = self._rows(X)
        sums = self.run_.scores(rows)
        return sums[:, 1] if len(self.classes_) == 2 else sums


class NetworkClassifier(_WithProbabilities):
    """A parameter left as None suits itself to the data. For `epochs`, that is early stopping."""

    _fixed: ClassVar[dict[str, object]] = {"kind": "network"}

    def __init__(
        self,
        hidden: Sequence[int] | None = None,
        *,
        activation: str | None = None,
        optimizer: str = "adam",
        learning_rate: float | None = None,
        batch_size: int | None = None,
        dropout: float = 0.0,
        l2: float | None = None,
        epochs: int | None = None,
        random_state: Any = 0,
    ) -> None:
        self.hidden = hidden
        self.activation = activation
        self.optimizer = optimizer
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.dropout = dropout
        self.l2 = l2
        self.epochs = epochs
        self.random_state = random_state


class TreeClassifier(_WithProbabilities):
    _fixed: ClassVar[dict[str, object]] = {"kind": "tree"}

    def __init__(
        self,
        *,
        criterion: str = "gain",
        max_depth: int | None = None,
        min_leaf: int = 1,
        random_state: Any = 0,
    ) -> None:
        self.criterion = criterion
        self.max_depth = max_depth
        self.min_leaf = min_leaf
        self.random_state = random_state


class ForestClassifier(_WithProbabilities):
    _fixed: ClassVar[dict[str, object]] = {"kind": "forest"}

    def __init__(
        self,
        trees: int = 100,
        *,
        criterion: str = "gain",
        max_depth: int | None = None,
        min_leaf: int = 1,
        features_per_node: int | None = None,
        random_state: Any = 0,
    ) -> None:
        self.trees = trees
        self.criterion = criterion
        self.max_depth = max_depth
        self.min_leaf = min_leaf
        self.features_per_node = features_per_node
        self.random_state = random_state
