"""The quantities of a RidgeFit."""

from types import SimpleNamespace
from typing import Any

import numpy as np

from larscheck.definitions.evidence import THRESHOLD, Array, Evidence
from larscheck.definitions.figures.figure import Figure, Figures, Rounded, table_figure
from larscheck.definitions.figures.fits import as_stored, copy_figures, data_figures, row_figures
from larscheck.definitions.figures.given import Given
from larsref import RidgeFit

DEFAULT_LAMBDAS = 50


def ridge_figures(given: Given, fit: RidgeFit, lambdas: Array, new_rows: Array) -> Figures:
    """Everything but β, for a fit that was asked for these λ."""
    e, m = given.evidence(fit), fit.factors.shape[1]
    factors = shrinkage(e, slice(None), lambdas)
    between = 1.5 * np.where(lambdas < np.inf, lambdas, 1)  # it was not fitted at these
    coef = fit.coef(between, "lambda")
    at = given.evidence(SimpleNamespace(beta=coef, x_scale=fit.x_scale))
    pull = between[:, None] * at.beta
    # β is made of singular vectors, so each coefficient is rounded in proportion to the length of them all.
    beta_unit = e.eps * np.linalg.norm(at.beta, axis=1, keepdims=True)
    pull_unit = at.c_unit + beta_unit * (between[:, None] + np.linalg.norm(e.lengths) * e.lengths)
    return {
        **data_figures(given, fit, by_variance=True),
        "lambda_": Figure(fit.lambda_, lambdas),
        "factors": Figure(fit.factors, factors.value[:, :m], factors.unit[:, :m]),
        "df": df_figure(given, e, fit.df, lambdas),
        **row_figures(given, e, fit),
        "coef()": Figure(fit.coef(), fit.beta, 0),
        "coef(s, 'lambda'), by Xᵀ(y − Xβ) = λβ": Figure(at.c, pull, pull_unit),
        "predict(X)": Figure(fit.predict(new_rows), *given.predictions(new_rows, as_stored(fit.beta))),
        "predict(X, s, 'lambda')": Figure(
            fit.predict(new_rows, between), *given.predictions(new_rows, as_stored(coef))
        ),
        **(_at_df(given, fit, Rounded(factors.value[:, :m], factors.unit[:, :m]), new_rows) if m else {}),
        "summary()": table_figure(fit.summary(), "lambda", lambdas, {"df": fit.df, "rss": fit.rss, "r2": fit.r2}),
        **copy_figures(given, fit, "lambda", lambdas),
    }


def shrinkage(e: Evidence, columns: Any, lambdas: Array) -> Rounded:
    """d_m²/(d_m² + λ) for the singular values of these columns, with a row for each λ."""
    d, d_unit = np.linalg.svd(e.X[:, columns], compute_uv=False), e.eps * np.linalg.norm(e.lengths[columns])
    totals = np.maximum(d**2 + lambdas[:, None], np.finfo(float).tiny)
    factors = d**2 / totals
    unit = e.eps + 2 * (d + d_unit) * d_unit * (1 - factors) / totals
    # If both d_m and √λ are mere rounding, the factor may be anything from 0 to 1.
    return Rounded(factors, np.where(totals <= (THRESHOLD * d_unit) ** 2, 1 / THRESHOLD, unit))


def df_figure(given: Given, e: Evidence, found: Array, lambdas: Array) -> Figure:
    factors = shrinkage(e, slice(None), lambdas)
    return Figure(found, factors.value.sum(axis=1) + given.intercept, factors.unit.sum(axis=1))


def default_lambdas(e: Evidence) -> Rounded:
    """They fall from 100 d₁² to a hundredth of the least d_m². This is for X of full rank."""
    d = np.linalg.svd(e.X, compute_uv=False)
    lambdas = np.geomspace(100 * d[0] ** 2, d[-1] ** 2 / 100, DEFAULT_LAMBDAS)
    return Rounded(lambdas, e.eps * d[0] / d[-1] * lambdas)


def _at_df(given: Given, fit: RidgeFit, factors: Rounded, new_rows: Array) -> Figures:
    """The df of each row names that row. It changes by Σ f(1 − f) for a unit of log λ, and β by no more than ‖β‖."""
    slopes = (factors.value * (1 - factors.value)).sum(axis=1)
    if not (inner := slopes > 0).any():  # λ = 0 and λ = ∞ have no logarithm
        return {}
    log_unit = factors.unit.sum(axis=1)[inner] / slopes[inner]
    sizes = np.linalg.norm(fit.beta[inner] * fit.x_scale, axis=1)
    df = factors.value.sum(axis=1)[inner] + given.intercept
    beta = Rounded(fit.beta[inner], np.outer((given.eps + log_unit) * sizes, 1 / fit.x_scale))
    return {
        "coef(s, 'df')": Figure(fit.coef(df, "df"), *beta),
        "predict(X, s, 'df')": Figure(fit.predict(new_rows, df, "df"), *given.predictions(new_rows, beta)),
    }
