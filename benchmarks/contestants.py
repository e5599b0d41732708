"""What is timed. Each side goes from raw X to its whole result, at its fastest setting."""

import time
from functools import partial

import numpy as np

import larscheck
import larsref
from larscheck.implementations import r
from larscheck.verdicts.truth import forget_truths

NCOMP = 30
FRACTIONS = np.linspace(0, 1, 100)


def best_of(work, budget=1.0):
    """The least time of as many runs as fit in the budget, and the answer."""
    times, started = [], time.perf_counter()
    while len(times) < 300 and (not times or time.perf_counter() - started < budget):
        before = time.perf_counter()
        answer = work()
        times.append(time.perf_counter() - before)
    return min(times), answer


def in_r(work, **arguments):
    """As best_of, but on R's own clock."""

    def run(repeats):
        reply = r.call("timed", 3600, work=work, repeats=repeats, **arguments)
        if reply.error:
            raise RuntimeError(reply.error)
        return float(reply.value["seconds"][0]), reply.value["answer"]

    seconds, answer = run(1)
    return (seconds, answer) if seconds > 1 else run(min(300, int(1 / seconds) + 1))


def unit_columns(X, y):
    X = X - X.mean(axis=0)
    lengths = np.sqrt(np.einsum("ij,ij->j", X, X))
    X /= lengths
    return X, y - y.mean(), lengths


def grams(X):
    """Whether to try a p × p Gram matrix as well as none. On very wide data it only loses."""
    return (False,) if X.shape[1] > 5 * len(X) else (True, False)


def sklearn_path(X, y, method, gram):
    from sklearn.linear_model import lars_path

    X, y, lengths = unit_columns(X, y)
    options = {"Gram": X.T @ X if gram else None, "copy_X": False, "copy_Gram": False}
    return lars_path(X, y, method=method, max_iter=10 * min(X.shape), **options)[2].T / lengths


def mlpack_path(X, y, method):
    import mlpack

    X, y, lengths = unit_columns(X, y)
    options = {"lambda1": 0.0 if method == "lar" else 1e-300, "no_intercept": True, "no_normalize": True}
    model = mlpack.lars_train(input_=X, responses=y, use_cholesky=True, **options)["output_model"]
    # Reading the path out of the model is slow, and is not timed.
    return lambda: np.array([knot["elem"] for knot in model.get_cpp_params()["LARS[]"]["betaPath"]]) / lengths


def sklearn_pls(X, y, ncomp):
    from sklearn.cross_decomposition import PLSRegression

    fit = PLSRegression(ncomp).fit(X, y)
    return lambda: np.cumsum(fit.x_rotations_ * fit.y_loadings_, axis=1).T * y.std() / X.std(axis=0)


def ikpls_fit(X, y, ncomp, algorithm):
    from ikpls.numpy import PLS

    fit = PLS(algorithm, scale_Y=False).fit(X, y, ncomp)
    return fit.B[:, :, 0] / fit.X_std


def sklearn_cv(X, y, folds, gram):
    from sklearn.linear_model import LassoLarsCV

    X, y, _ = unit_columns(X, y)
    splits = [(np.setdiff1d(np.arange(len(y)), fold), fold) for fold in folds]
    return LassoLarsCV(cv=splits, precompute=gram, max_iter=10 * min(X.shape)).fit(X, y)


def is_right(X, y, method):
    """A verdict on β. Six digits are asked, so that a peer is not excluded for rounding."""

    def check(beta):
        beta = beta() if callable(beta) else beta
        options = {"normalize": True, "intercept": True, "digits": 6}
        return np.isfinite(beta).all() and larscheck.verify(X, y, beta, method, **options).ok

    return check


def path_race(X, y, method):
    """Returns the check and, for each side, the settings to try."""
    sides = {
        "larsref": [partial(best_of, lambda: larsref.lars(X, y, method).beta)],
        "R": [partial(in_r, "time_lars", X=X, y=y, type=method, use_gram=grams(X)[0])],
        "scikit-learn": [partial(best_of, partial(sklearn_path, X, y, method, gram)) for gram in grams(X)],
        # mlpack always forms the p × p Gram matrix.
        "mlpack": [partial(best_of, partial(mlpack_path, X, y, method))] * (X.shape[1] <= 1000),
    }
    return is_right(X, y, method), sides


def r_algorithms(X, method):
    if method == "pcr":
        return ["svdpc"]
    return ["kernelpls", "simpls", *["widekernelpls"] * (X.shape[1] > len(X))]


def component_race(X, y, method):
    ncomp = min(NCOMP, X.shape[1])
    sides = {
        "larsref": [partial(best_of, lambda: getattr(larsref, method)(X, y, ncomp).beta)],
        "R": [partial(in_r, "time_pls", X=X, y=y, algorithm=a, ncomp=ncomp) for a in r_algorithms(X, method)],
    }
    if method == "pls":
        sides["scikit-learn"] = [partial(best_of, partial(sklearn_pls, X, y, ncomp))]
        sides["ikpls"] = [partial(best_of, partial(ikpls_fit, X, y, ncomp, 1 + gram)) for gram in grams(X)]
    return is_right(X, y, method), sides


def cv_race(X, y, method):
    """Each answer must be the errors that R gives on the same folds, or for scikit-learn a lasso solution."""
    if method == "lasso":
        seconds, answer = in_r("time_lars_cv", X=X, y=y)
        labels, expected, options = answer["labels"], answer["error"], {"s": FRACTIONS}
    else:
        ncomp, labels = min(NCOMP, X.shape[1]), np.arange(len(y)) % 10
        arguments = {"algorithm": r_algorithms(X, method)[0], "ncomp": ncomp, "labels": labels}
        seconds, expected = in_r("time_pls_cv", X=X, y=y, **arguments)
        options = {"s": range(1, ncomp + 1)}
    folds = [np.flatnonzero(labels == label) for label in np.unique(labels)]

    def ours():
        result = larsref.cv(X, y, method, folds=folds, **options)
        return result.error if method == "lasso" else result.rmsep

    def check(answer):
        if isinstance(answer, np.ndarray):
            return np.allclose(answer, expected, rtol=1e-5)
        at = {"lambdas": answer.alpha_ * len(y), "digits": 6}
        return larscheck.verify(*unit_columns(X, y)[:2], answer.coef_, **at).ok

    sides = {"larsref": [partial(best_of, ours)], "R": [lambda: (seconds, expected)]}
    if method == "lasso":
        sides["scikit-learn"] = [partial(best_of, partial(sklearn_cv, X, y, folds, grams(X)[0]))]
    return check, sides


def verify_race(X, y, method):
    beta = larsref.lars(X, y, method).beta
    fits, sides = path_race(X, y, method)

    def ours():
        forget_truths()  # otherwise only the first run would find and certify the truth
        return larscheck.verify(X, y, beta, method, normalize=True, intercept=True)

    def check(answer):
        return answer.ok if isinstance(answer, larscheck.Verdict) else fits(answer)

    return check, {"larsref": [partial(best_of, ours)], "R": sides["R"]}
