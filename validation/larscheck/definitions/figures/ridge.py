"""The quantities of a RidgeFit, from the normal equations. They are for X of full rank and modest condition."""

import numpy as np

from larscheck.definitions.evidence import Array
from larscheck.definitions.figures.figure import Figure, Figures, table_figure
from larscheck.definitions.figures.fits import as_stored, data_figures, row_figures
from larscheck.definitions.figures.given import Given
from larsref import RidgeFit, Stop

DEFAULT_LAMBDAS = 50


def ridge_figures(given: Given, fit: RidgeFit, new_rows: Array) -> Figures:
    """For a fit with the default λ, which fall from 100 d₁² to a hundredth of the least d_m²."""
    e = given.evidence(fit)
    squares = np.linalg.eigvalsh(e.X.T @ e.X)[::-1]
    relative = e.eps * squares[0] / squares[-1]
    lambdas = np.geomspace(100 * squares[0], squares[-1] / 100, DEFAULT_LAMBDAS)
    beta = np.array([np.linalg.solve(e.X.T @ e.X + level * np.eye(len(squares)), e.y @ e.X) for level in lambdas])
    factors = squares / (squares + lambdas[:, None])
    return {
        "method": Figure(fit.method, "ridge"),
        "stop": Figure(fit.stop, Stop.LAMBDAS),
        **data_figures(given, fit, column_length=(len(given.y) - 1) ** 0.5),
        "lambda_": Figure(fit.lambda_, lambdas, relative * lambdas),
        "beta": Figure(e.beta, beta, relative * abs(beta).max()),
        "factors": Figure(fit.factors, factors, relative),
        "df": Figure(fit.df, factors.sum(axis=1) + given.intercept, relative),
        **row_figures(given, e, fit),
        "predict(X)": Figure(fit.predict(new_rows), *given.predictions(new_rows, as_stored(fit.beta))),
        "summary()": table_figure(fit.summary(), "lambda", fit.lambda_, {"df": fit.df, "rss": fit.rss, "r2": fit.r2}),
    }
