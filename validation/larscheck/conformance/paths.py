"""larsref.lars against R's lars."""

from functools import cache
from types import SimpleNamespace
from typing import Any

import numpy as np

from larscheck.conformance.crossval import compare_cv, usual_plan
from larscheck.conformance.judging import Hearing
from larscheck.conformance.ledger import Ledger, by_own_beta, shared_digits
from larscheck.conformance.linear_models import compare_noise
from larscheck.conformance.study import Study
from larscheck.definitions.definition import Counterpart, Definition
from larscheck.definitions.figures.between import coefficients_at, names_one_point
from larscheck.definitions.figures.figure import Figure, Figures
from larscheck.definitions.figures.fits import as_stored
from larscheck.definitions.figures.paths import CP_WITH_SIGMA2, GIVEN_SIGMA2, cp_figure, knot_figures
from larscheck.definitions.paths import PathDefinition
from larscheck.implementations.r import Reply
from larsref import Action, LarsPath


def compare_path(study: Study, definition: PathDefinition, counterpart: Counterpart, ledger: Ledger) -> None:
    compare_whole_path(study, definition, counterpart, ledger)
    if "weights" in counterpart.options:  # cv.lars draws its own folds, and would part the copies of a row
        compare_noise(study, study.fit(definition.name), ledger)
    elif study.hearing(counterpart.label).unique and not study.data.hard:
        _cross_validation(study, definition, counterpart.r_name, ledger)


def compare_whole_path(study: Study, definition: Definition, counterpart: Counterpart, ledger: Ledger) -> None:
    """Both sides' β are right. Where several are, what depends on the choice is left out."""
    hearing, path = study.hearing(counterpart.label), study.fit(definition.name)
    theirs = r_path(study, counterpart, path)
    same_actions = theirs.actions == path.actions
    if same_actions or (len(theirs.beta) == len(path.beta) and not hearing.unique):
        _at_knots(study, hearing, path, theirs, ledger)
    else:
        ledger.skip("actions", f"R takes other steps along the same line, {len(theirs.actions)} for {path.steps}")
    if hearing.unique and not study.data.hard:
        _between_knots(study, counterpart, path, theirs, ledger)


def r_path(study: Study, counterpart: Counterpart, path: LarsPath) -> Any:
    """R's path in the form of a LarsPath."""
    R, names = study.reply(counterpart.label).value, study.data.names

    def named(step: int, sign: int) -> tuple[str, ...]:
        numbers = sign * R["action"][R["action_step"] == step]
        return tuple(names[int(number) - 1] for number in np.sort(numbers[numbers > 0]))

    actions = tuple(Action(named(k, 1), named(k, -1)) for k in range(1, len(R["beta"])))
    sigma2 = R["rss"][-1] / (study.data.given.n - R["df"][-1])
    return SimpleNamespace(**R, actions=actions, names=names, x_scale=path.x_scale, penalty_factor=1, sigma2=sigma2)


def r_points(study: Study, counterpart: Counterpart) -> Reply:
    """R's coefficients and predictions between its knots, at values of s of its own choice."""
    arguments = {"type": counterpart.r_name, "normalize": study.data.given.normalize, "new_rows": study.data.new_rows}
    return study.once(("modes", counterpart.r_name), lambda: study.ask_r("lars_modes", **arguments))


def _at_knots(study: Study, hearing: Hearing, path: LarsPath, theirs: Any, ledger: Ledger) -> None:
    data, given = study.data, study.given_to_r(hearing)

    @cache
    def r_figures() -> Figures:
        return knot_figures(given, given.evidence(theirs), theirs) | {
            CP_WITH_SIGMA2: cp_figure(given, theirs.summary_cp, theirs, GIVEN_SIGMA2),
            "predict(X)": Figure(theirs.predictions, *given.predictions(data.new_rows, as_stored(theirs.beta))),
        }

    pairs = {name: (getattr(theirs, name), getattr(path, name)) for name in ("lambda_", "rss", "r2", "arc_length")}
    if theirs.actions == path.actions:
        ledger.compare("actions", shared_digits(0, 0), lambda: (None, ""))
        pairs |= {name: (getattr(theirs, name), getattr(path, name)) for name in ("entry", "df")}
        if not data.repeats_rows:
            pairs[CP_WITH_SIGMA2] = theirs.summary_cp, path.summary(GIVEN_SIGMA2)["cp"]
        if data.repeats_rows:
            ledger.skip("cp", "R counts each copy of a row in n")
        elif path.cp_undefined:
            ledger.skip("cp", f"it is undefined, since {path.cp_undefined}")
        elif np.isnan(theirs.cp).any():
            ledger.skip("cp", "R gives none, since it takes the fit to be exact")
        elif theirs.df[-1] != path.rank + given.intercept:
            ledger.skip("cp", "R takes the df of its last step for the rank of X, and here the two differ")
        else:
            pairs["cp"] = theirs.cp, path.cp
    else:
        ledger.skip("actions", "R reaches the same knots with other columns")
    if hearing.unique:
        pairs["intercept"] = theirs.intercept, path.intercept
        pairs["predict(X)"] = theirs.predictions, path.predict(data.new_rows)
    sizes = {"r2": 1, "intercept": data.y.std(), "predict(X)": data.y.std()}
    for name, pair in pairs.items():
        ledger.compare(name, shared_digits(*pair, sizes.get(name, 0)), lambda name=name: by_own_beta(r_figures()[name]))  # type: ignore[misc]


def _between_knots(study: Study, counterpart: Counterpart, path: LarsPath, theirs: Any, ledger: Ledger) -> None:
    reply, given = r_points(study, counterpart), study.given_to_r(study.hearing(counterpart.label))
    if reply.error:
        ledger.skip("coef(s, 'step')", f"R gives no result: {reply.error}")
    for mode, R in (reply.value or {}).items():
        s = R["s"] - (mode == "step")  # R counts the empty model as step 1
        clear = names_one_point(path, s, mode) & names_one_point(theirs, s, mode)
        if not clear.any() or (mode == "step" and theirs.actions != path.actions):
            ledger.skip(f"coef(s, {mode!r})", "no s names the same single point on both paths")
            continue
        s, new_rows = s[clear], study.data.new_rows
        beta = coefficients_at(theirs, s, mode, given.eps)
        coef = Figure(R["coef"][clear], *beta)
        predictions = Figure(R["predictions"][:, clear], *given.predictions(new_rows, beta))
        shared = shared_digits(coef.found * path.x_scale, path.coef(s, mode) * path.x_scale)
        ledger.compare(f"coef(s, {mode!r})", shared, lambda figure=coef: by_own_beta(figure))  # type: ignore[misc]
        shared = shared_digits(predictions.found, path.predict(new_rows, s, mode), study.data.y.std())
        ledger.compare(f"predict(X, s, {mode!r})", shared, lambda figure=predictions: by_own_beta(figure))  # type: ignore[misc]


def _cross_validation(study: Study, definition: PathDefinition, r_type: str, ledger: Ledger) -> None:
    plan = usual_plan(study, definition.name)
    shared = {"type": r_type, "labels": plan.labels}
    reply = study.ask_r("lars_cv_in_folds", **shared, mode=plan.mode, index=plan.s + (plan.mode == "step"))

    def r_beta(fold: int) -> Reply:
        return study.ask_r("lars_fold_beta", **shared, fold=fold)

    compare_cv(study, plan, reply, r_beta, ledger)
