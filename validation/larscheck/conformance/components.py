"""The methods that build components, against R's pls."""

from dataclasses import replace
from functools import cache
from types import SimpleNamespace
from typing import Any

import numpy as np

from larscheck.conformance.crossval import Plan, compare_cv, usual_plan
from larscheck.conformance.datasets import Dataset
from larscheck.conformance.ledger import Ledger, by_own_beta, shared_digits
from larscheck.conformance.study import Study
from larscheck.definitions.components import ComponentDefinition
from larscheck.definitions.definition import Counterpart
from larscheck.definitions.evidence import Array
from larscheck.definitions.figures.components import new_scores, vector_figures
from larscheck.definitions.figures.figure import Figure, Figures
from larscheck.definitions.figures.fits import as_stored
from larscheck.implementations.r import Reply
from larsref import ComponentFit

LOO_CELLS, VARIANT_LOO_CELLS = 2_500_000, 50_000  # n·n·p, since leave-one-out fits n times
VECTORS = ("weights", "projection", "scores", "loadings", "y_loadings", "new_scores")  # each has a free sign
CALLS = {"predictions": "predict(X, ncomp)", "new_scores": "transform(X)"}


def compare_components(study: Study, definition: ComponentDefinition, counterpart: Counterpart, ledger: Ledger) -> None:
    compare_component_fit(study, definition, counterpart, ledger)
    if not study.data.hard:
        _cross_validation(study, definition.name, counterpart.r_name, counterpart.variant, ledger)


def compare_component_fit(
    study: Study, definition: ComponentDefinition, counterpart: Counterpart, ledger: Ledger
) -> None:
    """Both sides' β are right."""
    data, fit, given = study.data, study.fit(definition.name), study.given_to_r(study.hearing(counterpart.label))
    theirs = _r_fit(study.reply(counterpart.label).value, fit, data)

    @cache
    def r_figures() -> Figures:
        return vector_figures(given, given.evidence(theirs), theirs) | {
            "predictions": Figure(theirs.predictions, *given.predictions(data.new_rows, as_stored(theirs.beta[1:]))),
            "new_scores": Figure(theirs.new_scores, *new_scores(given, theirs, data.new_rows)),
        }

    shared = {
        "intercept": shared_digits(theirs.intercept, fit.intercept, data.y.std(axis=0).max()),
        "rss": shared_digits(theirs.rss, fit.rss),
        "r2": shared_digits(theirs.r2, fit.r2, 1),
        "predictions": shared_digits(theirs.predictions, fit.predict(data.new_rows, range(1, data.ncomp + 1))),
    }
    if not given.intercept:
        for name in ("rss", "r2"):
            del shared[name]
            ledger.skip(name, "with no intercept, pls still measures from the mean of y")
    if fit.components:
        shared["vip"] = shared_digits(theirs.vip, fit.vip)
        shared |= _vector_digits(definition.determinacy(fit), fit, theirs, data.new_rows)
    for name, count in shared.items():
        ledger.compare(CALLS.get(name, name), count, lambda name=name: by_own_beta(r_figures()[name]))  # type: ignore[misc]


def _r_fit(R: dict[str, Array], fit: ComponentFit, data: Dataset) -> Any:
    """R's fit in the form of a ComponentFit. R goes on past the last component that exists, so its are cut there."""
    cut = {name: R[name][..., : fit.components] for name in (*VECTORS, "explained_variance")}
    cut["vip"] = R["vip"][:, fit.components - 1]
    if data.repeats_rows:
        w = data.given.counted.w
        # R has each row w times. So its variances are over Σw − 1, and larsref's over (n − 1) times the mean weight.
        ratio = ((w.sum() - w.mean()) / (w.sum() - 1)) ** 0.5
        cut["scores"] = cut["scores"][np.cumsum(w).astype(int) - 1] * ratio
        cut |= {"new_scores": cut["new_scores"] * ratio, "y_loadings": cut["y_loadings"] / ratio}
    return SimpleNamespace(**R | cut, method=fit.method, x_scale=fit.x_scale)


def _vector_digits(weight: Array, fit: ComponentFit, theirs: Any, new_rows: Array) -> dict[str, float]:
    """Each component up to its sign, relative to its own size, and weighted by how well the data fix it."""
    signs = np.sign((theirs.weights * fit.weights).sum(axis=0))
    ours = {name: getattr(fit, name) for name in VECTORS[:-1]} | {"new_scores": fit.transform(new_rows)}
    sizes = {name: abs(values).max(axis=0) for name, values in ours.items()}
    sizes |= {"new_scores": sizes["scores"], "y_loadings": np.sum(fit.tss) ** 0.5 / np.linalg.norm(fit.scores, axis=0)}
    shared = {
        name: shared_digits(getattr(theirs, name) * signs * weight / sizes[name], values * weight / sizes[name], 1)
        for name, values in ours.items()
    }
    explained = shared_digits(theirs.explained_variance * weight, fit.explained_variance * weight, 1)
    return shared | {"explained_variance": explained}


def _cross_validation(study: Study, method: str, algorithm: str, is_variant: bool, ledger: Ledger) -> None:
    plan, X = usual_plan(study, method), study.data.X
    # R's jackknife is in the original units only if it runs unscaled. So for `jackknife_se` the columns
    # are brought near to one size beforehand. Dividing by a power of 2 rounds nothing.
    spread = X.std(axis=0)
    given = replace(plan.task.given, X=X / 2.0 ** np.round(np.log2(np.where(spread > 0, spread, 1))), normalize=False)
    plans = [plan, replace(plan, name="cv(scale=False)", task=replace(plan.task, given=given))]
    if len(X) * X.size <= (VARIANT_LOO_CELLS if is_variant or study.data.responses else LOO_CELLS):
        plans.append(replace(plan, name='cv(folds="loo")', labels=np.arange(len(X)) + 1))
    for each in plans:
        compare_with_pls_cv(study, each, algorithm, ledger)


def compare_with_pls_cv(study: Study, plan: Plan, algorithm: str, ledger: Ledger) -> None:
    given = plan.task.given
    shared = {"algorithm": algorithm, "ncomp": plan.task.ncomp, "scale": given.normalize}

    def r_beta(fold: int) -> Reply:
        return study.ask_r("pls_fold_beta", X=given.X, **shared, labels=plan.labels, fold=fold)

    compare_cv(study, plan, study.ask_r("pls_cv", X=given.X, **shared, labels=plan.labels), r_beta, ledger)
