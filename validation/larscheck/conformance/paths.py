"""larsref.lars against R's lars."""

from typing import Any

import numpy as np

import larsref
from larscheck.conformance.findings import check_stop, conclude, no_result, side
from larscheck.conformance.folds import excuse_by_folds
from larscheck.conformance.model import Comparison, Quantity, Side
from larscheck.conformance.quantities import compared, match, unanswered
from larscheck.conformance.study import Study
from larscheck.definitions.definition import Counterpart
from larscheck.definitions.digits import MOST, digits
from larscheck.definitions.evidence import EPSILON, THRESHOLD, Array
from larscheck.definitions.paths import PathDefinition
from larscheck.definitions.steps import check_statistics
from larscheck.definitions.verify import Verdict, verify
from larscheck.implementations.r import Reply
from larsref import LarsPath
from larsref.results.positions import bends

FOLDS = 5
GIVEN_SIGMA2 = 2.5


def compare_path(study: Study, definition: PathDefinition, counterpart: Counterpart) -> Comparison:
    method, label, r_type = definition.name, counterpart.label, counterpart.r_name
    data, path, truth = study.data, study.fits.fit(method), study.fits.truth(method)
    mine = data.evidence(path.beta)
    unique = definition.is_unique(mine)
    stop = check_stop(path, data.X)
    complete = not (stop and Verdict.of(stop).ok)  # only an accepted stop excuses a short path

    def judged(beta: Array, figures: list[Array], reply: Reply | None = None) -> Side:
        e, (lambdas, rss, df, cp) = data.evidence(beta), figures
        found = [*definition.check(e, complete=complete), *check_statistics(e, True, lambdas, rss, df, cp, complete)]
        verdict = Verdict.of(stop + found if reply is None else found)
        return side(verdict, truth and definition.digits(e, data.evidence(truth.beta), unique), reply)

    ours = judged(path.beta, [path.lambda_, path.rss, path.df, path.cp])
    arguments = {"type": r_type, "normalize": not data.hard, "new_rows": data.new_rows, "sigma2": GIVEN_SIGMA2}
    reply = study.ask_r("lars_path", **arguments)
    R = reply.value
    if failed := no_result(reply, R and R["beta"]):
        return conclude(data, label, ours, failed, [])
    study.r_betas[label], study.r_cp[label] = R["beta"], R["cp"]
    theirs = judged(R["beta"], [R["lambda"][: len(R["beta"])], R["rss"], R["df"], R["cp"]], reply)

    agreement = definition.digits(data.evidence(R["beta"]), mine, unique)
    quantities = [compared(data, "β along the path" if unique else "the fit along the path", agreement)]
    same_knots = _actions(R) == [_numbered(path, action) for action in path.actions]
    quantities += _at_knots(study, path, R, same_knots, unique)
    if not data.hard and unique:
        quantities += _modes(study, r_type, path, same_knots) + _cross_validation(study, definition, r_type, path)
    return conclude(data, label, ours, theirs, quantities)


def compare_stop(study: Study, definition: PathDefinition, counterpart: Counterpart) -> Comparison:
    """Efron 5.17 inside our loop, against R's interpolation of its finished path, which was compared before."""
    method, label = definition.name, counterpart.label
    data, whole, truth = study.data, study.fits.fit(method), study.fits.truth(method)
    reply = study.ask_r("lars_modes", type=counterpart.r_name, new_rows=data.new_rows)
    R = reply.value and reply.value["norm"]
    bounds = R["s"] if R and np.isfinite(R["s"]).all() else whole.norm[-1] * np.array([0.1, 0.5, 0.9])
    stopped = [larsref.lars(data.X, data.y, method, t=t) for t in bounds]
    ends = np.array([path.beta[-1] for path in stopped])
    weights = whole.x_scale if definition.is_unique(data.evidence(whole.beta)) else None

    def agreement(beta: Array, other: Array) -> float:
        return digits(*(b * weights if weights is not None else b @ (data.X - whole.x_mean).T for b in (beta, other)))

    def judged(paths: list[Array], reply: Reply | None = None) -> Side:
        verdicts = [
            verify(data.X, data.y, beta, method, t=t, **data.options) for beta, t in zip(paths, bounds, strict=True)
        ]
        correct = truth and agreement(np.array([beta[-1] for beta in paths]), truth.coef(bounds, "norm"))
        return side(max(verdicts, key=lambda verdict: verdict.ratio), correct, reply)

    ours, knots = judged([path.beta for path in stopped]), study.r_betas.get(method)
    if failed := no_result(reply, R["coef"] if R and knots is not None else None):
        return conclude(data, label, ours, failed, [])
    assert knots is not None
    norms = abs(knots) @ whole.x_scale
    theirs = judged([np.vstack([knots[norms < t], end]) for t, end in zip(bounds, R["coef"], strict=True)], reply)
    predictions = np.column_stack([path.predict(data.new_rows, path.steps) for path in stopped])
    quantities = [compared(data, f"β at {len(bounds)} bounds t", agreement(R["coef"], ends))]
    quantities.append(match(data, "predictions", R["predictions"], predictions))
    return conclude(data, label, ours, theirs, quantities)


def _at_knots(study: Study, path: LarsPath, R: Any, same_knots: bool, unique: bool) -> list[Quantity]:
    pairs: dict[str, tuple[Any, Any]] = {
        "λ": (R["lambda"], path.lambda_[:-1]),
        "RSS": (R["rss"], path.rss),
        "R²": (R["r2"], path.r2),
        "df": (R["df"], path.df),
        "Cp": (R["cp"], path.cp),
        "Cp with a given σ²": (R["summary_cp"], path.summary(GIVEN_SIGMA2)["cp"]),
        "arc length": (R["arc_length"], path.arc_length),
        "predictions": (R["predictions"], path.predict(study.data.new_rows)),
    }
    if same_knots:
        pairs["entry order"] = (R["entry"], path.entry)
        return [
            compared(study.data, "actions", MOST),
            *(match(study.data, name, *pair) for name, pair in pairs.items()),
        ]
    if len(R["beta"]) == len(path.beta) and not unique:  # the same knots, by other columns
        del pairs["predictions"]
        return [
            Quantity(name="actions", note="not unique"),
            *(match(study.data, name, *pair) for name, pair in pairs.items()),
        ]
    note = f"R takes {len(R['beta']) - 1} steps and larsref {path.steps}, so the paths are compared at equal λ"
    last = [
        match(study.data, f"final {name}", pairs[name][0][-1:], pairs[name][1][-1:], pairs[name][1].max())
        for name in ("RSS", "R²")
    ]
    return [Quantity(name="actions, and the figures at each knot", note=note), *last]


def _modes(study: Study, r_type: str, path: LarsPath, same_knots: bool) -> list[Quantity]:
    reply = study.ask_r("lars_modes", type=r_type, new_rows=study.data.new_rows)
    if reply.error:
        return unanswered(["coef and predict between the knots"], reply)
    fractions = _fractions(path)
    along = {"fraction": fractions, "norm": fractions * path.norm[-1], "lambda": path.lambda_}
    quantities = []
    for mode, R in reply.value.items():
        name = f"coef and predict by {mode}"
        s = R["s"] - (mode == "step")  # R counts the empty model as step 1
        clear = _names_one_point(along[mode], s) if mode in along else np.full(len(s), same_knots)
        if not clear.any():
            quantities.append(Quantity(name=name, note="no s names the same single point on both paths"))
            continue
        coef = digits(R["coef"][clear] * path.x_scale, path.coef(s[clear], mode) * path.x_scale)
        predicted = digits(R["predictions"][:, clear], path.predict(study.data.new_rows, s[clear], mode))
        quantities.append(compared(study.data, name, min(coef, predicted)))
    return quantities


def _fractions(path: LarsPath) -> Array:
    """The fraction of the final norm, at each point where it bends."""
    fractions: Array = abs(path.coef(bends(path.beta), "step")) @ path.x_scale / (path.norm[-1] or 1)
    return fractions


def _names_one_point(values: Array, s: Array) -> Array:
    """Whether each s lies in just one segment, whose range holds no other knot. A norm or λ may turn back."""
    low, high = np.minimum(values[:-1], values[1:]), np.maximum(values[:-1], values[1:])
    inside = (low <= s[:, None]) & (s[:, None] <= high)
    ranked, blur = np.sort(values), THRESHOLD * EPSILON["float64"] * abs(values).max()
    alone = np.searchsorted(ranked, high + blur, "right") - np.searchsorted(ranked, low - blur) == 2
    clear: Array = (inside.sum(axis=1) == 1) & (inside & alone).any(axis=1)
    return clear


def _cross_validation(study: Study, definition: PathDefinition, r_type: str, path: LarsPath) -> list[Quantity]:
    data, names = study.data, ["cross-validated error", "its standard error"]
    mode, by_step = definition.cv_mode, definition.cv_mode == "step"
    steps = min(path.steps, len(data.y) * (FOLDS - 1) // FOLDS - 2)
    s = np.arange(max(steps, 1) + 1.0) if by_step else np.arange(21) / 20
    reply = study.ask_r("lars_cv", type=r_type, K=min(FOLDS, len(data.y)), mode=mode, index=s + by_step)
    if reply.error:
        return unanswered(names, reply)
    R = reply.value
    ours = larsref.cv(data.X, data.y, path.method, folds=R["labels"], s=s, mode=mode)
    clear = np.full(len(s), True)
    if not by_step and definition.norm_can_fall:  # R then takes any point with that norm
        for rows in (R["labels"] != label for label in np.unique(R["labels"])):
            clear &= _names_one_point(_fractions(larsref.lars(data.X[rows], data.y[rows], path.method)), s) | (s == 0)
    quantities = [
        match(data, name, theirs[clear], mine[clear], ours.error.max())
        for name, theirs, mine in zip(names, (R["error"], R["se"]), (ours.error, ours.se), strict=True)
    ]
    if not clear.all():
        quantities[0].note = f"at the {clear.sum()} of {len(s)} fractions that name one point in every fold"

    def r_beta(X: Array, y: Array) -> Reply:
        return study.ask_r("lars_beta", X=X, y=y, type=r_type, **data.options)

    return excuse_by_folds(data, quantities, data.X, R["labels"], path.method, r_beta)


def _actions(R: Any) -> list[set[int]]:
    """For each step, the variables that enter and, negated, that leave, counted from 1."""
    return [set(R["action"][R["action_step"] == k].astype(int).tolist()) for k in range(1, len(R["beta"]))]


def _numbered(path: LarsPath, action: larsref.Action) -> set[int]:
    return {sign * (path.names.index(name) + 1) for sign, names in zip((1, -1), action, strict=True) for name in names}
