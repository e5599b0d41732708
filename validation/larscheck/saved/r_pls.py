"""A fit of plsr or pcr, from R's pls."""

from dataclasses import replace

import numpy as np

import larsref
from larscheck.definitions.evidence import Array
from larscheck.identify.describe import describe
from larscheck.identify.model import PLS, Model
from larscheck.saved import r_frames
from larscheck.saved.data import SAME_DATA, Data, check_same
from larscheck.saved.model import Quantity
from larscheck.saved.plan import Divisors, Rows, Steps
from larscheck.saved.repeat import Repeat, SavedFit, compare, relative_error
from larscheck.saved.rvalue import RValue
from larscheck.verdicts.excuses import ENOUGH

METHODS = {"kernelpls": "pls", "widekernelpls": "pls", "oscorespls": "pls", "nipalspls": "pls", "simpls": "simpls"}
METHODS |= {"svdpc": "pcr"}


def contents(fit: RValue) -> SavedFit:
    scale = fit["scale"].numbers(None) if fit["scale"] else None
    return SavedFit(r_frames.predictors(fit), r_frames.responses(fit), folds=_segments(fit), scale=scale)


def repeat(fit: RValue, data: Data) -> Repeat:
    if (algorithm := "".join(fit["method"].strings())) not in METHODS:
        raise ValueError(f"its method is {algorithm!r}, which larsref does not have. It has {', '.join(METHODS)}")
    coefficients = fit["coefficients"].numbers(None, None, None)
    p, q, ncomp = coefficients.shape
    if not (is_finite := np.isfinite(coefficients).all(axis=(0, 1))).all():
        raise ValueError(f"its coefficients are NaN from {is_finite.argmin() + 1} components on. Fit fewer components")
    scale = fit["scale"].numbers(p) if fit["scale"] else np.ones(p)
    data = data.with_columns(fit["coefficients"].dimnames(0), p)
    data.check_rows(len(fit["scores"].numbers(None, None)))
    data.check_responses(q)
    centred = bool(fit["center"].number()) if fit["center"] else True
    _check_data(fit, data, scale, centred)

    model = Model(METHODS[algorithm], normalize=False, intercept=centred, library=PLS)
    plan = _with_scaling(Steps(model=model, count=ncomp), fit, data, scale)
    result = plan.fit(data)
    if fit["scale"]:
        model = replace(model, normalize=True, scale_by_sd=not centred, per_scaled_column="sample-sd")
    notes = ["R's coef() is per scaled column. Divide it by fit$scale to get beta."] * bool(fit["scale"])
    causes = [
        f"Only {result.components} components exist in this data. R goes on to {ncomp}, and those that are left over "
        f"are made of rounding errors. Fit it with ncomp = {result.components}."
    ] * (result.components < ncomp)

    explained = fit["Xvar"].numbers(ncomp)[: result.components] / fit["Xtotvar"].number()
    quantities = [compare("explained variance", explained, result.explained_variance)]
    code, about = plan.code(data), f"{describe(replace(model, per_scaled_column=None))}; {ncomp} components"
    if folds := _segments(fit):
        quantities += _validation(fit, data, plan, folds)
        is_loo = all(len(rows) == 1 for rows in folds)
        code.append(f"cv = {plan.call_code(data, repr('loo') if is_loo else 'saved.folds')}")
        about += "; leave-one-out" if is_loo else f"; {len(folds)} segments"
    return Repeat(
        maker=PLS,
        about=about,
        data=data,
        plan=plan,
        theirs=_rows(fit, coefficients, scale),
        ours=plan.rows(result),
        code=code,
        models=[replace(model, ncomp=m) for m in range(ncomp + 1)],
        chosen=ncomp,
        places=[f"ncomp = {m}" for m in range(ncomp + 1)],
        quantities=quantities,
        notes=notes,
        causes=causes,
    )


def _segments(fit: RValue) -> list[Array] | None:
    return [rows.numbers(None).astype(int) - 1 for rows in fit["validation"]["segments"].parts()] or None


def _rows(fit: RValue, coefficients: Array, scale: Array) -> Rows:
    """R's are per scaled column, have the components as their last axis, and lack the empty model."""
    p, q, _ = coefficients.shape
    scaled = np.concatenate([np.zeros((1, p, q)), np.moveaxis(coefficients, 2, 0)])
    beta, intercept = scaled / scale[:, None], fit["Ymeans"].numbers(q) - fit["Xmeans"].numbers(p) @ scaled
    return Rows(beta, intercept) if q > 1 else Rows(beta[..., 0], intercept[..., 0])


def _check_data(fit: RValue, data: Data, scale: Array, centred: bool) -> None:
    """The fit holds y as its fitted values and residuals, and a mixture of each row of X as its first score."""
    if data.weights is not None:
        raise ValueError("R's plsr and pcr take no weights, so leave them out")
    X, y = data.arrays
    Y = y.reshape(len(y), -1)
    shape = (*Y.shape, None)
    stored = fit["fitted.values"].numbers(*shape)[..., 0] + fit["residuals"].numbers(*shape)[..., 0]
    is_reordered = relative_error(np.sort(stored, axis=0), np.sort(Y, axis=0)) <= SAME_DATA
    advice = "The values are the same, so the rows are in another order" * is_reordered
    check_same("y in row {row}", stored, Y, abs(Y).max(axis=0), advice)
    means = fit["Xmeans"].numbers(len(scale))
    if centred:
        data.check_columns("mean", means * scale, X.mean(axis=0))
    first = fit["projection"].numbers(len(scale), None)[:, 0]
    size = (abs(X / scale) @ abs(first)).max()
    scores = fit["scores"].numbers(len(y), None)[:, 0]
    check_same("the first score of row {row}", scores, (X / scale - means) @ first, size)


def _with_scaling(plan: Steps, fit: RValue, data: Data, scale: Array) -> Steps:
    """R stores only the divisors. They are the standard deviations if `scale` was TRUE, or else the user's own."""
    if not fit["scale"]:
        return plan
    given = replace(plan, x_divisors=Divisors(scale, "saved.scale"))
    if not (plan.model.intercept and _is_sd(scale, data)):
        return given
    by_sd = replace(plan, model=replace(plan.model, normalize=True))
    if fit["call"]["scale"].is_logical or not (folds := _segments(fit)):
        return by_sd
    # TRUE scales each segment anew, and a vector does not. The errors show which it was.
    stored = _rmsep(fit, data)
    return min(by_sd, given, key=lambda each: relative_error(stored, _ours(each, fit, data, folds).rmsep[1:]))


def _is_sd(scale: Array, data: Data) -> bool:
    return bool(np.allclose(scale, data.X.std(), rtol=SAME_DATA, atol=0))


def _ours(plan: Steps, fit: RValue, data: Data, folds: list[Array]) -> larsref.CrossValidation:
    return replace(plan, count=int(fit["validation"]["ncomp"].number())).cross_validate(data, folds)


def _by_component(values: Array) -> Array:
    """From R's responses × components."""
    return values[0] if len(values) == 1 else values.T


def _rmsep(fit: RValue, data: Data) -> Array:
    rmsep: Array = (_by_component(fit["validation"]["PRESS"].numbers(None, None)) / len(data.y)) ** 0.5
    return rmsep


def _validation(fit: RValue, data: Data, plan: Steps, folds: list[Array]) -> list[Quantity]:
    validation, cause = fit["validation"], None
    if not fit["call"]["validation"] and _has_functions(fit):
        cause = "crossval() applies the functions of the formula anew in each segment, and larsref does so only once."
    elif plan.x_divisors and not plan.model.intercept and _is_sd(plan.x_divisors.values, data):
        cause = "Without centring, R takes the standard deviations anew in each segment, and larsref cannot."
    ours, rmsep = _ours(plan, fit, data, folds), _rmsep(fit, data)
    count, (n, *several) = len(rmsep), data.y.shape

    # As ?MSEP says: adjCV is CV, plus the error on the training data, less the stored adjustment.
    training = (fit["residuals"].numbers(n, None, None)[..., :count] ** 2).mean(axis=0)
    adjusted = (rmsep**2 + _by_component(training - validation["adj"].numbers(None, count))) ** 0.5
    predicted = np.moveaxis(validation["pred"].numbers(n, None, count), 2, 1).reshape(n, count, *several)
    y_mean, unit = data.mean(data.y), ours.rmsep[0]  # each response counts in its own units
    pairs = {
        "RMSEP": (rmsep, ours.rmsep[1:]),
        "adjCV": (adjusted, np.asarray(ours.adjusted_rmsep)[1:]),
        "held-out predictions": (predicted - y_mean, ours.predictions[:, 1:] - y_mean),
    }
    return [compare(name, a / unit, b / unit, ENOUGH, cause) for name, (a, b) in pairs.items()]


def _has_functions(fit: RValue) -> bool:
    """Whether the formula has more than plain variables."""
    return any(variable.parts() for variable in fit["terms"].attribute("variables").parts()[1:])
