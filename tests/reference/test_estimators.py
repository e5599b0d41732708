import pytest
from numpy.testing import assert_allclose
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import larsref
from larsref.estimators import LarsRegressor, PCRRegressor, PLSRegressor


@parametrize_with_checks([LarsRegressor(), LarsRegressor("lar", 8, "step"), PLSRegressor(), PCRRegressor()])
def test_estimator_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize(
    ("estimator", "method", "grid"),
    [(LarsRegressor(), "lasso", {"s": [0.1, 0.5, 1]}), (PLSRegressor(), "pls", {"ncomp": [1, 2, 5]})],
)
def test_grid_search_agrees_with_cv(diabetes, estimator, method, grid):
    ((name, values),) = grid.items()
    ours = larsref.cv(*diabetes, method, folds=[0] * 221 + [1] * 221, s=values)
    pipeline = make_pipeline(StandardScaler(), estimator)
    search = GridSearchCV(pipeline, {f"{pipeline.steps[1][0]}__{name}": values}, cv=2, scoring="neg_mean_squared_error")
    assert_allclose(-search.fit(*diabetes).cv_results_["mean_test_score"], ours.error)
