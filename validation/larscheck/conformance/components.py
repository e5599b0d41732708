"""larsref.pls and larsref.pcr against R's pls."""

from typing import Any

import numpy as np

import larsref
from larscheck.conformance.judging import Bench, no_result, side, unanswered
from larscheck.conformance.model import Comparison, Quantity, Side
from larscheck.implementations.r import Reply
from larscheck.properties.components import orthogonal_scores
from larscheck.properties.digits import digits, row_digits
from larscheck.properties.evidence import Array
from larscheck.properties.verify import Verdict, outcomes
from larsref import ComponentFit

FOLDS, CV_COMPONENTS = 5, 10
LOO_CELLS = 30_000  # leave-one-out refits n times


def compare_components(bench: Bench, label: str) -> Comparison:
    """`label` is "pcr", or "pls" and the name of R's algorithm."""
    method, algorithm = [*label.split(), "svdpc"][:2]
    data = bench.data
    ncomp, fit, truth = data.ncomp, bench.fit(method), bench.truth(method)

    def judged(beta: Array, reply: Reply | None = None) -> Side:
        e = data.evidence(beta)
        found = outcomes(e, method)
        if reply is None:
            found.append(
                orthogonal_scores(e, fit.scores, fit.projection * (data.evidence(1 / fit.x_scale).beta)[:, None])
            )
        return side(Verdict.of(found), truth and row_digits(e, data.evidence(truth.beta), True, False), reply)

    ours = judged(fit.beta)
    reply = bench.ask("pls_components", algorithm=algorithm, ncomp=ncomp, scale=not data.hard, new_rows=data.new_rows)
    R = reply.value
    if failed := no_result(reply, R and R["beta"]):
        return bench.conclude(label, ours, failed, [])
    bench.r_betas[label] = beta = np.vstack([fit.beta[0], R["beta"]])
    quantities = [
        bench.match("β for each number of components", beta * fit.x_scale, fit.beta * fit.x_scale),
        bench.match("predictions", R["predictions"], fit.predict(data.new_rows, range(1, ncomp + 1))),
        bench.match("R²", R["r2"], fit.r2, scale=1),
        *_vectors(bench, fit, R),
        *([] if data.hard else _cross_validation(bench, method, algorithm)),
    ]
    return bench.conclude(label, ours, judged(beta, reply), quantities)


def _vectors(bench: Bench, fit: ComponentFit, R: Any) -> list[Quantity]:
    """Each component up to sign, and weighted by how well the data fix it."""
    if not (m := fit.components):
        return []
    weight = _determinacy(fit)
    signs = np.sign((R["weights"][:, :m] * fit.weights).sum(axis=0))
    new_scores = fit.transform(bench.data.new_rows)
    pairs = {"scores": fit.scores, "loadings": fit.loadings, "weights": fit.weights, "new_scores": new_scores}
    quantities = []
    for name, ours in pairs.items():
        sizes = abs(fit.scores if name == "new_scores" else ours).max(axis=0)
        found = digits(R[name][:, :m] * signs * weight / sizes, ours * weight / sizes, scale=1)
        quantities.append(bench.compared(f"{name.replace('new_scores', 'scores of new rows')}, up to sign", found))
    explained = R["explained_variance"][:m] * weight, fit.explained_variance * weight
    return [*quantities, bench.match("explained variance", *explained, scale=1)]


def _determinacy(fit: ComponentFit) -> Array:
    """From 1 down to 0. A PLS direction fades into rounding with ‖φ_m‖, and a principal one with its gap."""
    if fit.method == "pls":
        sizes = abs(fit.phi).max(axis=0)
        return np.minimum.accumulate(sizes / sizes[0])  # type: ignore[no-any-return]
    d = fit.explained_variance**0.5
    gaps = -np.diff(d, prepend=2 * d[0], append=0) / d[0]
    return np.minimum(gaps[:-1], gaps[1:])  # type: ignore[no-any-return]


def _cross_validation(bench: Bench, method: str, algorithm: str) -> list[Quantity]:
    X, y = bench.data.X, bench.data.y
    labels = np.arange(len(y)) % FOLDS + 1.0
    ncomp = max(1, min(CV_COMPONENTS, X.shape[1], len(y) * (FOLDS - 1) // FOLDS - 2))
    reply = bench.ask("pls_cv", algorithm=algorithm, ncomp=ncomp, labels=labels, leave_one_out=X.size <= LOO_CELLS)
    if reply.error:
        return unanswered(["cross-validation"], reply)

    def ours(folds: Any, scale: bool = True) -> larsref.CrossValidation:
        return larsref.cv(X, y, method, folds=folds, s=range(1, ncomp + 1), scale=scale)

    def r_beta(rows: Array) -> Reply:
        return bench.ask("pls_beta", X=X[rows], y=y[rows], algorithm=algorithm, ncomp=ncomp, scale=True, center=True)

    R, spread = reply.value, X.std(axis=0)
    quantities = [
        bench.match("cross-validated RMSEP", R["rmsep"], ours(labels).rmsep),
        bench.match("jackknife standard errors", R["jackknife_se"] * spread, ours(labels, False).jackknife_se * spread),
    ]
    quantities = bench.excuse_by_folds(quantities, labels, method, r_beta, ncomp=ncomp)
    if "loo" in R:
        loo = [bench.match("leave-one-out RMSEP", R["loo"], ours("loo").rmsep)]
        quantities += bench.excuse_by_folds(loo, np.arange(1, len(y) + 1), method, r_beta, ncomp=ncomp)
    return quantities
