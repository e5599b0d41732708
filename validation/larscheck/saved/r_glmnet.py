"""A fit of glmnet or cv.glmnet, for a Gaussian response."""

from dataclasses import replace

import numpy as np

from larscheck.definitions.evidence import EPSILON, Array
from larscheck.identify.calls import GLMNET_EXACT
from larscheck.identify.describe import describe
from larscheck.identify.model import GLMNET, Model
from larscheck.saved import glmnet_options, penalised_code
from larscheck.saved.code import listed
from larscheck.saved.data import SAME_DATA, Data, check_models, check_same
from larscheck.saved.model import Quantity
from larscheck.saved.penalised import Penalised
from larscheck.saved.plan import Rows
from larscheck.saved.r_calls import data_in_call
from larscheck.saved.repeat import Repeat, SavedFit, compare
from larscheck.saved.rvalue import RValue, literal

OTHER_FAMILIES = {
    "lognet": "binomial",
    "multnet": "multinomial",
    "fishnet": "poisson",
    "coxnet": "cox",
    "mrelnet": "mgaussian",
    "glmnetfit": "a family object, such as gaussian()",
}
LEAST_ALPHA = 1e-3  # below it, glmnet gives the empty model a finite λ that is not its own
GO_ON = f"Fit it with {GLMNET_EXACT} to get more digits."


def contents(fit: RValue) -> SavedFit:
    return replace(data_in_call(fit["call"]), folds=_folds(fit), lambdas=_path_of(fit)["lambda"].numbers(None))


def repeat(fit: RValue, data: Data) -> Repeat:
    path, call = _path_of(fit), fit["call"]
    lambdas, beta = path["lambda"].numbers(None), path["beta"].numbers(None, None).T
    theirs = Rows(beta, path["a0"].numbers(len(beta)))
    data = _with_weights(call, data.with_columns(path["beta"].dimnames(0), beta.shape[1]))
    is_consistent = _check_data(path, call, data, theirs)

    centred = bool(theirs.intercept.any())
    factors = glmnet_options.penalty_factors(call, data, centred)
    first = int(_starts_with_a_stand_in(beta, factors))
    alpha, standardize, inferred = glmnet_options.find_penalty(
        call, data, Rows(beta[first:], theirs.intercept[first:]), lambdas[first:], factors
    )
    if alpha < 1 and factors is not None and not factors.all():
        raise ValueError("it has alpha below 1 and a penalty factor of 0, but larsref's ridge term spares no variable")
    positive = glmnet_options.is_positive(call)
    if positive and not alpha:
        raise ValueError("it has alpha = 0 and lower.limits = 0, but larsref's ridge regression takes no limits")
    first *= alpha < LEAST_ALPHA
    lambdas, theirs = lambdas[first:], Rows(beta[first:], theirs.intercept[first:])

    model = Model("lasso" if alpha else "ridge", standardize, centred, positive, library=GLMNET)
    model = replace(model, scale_by_sd=standardize and not centred)
    sizes_code = "saved.lambdas" + "[1:]" * first
    plan = Penalised(model=model, sizes=lambdas, sizes_code=sizes_code, l1_share=alpha, factors=factors)
    ours, tolerance = plan.solve(data), glmnet_options.tolerance(call, beta)

    values = {"alpha": f"{alpha:g}", "standardize": str(standardize).upper()}
    notes = [f"{name} is a variable in the call. The coefficients show {values[name]}." for name in inferred]
    notes += ["glmnet lists the empty model first, under a λ that is not its own. That row is left out."] * first
    notes += ["The relaxed fits are not compared."] * ("relaxed" in path.classes)
    quantities = [] if is_consistent else [_edited()]
    folds, why_not = _folds(fit), _why_no_curve(fit)
    code = penalised_code.code(plan, data)
    if folds and not why_not:
        code = penalised_code.code_with_folds(plan, data, "saved.folds")
        quantities += _curve(fit, data, plan, folds, first, tolerance)
    elif why_not:
        quantities.append(Quantity(name="cross-validated error", note=why_not))

    about = describe(model).replace("lasso", f"elastic net (alpha = {alpha:g})" if alpha < 1 else "lasso")
    return Repeat(
        maker=GLMNET,
        about=f"{about}; {len(lambdas)} value{'s' * (len(lambdas) > 1)} of lambda",
        data=data,
        plan=plan,
        theirs=theirs,
        ours=ours,
        code=code,
        models=plan.models(data, model),
        chosen=_chosen(fit, lambdas),
        places=[f"lambda = {value:.6g}" for value in lambdas],
        quantities=quantities,
        notes=notes,
        tolerance=tolerance,
        stops_early=GO_ON,
    )


def _path_of(fit: RValue) -> RValue:
    """The fit to all rows, if it is one that larsref can repeat."""
    path = fit["glmnet.fit"] or fit
    if "elnet" not in path.classes:
        family = next((OTHER_FAMILIES[name] for name in path.classes if name in OTHER_FAMILIES), "unknown")
        raise ValueError(f'its family is {family}. Only family = "gaussian" can be repeated')
    if path["offset"] and path["offset"].number():
        raise ValueError("it was fitted with an offset. Subtract the offset from y, and fit that")
    glmnet_options.is_positive(fit["call"])  # which refuses other limits
    return path


def _folds(fit: RValue) -> list[Array] | None:
    if (labels := fit["foldid"] or fit["call"]["foldid"]) and (values := literal(labels)) is not None:
        return [np.flatnonzero(values == label) for label in np.unique(values)]
    return None


def _with_weights(call: RValue, data: Data) -> Data:
    if data.weights is not None or not call["weights"] or (weights := literal(call["weights"])) is None:
        return data
    data.check_rows(len(weights))
    return replace(data, weights=weights, code=(*data.code, f"weights = np.array({listed(weights.tolist())})"))


def _check_data(path: RValue, call: RValue, data: Data, theirs: Rows) -> bool:
    """Whether every model gives its stored deviance and intercept. Raises if the data is to blame for that."""
    data.check_rows(int(path["nobs"].number()))
    data.check_responses(1)
    X, y = data.arrays
    centred, null = theirs.intercept.any(), path["nulldev"].number()
    lacks_weights = bool(call["weights"]) and data.weights is None
    advice = "Its call has weights. Give them with --weights COL, or weights= in Python" * lacks_weights
    spread = data.w @ (y - data.mean(y) * centred) ** 2
    check_same("the sum of squares of y", null, spread, (spread * (data.w @ y**2)) ** 0.5, advice)

    residuals = y[:, None] - theirs.predict(X)
    shares = 1 - data.w @ residuals**2 / null
    is_off = ~(abs(shares - path["dev.ratio"].numbers(len(shares))) <= SAME_DATA)
    is_off |= centred & (abs(data.mean(residuals)) > SAME_DATA * (abs(y).max() + abs(theirs.beta) @ abs(X).max(axis=0)))
    check_models(theirs.beta, is_off, "the deviance and the intercepts")
    return not is_off.any()


def _edited() -> Quantity:
    note = "Some of its coefficients do not give the deviance that it stores, so they were changed after the fit."
    return Quantity(name="deviance", matches=False, note=note)


def _starts_with_a_stand_in(beta: Array, factors: Array | None) -> bool:
    """glmnet's own grid starts with the fit at an enormous λ, whose penalised coefficients are all but 0."""
    sizes = abs(beta if factors is None else beta[:, factors > 0]).max(axis=1)
    return len(sizes) > 1 and bool(sizes[0] < EPSILON["float64"] * sizes[1])


def _chosen(fit: RValue, lambdas: Array) -> int | None:
    """coef() of cv.glmnet is the model at lambda.1se."""
    if fit["lambda.1se"]:
        return int(abs(lambdas - fit["lambda.1se"].number()).argmin())
    return 0 if len(lambdas) == 1 else None


def _why_no_curve(fit: RValue) -> str | None:
    if "cv.glmnet" not in fit.classes:
        return None
    if not _folds(fit):
        return "The fit does not hold its folds. Make it with keep = TRUE."
    if fit["name"].strings() != ["Mean-Squared Error"]:
        return "Only the mean squared error is repeated."
    if fit["call"]["alignment"] and fit["call"]["alignment"].strings() != ["lambda"]:
        return 'Only alignment = "lambda" is repeated.'
    return None


def _curve(
    fit: RValue, data: Data, plan: Penalised, folds: list[Array], first: int, tolerance: float
) -> list[Quantity]:
    y, theirs = data.y.to_numpy()[:, None], fit["cvm"].numbers(None)
    if fit["fit.preval"].attribute("dim"):
        held_out = fit["fit.preval"].numbers(len(y), None)[:, : len(theirs)]
        advice = "The rows are in another order, so the folds do not apply to them"
        check_same("the cross-validated error", theirs, data.mean((y - held_out) ** 2), theirs.max(), advice)
    theirs = theirs[first:]
    ours = data.mean((y - plan.held_out_predictions(data, folds)) ** 2)[: len(theirs)]

    # Each fold has a grid of its own, and its predictions are interpolated from that to the fit's (?cv.glmnet).
    one_step = abs(np.diff(ours)).max(initial=0) / ours.max()
    curve = compare("cross-validated error", theirs, ours, max(one_step, tolerance**0.5))
    best, own_best = plan.sizes[theirs.argmin()], plan.sizes[ours.argmin()]
    choice = "Both are least at lambda.min." if best == own_best else f"larsref's is least at lambda = {own_best:.6g}."
    note = f"glmnet interpolates between the models of each fold, and larsref solves at each λ. {choice}"
    return [curve.model_copy(update={"note": note})]
