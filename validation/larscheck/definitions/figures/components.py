"""The quantities of a ComponentFit.

With W the weights, R the projection, Z the scores, P the loadings and q the y-loadings, on the standardised X:
Z = XR, p_m = Xᵀz_m/‖z_m‖², q_m = ⟨y, z_m⟩/‖z_m‖², r_m = w_m − Σ_(l<m) ⟨p_l, w_m⟩ r_l, and β_m = Σ_(l≤m) q_l r_l.
Only the weights depend on the method.
"""

from collections.abc import Callable
from dataclasses import astuple
from typing import Any

import numpy as np

from larscheck.definitions.evidence import Array, Evidence
from larscheck.definitions.figures.figure import Figure, Figures, Rounded, table_figure
from larscheck.definitions.figures.fits import as_stored, copy_figures, data_figures, row_figures
from larscheck.definitions.figures.given import Given
from larsref import ComponentFit, Stop


def component_figures(given: Given, fit: ComponentFit, ncomp: int, new_rows: Array) -> Figures:
    """Everything but β, for a fit that was asked for `ncomp` components."""
    e, m = given.evidence(fit), fit.weights.shape[1]
    counts = [ncomp, 0, ncomp // 2]
    every_count = given.predictions(new_rows, as_stored(fit.beta))
    explained = np.cumsum([0.0, *fit.explained_variance, *[0] * (ncomp - m)])
    columns = {"x_variance": explained, "rss": fit.rss, "r2": fit.r2}
    return {
        **data_figures(given, fit, column_length=max(len(given.y) - 1, 1) ** 0.5),
        "ncomp": Figure([fit.ncomp, len(fit.beta) - 1], [ncomp, ncomp]),
        "components": Figure(fit.components, min(m, given.full_model.most_rank)),
        **vector_figures(given, e, fit),
        **_as_in_the_source(e, fit),
        "coef(ncomp)": Figure([fit.coef(), *fit.coef(counts)], fit.beta[[-1, *counts]], 0),
        "predict(X)": Figure(fit.predict(new_rows), *(part[:, -1] for part in every_count)),
        "predict(X, ncomp)": Figure(fit.predict(new_rows, range(ncomp + 1)), *every_count),
        "transform(X)": Figure(fit.transform(new_rows), *new_scores(given, fit, new_rows)),
        "summary()": table_figure(fit.summary(), "ncomp", range(ncomp + 1), columns),
        **copy_figures(fit, "ncomp"),
    }


def vector_figures(given: Given, e: Evidence, fit: Any) -> Figures:
    """The quantities that R's pls has too."""
    W, R, Z, P, q = fit.weights, fit.projection, fit.scores, fit.loadings, fit.y_loadings
    z_lengths, x_length = _lengths(Z), np.linalg.norm(e.lengths)
    z_unit = e.eps * x_length * _lengths(R)
    # Each score inherits the rounding of those before it, which were taken out of X.
    doubt = np.maximum.accumulate(z_unit / z_lengths)
    earlier = np.triu(P.T @ W, 1)
    r_unit = doubt * np.cumsum(_lengths(R) * _lengths(P))
    beta = np.vstack([e.beta[0], np.cumsum(R * q, axis=1).T])[np.minimum(np.arange(len(e.beta)), len(q))]
    explained = (z_lengths * _lengths(P) / (np.linalg.norm(e.X) or 1)) ** 2
    cosines = (Z / z_lengths).T @ (Z / z_lengths)
    return {
        **row_figures(given, e, fit),
        "weights": Figure(W, *WEIGHTS[fit.method](e, W)),
        "weights, their lengths": Figure(_lengths(W), np.ones(len(q)), e.eps),
        "projection": Figure(R, W - R @ earlier, r_unit),
        "scores": Figure(Z, e.X @ R, z_unit),
        "scores, orthogonal": Figure(cosines, np.eye(len(q)), doubt + doubt[:, None]),
        "loadings": Figure(P, e.X.T @ Z / z_lengths**2, doubt * x_length / z_lengths),
        "y_loadings": Figure(q, e.y @ Z / z_lengths**2, doubt * e.y_length / z_lengths),
        "y_loadings and projection, which give β": Figure(beta, e.beta, e.eps * _lengths(R) @ abs(q)),
        "explained_variance": Figure(fit.explained_variance, explained, doubt * explained),
    }


def new_scores(given: Given, fit: Any, rows: Array) -> Rounded:
    """The scores of new rows are their standardised values times R."""
    R = fit.projection / fit.x_scale[:, None]
    return Rounded((rows - given.x_mean.value) @ R, (given.eps * abs(rows) + given.x_mean.unit) @ abs(R))


def allowed_stops(given: Given, fit: ComponentFit) -> tuple[Stop, ...]:
    """The reasons that fit the counts. Whether the rows have truly reached least squares is for the verdict."""
    if fit.components < fit.ncomp:
        return EXHAUSTED[fit.method], Stop.ROUNDING
    return (Stop.LEAST_SQUARES if fit.ncomp >= given.greatest_rank else Stop.NCOMP,)


def pls_weights(e: Evidence, W: Array) -> Rounded:
    """w_m is along Xᵀ(y − ŷ) of the fit before it."""
    c, c_unit = e.c[: W.shape[1]].T, e.c_unit[: W.shape[1]].T
    with np.errstate(divide="ignore"):
        return Rounded(c / _lengths(c), _lengths(c_unit) / _lengths(c))


def pcr_weights(e: Evidence, W: Array) -> Rounded:
    """w_m is the right singular vector of the m-th greatest singular value: XᵀX w_m = d_m² w_m."""
    d = np.linalg.svd(e.X, compute_uv=False)[: W.shape[1]]
    with np.errstate(divide="ignore"):
        return Rounded(e.X.T @ (e.X @ W) / d**2, e.eps * (np.linalg.norm(e.lengths) / d) ** 2)


WEIGHTS: dict[str, Callable[[Evidence, Array], Rounded]] = {"pls": pls_weights, "pcr": pcr_weights}
EXHAUSTED = {"pls": Stop.KRYLOV, "pcr": Stop.RANK}


def _as_in_the_source(e: Evidence, fit: ComponentFit) -> Figures:
    """The source leaves φ_m = Xᵀ(y − ŷ) at its own length, which scales z_m and θ_m. In PCR, v_m has length 1."""
    m, sizes = fit.weights.shape[1], _lengths(fit.phi)
    phi = Figure(fit.phi, fit.weights, e.eps)
    if fit.method == "pls":
        phi = Figure(fit.phi, e.c[:m].T, _lengths(e.c_unit[:m].T))
    z, theta = fit.scores * sizes, fit.y_loadings / sizes
    steps = np.hstack([fit.phi.T, fit.z.T, fit.theta[:, None], e.beta[1 : m + 1]])
    traced = np.reshape([np.hstack(astuple(step)) for step in fit.trace], (-1, steps.shape[1]))
    return {
        "phi": phi,
        "z": Figure(fit.z, z, e.eps * abs(z)),
        "theta": Figure(fit.theta, theta, e.eps * abs(theta)),
        "trace": Figure(traced, steps, e.eps * abs(steps)),
    }


def _lengths(columns: Array) -> Array:
    lengths: Array = np.hypot.reduce(columns, axis=0, initial=0)  # hypot cannot overflow
    return lengths
