"""The methods that build components, against R's pls."""

from typing import Any

import numpy as np

import larsref
from larscheck.conformance.findings import check_stop, conclude, no_result, side
from larscheck.conformance.folds import excuse_by_folds
from larscheck.conformance.model import Comparison, Quantity, Side
from larscheck.conformance.quantities import compared, match, unanswered
from larscheck.conformance.study import Study
from larscheck.definitions.components import ComponentDefinition, orthogonal_scores
from larscheck.definitions.definition import Counterpart
from larscheck.definitions.digits import digits, row_digits
from larscheck.definitions.evidence import Array
from larscheck.definitions.verify import Verdict
from larscheck.implementations.r import Reply
from larsref import ComponentFit

FOLDS, CV_COMPONENTS = 5, 10
LOO_CELLS = 30_000  # leave-one-out refits n times


def compare_components(study: Study, definition: ComponentDefinition, counterpart: Counterpart) -> Comparison:
    data, method, label, algorithm = study.data, definition.name, counterpart.label, counterpart.r_name
    ncomp, fit, truth = data.ncomp, study.fits.fit(method), study.fits.truth(method)
    fixed = definition.fixed_rows(data.singular_values, ncomp)

    def judged(beta: Array, reply: Reply | None = None) -> Side:
        e = data.evidence(beta)
        found = definition.check(e)
        if reply is None:
            weights = fit.projection * data.evidence(1 / fit.x_scale).beta[:, None]
            found = [*check_stop(fit, data.X), *found, orthogonal_scores(e, fit.scores, weights)]
        correct = truth and row_digits(data.evidence(beta[fixed]), data.evidence(truth.beta[fixed]), True, False)
        return side(Verdict.of(found), correct, reply)

    ours = judged(fit.beta)
    reply = study.ask_r("pls_components", algorithm=algorithm, ncomp=ncomp, scale=not data.hard, new_rows=data.new_rows)
    R = reply.value
    if failed := no_result(reply, R and R["beta"]):
        return conclude(data, label, ours, failed, [])
    study.r_betas[label] = beta = np.vstack([fit.beta[0], R["beta"]])
    quantities = [
        match(data, "β for each number of components", (beta * fit.x_scale)[fixed], (fit.beta * fit.x_scale)[fixed]),
        match(
            data, "predictions", R["predictions"][:, fixed[1:]], fit.predict(data.new_rows, np.flatnonzero(fixed)[1:])
        ),
        match(data, "R²", R["r2"][fixed], fit.r2[fixed], scale=1),
        *_vectors(study, definition, fit, R),
        *([] if data.hard else _cross_validation(study, method, algorithm)),
    ]
    if not fixed.all():
        quantities[0].note = f"not unique with {', '.join(map(str, np.flatnonzero(~fixed)))} components"
    return conclude(data, label, ours, judged(beta, reply), quantities)


def _vectors(study: Study, definition: ComponentDefinition, fit: ComponentFit, R: Any) -> list[Quantity]:
    """Each component up to sign, and weighted by how well the data fix it."""
    if not (m := fit.components):
        return []
    weight = definition.determinacy(fit)
    signs = np.sign((R["weights"][:, :m] * fit.weights).sum(axis=0))
    new_scores = fit.transform(study.data.new_rows)
    pairs = {"scores": fit.scores, "loadings": fit.loadings, "weights": fit.weights, "new_scores": new_scores}
    quantities = []
    for name, ours in pairs.items():
        sizes = abs(fit.scores if name == "new_scores" else ours).max(axis=0)
        found = digits(R[name][:, :m] * signs * weight / sizes, ours * weight / sizes, scale=1)
        quantities.append(
            compared(study.data, f"{name.replace('new_scores', 'scores of new rows')}, up to sign", found)
        )
    explained = R["explained_variance"][:m] * weight, fit.explained_variance * weight
    return [*quantities, match(study.data, "explained variance", *explained, scale=1)]


def _cross_validation(study: Study, method: str, algorithm: str) -> list[Quantity]:
    X, y = study.data.X, study.data.y
    labels = np.arange(len(y)) % FOLDS + 1.0
    ncomp = max(1, min(CV_COMPONENTS, X.shape[1], len(y) * (FOLDS - 1) // FOLDS - 2))
    spread = X.std(axis=0)
    units = 2.0 ** np.round(np.log2(np.where(spread > 0, spread, 1)))  # dividing by these rounds nothing
    arguments = {"algorithm": algorithm, "ncomp": ncomp}
    reply = study.ask_r("pls_cv", **arguments, labels=labels, leave_one_out=X.size <= LOO_CELLS, units=units)
    if reply.error:
        return unanswered(["cross-validation"], reply)

    def against_r(name: str, key: str, figure: str, inputs: Array, folds: Array, scale: bool) -> list[Quantity]:
        def r_beta(X: Array, y: Array) -> Reply:
            return study.ask_r("pls_beta", X=X, y=y, **arguments, scale=scale, center=True)

        ours = larsref.cv(inputs, y, method, folds=folds, s=range(1, ncomp + 1), scale=scale)
        found = [match(study.data, name, reply.value[key], getattr(ours, figure))]
        return excuse_by_folds(study.data, found, inputs, folds, method, r_beta, scale, ncomp)

    quantities = against_r("cross-validated RMSEP", "rmsep", "rmsep", X, labels, True)
    quantities += against_r("jackknife standard errors", "jackknife_se", "jackknife_se", X / units, labels, False)
    if "loo" in reply.value:
        quantities += against_r("leave-one-out RMSEP", "loo", "rmsep", X, np.arange(1, len(y) + 1), True)
    return quantities
