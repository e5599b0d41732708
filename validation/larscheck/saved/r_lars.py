"""A fit of R's lars. Its numbers show every option, and it holds no data unless its call does."""

import numpy as np

import larsref
from larscheck.definitions.evidence import Array
from larscheck.identify.describe import describe
from larscheck.identify.model import LARS, Model
from larscheck.saved.data import SAME_DATA, Data, check_models, check_same
from larscheck.saved.model import Quantity
from larscheck.saved.plan import Rows, Steps
from larscheck.saved.r_calls import data_in_call
from larscheck.saved.repeat import Repeat, SavedFit, compare
from larscheck.saved.rvalue import Malformed, RValue

TYPES = {"LASSO": "lasso", "LAR": "lar", "Forward Stagewise": "forward.stagewise", "Forward Stepwise": "stepwise"}
STEPS_PER_VARIABLE = 8  # R's default max.steps is this many times min(p, n − intercept)


def contents(fit: RValue) -> SavedFit:
    return data_in_call(fit["call"])


def repeat(fit: RValue, data: Data) -> Repeat:
    beta = fit["beta"].numbers(None, None)
    (knots, p), n = beta.shape, int(fit["Cp"].attribute("n").number())
    if (method := TYPES.get("".join(fit["type"].strings()))) is None:
        raise Malformed(fit["type"].place)
    means, lengths = fit["meanx"].numbers(p), fit["normx"].numbers(p)
    has_intercept = bool(fit["df"].numbers(knots)[0])
    model = Model(method, normalize=bool((lengths != 1).any()), intercept=has_intercept, library=LARS)

    data = data.with_columns(fit["beta"].dimnames(1), p)
    data.check_rows(n)
    data.check_responses(1)
    _check_data(fit, data, model, means, lengths)

    may_be_cut = bool(fit["call"]["max.steps"]) or knots - 1 == STEPS_PER_VARIABLE * min(p, n - has_intercept)
    plan = Steps(model=model, count=knots - 1 if may_be_cut else None)
    path = plan.fit(data)
    return Repeat(
        maker=LARS,
        about=f"{describe(model)}; {knots - 1} steps",
        data=data,
        plan=plan,
        theirs=Rows(beta, fit["mu"].number() - beta @ means),
        ours=plan.rows(path),
        code=plan.code(data),
        models=[model] * knots,
        chosen=None,
        places=[f"step {k}" for k in range(knots)],
        quantities=_quantities(fit, path, knots),
    )


def _check_data(fit: RValue, data: Data, model: Model, means: Array, lengths: Array) -> None:
    if data.weights is not None:
        raise ValueError("R's lars takes no weights, so leave them out")
    X, y = data.arrays
    size = np.linalg.norm(y)
    if model.intercept:
        data.check_columns("mean", means, X.mean(axis=0))
        check_same("the mean of y", fit["mu"].number(), y.mean(), abs(y).max())
        X, y = X - X.mean(axis=0), y - y.mean()
    found = np.linalg.norm(X, axis=0)
    if model.normalize:
        is_constant = lengths <= SAME_DATA  # R gives such a column a tiny length, to divide by
        data.check_columns("length", np.where(is_constant, found, lengths), found)
    check_same("the sum of squares of y", fit["RSS"].numbers(None)[0], y @ y, size * np.linalg.norm(y))
    if len(first := fit["lambda"].numbers(None)[:1]):
        advice = "The columns are right, so their rows may be in another order than those of y"
        reach = size * (found / lengths).max()
        check_same("the largest correlation with y", first, abs(y @ X / lengths).max(), reach, advice)
    beta = fit["beta"].numbers(None, None)
    rss = ((y[:, None] - X @ beta.T) ** 2).sum(axis=0)
    allowed = SAME_DATA * (size + abs(beta) @ found) * np.linalg.norm(y)
    check_models(beta, abs(rss - fit["RSS"].numbers(len(beta))) > allowed, "the RSS")


def _quantities(fit: RValue, path: larsref.LarsPath, knots: int) -> list[Quantity]:
    if knots != len(path.beta):
        note = f"R has {knots - 1} steps and larsref has {path.steps}, so they cannot be compared step by step."
        return [Quantity(name="λ, RSS, df and Cp", note=note)]
    cause = None
    if path.rank < min(len(path.names), path.n - path.options.intercept):
        cause = "Some columns depend on others. R counts them in its own way, and larsref goes by the rank."
    found = [
        compare("λ", fit["lambda"].numbers(None)[: knots - 1], path.lambda_[:-1]),
        compare("RSS", fit["RSS"].numbers(knots), path.rss),
        compare("df", fit["df"].numbers(knots), path.df, cause=cause),
    ]
    if path.cp_undefined:
        return [*found, Quantity(name="Cp", note=f"It is undefined: {path.cp_undefined}.")]
    if path.stop == larsref.Stop.MAX_STEPS:
        sigma2 = fit["Cp"].attribute("sigma2").number()
        cause = f"R takes σ̂² from its last step, and larsref from least squares. Pass sigma2={sigma2!r} to summary()."
    return [*found, compare("Cp", fit["Cp"].numbers(knots), path.cp, cause=cause)]
