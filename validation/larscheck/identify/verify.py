"""larscheck.verify: from what a caller holds to a finding."""

from typing import Any

from larscheck.identify.finding import Finding
from larscheck.identify.intake import take_in
from larscheck.verdicts.arguments import check_terms


def verify(
    X: Any,
    y: Any,
    beta: Any,
    method: str | None = None,
    *,
    normalize: bool | None = None,
    intercept: bool | None = None,
    positive: bool | None = None,
    t: float | None = None,
    lambdas: Any = None,
    ncomp: int | None = None,
    weights: Any = None,
    l2: float | None = None,
    penalty_factor: Any = None,
    complete: bool | None = None,
    grid: bool | None = None,
    per_scaled_column: str | None = None,
    scale_by_sd: bool = False,
    l2_per_lambda: float = 0.0,
    intercepts: Any = None,
    dtype: str = "float64",
    tolerance: float | None = None,
    digits: float | None = None,
) -> Finding:
    """Judge a result as right, right to d digits, wrong or undecided, by its distance from the true answer.

    Print the result to read which models the rows are, and any other convention under which they are right.

    Args:
        X, y: the data, used as given unless `normalize` or `intercept` says otherwise. For "pls", "simpls" and
            "pcr", y may have several columns.
        beta: one model, a grid of models, or a row for each knot or number of components. The variables may be in
            the rows instead. In a path, a first row of zeros is optional, and so are extra knots along a segment,
            except in stepwise regression and the hybrids. Several responses are a last axis. It may also be a result
            of larsref, which brings its own method, options and intercepts.
        method: the name of a method; by default "lasso", or "pls" if the labels of beta count components.
        normalize: the fit scaled the columns to a common length, and β is in the original units. That length is 1,
            but for ridge the variance is.
        intercept: the fit centred X and y.
        positive: the lasso was constrained to β ≥ 0.
        t: the path was to stop where ‖β‖₁ reaches t.
        lambdas: the rows are not knots, but solutions at these λ. Without them, λ is found from the numbers.
        ncomp: the number of components in the last row, if you know it.
        weights: one for each row of X. They weight the squares, the means and the lengths, and are not rescaled.
        l2: the lasso had the further penalty ½ l2‖β‖² of the elastic net. It is 0, or from 1e-100 to 1e100.
        penalty_factor: the lasso's penalty was λ Σ f_j|β_j|. A factor may be 0 or ∞, and may be given by name.
        complete: pass False for a path that was cut short, and need not end at least squares.
        grid: True if the rows are separate models, and False if they must be a whole path.
        per_scaled_column: β is that of columns scaled by "sample-sd" as in R, by "sd" with divisor n, or by "length".
        scale_by_sd: the columns were not centred, but were scaled by their standard deviation, as by glmnet and pls.
        l2_per_lambda: each row is an elastic net whose l2 is this multiple of its λ.
        intercepts: one for each row, to be checked too. A DataFrame may have them as a column "(Intercept)".
        dtype: "float32" if the fit was computed in it.
        tolerance: that of an iterative solver, up to 0.01. It bounds the error in each correlation, relative to
            ‖x_j‖‖y‖, or the duality gap, relative to ‖y‖². Like `dtype`, it can explain an error but not make it pass.
        digits: how many digits must be right. By default 5, or as many as the values print if that is fewer.

    Raises:
        ValueError: for bad data or options, or a β that has the wrong shape or is not finite.
    """
    options: dict[str, Any] = {"method": method, "normalize": normalize, "intercept": intercept, "positive": positive}
    options |= {"t": t, "lambdas": lambdas, "ncomp": ncomp, "complete": complete, "grid": grid}
    options |= {"weights": weights, "l2": l2, "penalty_factor": penalty_factor, "l2_per_lambda": l2_per_lambda}
    options |= {"per_scaled_column": per_scaled_column, "scale_by_sd": scale_by_sd}
    return Finding.of(*take_in(X, y, beta, options, check_terms(dtype, tolerance, digits), intercepts))
