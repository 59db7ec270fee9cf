import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from learnscope.sklearn import ForestClassifier, LinearClassifier, NetworkClassifier, TreeClassifier

every_estimator = pytest.mark.parametrize(
    "estimator",
    [
        *map(LinearClassifier, ("perceptron", "pocket", "averaged", "delta")),
        *(NetworkClassifier(), TreeClassifier(), ForestClassifier(20)),
    ],
    ids=repr,
)


@every_estimator
def test_it_passes_scikit_learn_s_own_checks(estimator):
    check_estimator(estimator, on_skip=None)


@every_estimator
def test_it_works_in_a_pipeline(estimator):
    scores = cross_val_score(
        make_pipeline(StandardScaler(), estimator), *load_iris(return_X_y=True)
    )
    assert scores.mean() > (0.8 if isinstance(estimator, LinearClassifier) else 0.92)


def test_a_grid_search_tells_a_stump_from_a_tree():
    search = GridSearchCV(TreeClassifier(), {"max_depth": [1, 3]}).fit(*load_iris(return_X_y=True))
    assert search.best_params_ == {"max_depth": 3}


def test_a_numpy_integer_is_the_same_seed_as_a_plain_one():
    rows, labels = load_iris(return_X_y=True)
    plain, numpy = (
        ForestClassifier(5, random_state=seed).fit(rows, labels).predict_proba(rows)
        for seed in (3, np.int64(3))
    )
    assert np.array_equal(plain, numpy)


def test_a_network_suits_its_data_unless_told_otherwise():
    rows, labels = load_iris(return_X_y=True)
    assert "Stopped after" in NetworkClassifier().fit(rows, labels).run_.report()["notes"][-1]
    told = NetworkClassifier([4], batch_size=50, epochs=7).fit(rows, labels).run_.report()
    assert (told["layers"], told["steps"]) == ([4, 4, 3], 21)
