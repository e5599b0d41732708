"""The call that gives a model in each library. The data is called X and y, and any row weights w."""

from larscheck.definitions.registry import DEFINITIONS
from larscheck.identify.model import GLMNET, LARS, LARSREF, PLS, SKLEARN, Model
from larscheck.identify.units import Sample, to_glmnet, to_sklearn

# At their defaults, both libraries stop when a few digits are right.
GLMNET_EXACT = "control = list(thresh = 1e-20, maxit = 1e7)"
SKLEARN_EXACT = "tol=1e-12, max_iter=10**6"


def calls(model: Model, sample: Sample) -> dict[str, str]:
    """An expression for the coefficients in the original units, for each library that has this model."""
    writers = {GLMNET: _in_glmnet, LARS: _in_lars, PLS: _in_pls, SKLEARN: _in_sklearn, LARSREF: _in_larsref}
    return {library: call for library, write in writers.items() if (call := write(model, sample))}


def _call(function: str, *arguments: object) -> str:
    """Arguments that are not text are left out, so that one can be written as `is_needed and "text"`."""
    return f"{function}({', '.join(argument for argument in arguments if isinstance(argument, str))})"


def _scales_about_zero(model: Model) -> bool:
    """As larsref and lars do without an intercept. The other libraries scale by the standard deviation even then."""
    return model.normalize and not model.intercept and not model.scale_by_sd


def _in_glmnet(model: Model, sample: Sample) -> str | None:
    if not model.has_penalty or model.lambda_ is None or _scales_about_zero(model):
        return None
    penalty = to_glmnet(model, sample)
    fit = _call(
        "glmnet",
        "X, y",
        sample.is_weighted and "weights = w",
        f"lambda = {model.number(penalty.size)}",
        penalty.l1_share < 1 and f"alpha = {model.number(penalty.l1_share)}",
        not model.normalize and "standardize = FALSE",
        not model.intercept and "intercept = FALSE",
        model.positive and "lower.limits = 0",
        GLMNET_EXACT,
    )
    return f"coef({fit})"


def _in_lars(model: Model, sample: Sample) -> str | None:
    is_variant = model.positive or model.l2 or model.scale_by_sd or sample.is_weighted
    if DEFINITIONS[model.method].r_package != "lars" or is_variant:
        return None
    fit = _call(
        "lars",
        "X, y",
        model.method != "lasso" and f'type = "{model.method}"',
        not model.normalize and "normalize = FALSE",
        not model.intercept and "intercept = FALSE",
    )
    if model.has_penalty and model.lambda_ is not None:
        return f'coef({fit}, s = {model.number(model.lambda_)}, mode = "lambda")'
    return _call("coef", fit, model.step is not None and f"s = {model.number(model.step + 1)}")  # R counts from 1


def _in_pls(model: Model, sample: Sample) -> str | None:
    if model.ncomp is None or sample.is_weighted or _scales_about_zero(model):
        return None
    fit = _call(
        "pcr" if model.method == "pcr" else "plsr",
        f"y ~ X, ncomp = {model.ncomp}",
        model.method == "simpls" and 'method = "simpls"',
        model.normalize and "scale = TRUE",
        not model.intercept and "center = FALSE",
    )
    return f"coef({fit}){' / apply(X, 2, sd)' * model.normalize}"


def _in_sklearn(model: Model, sample: Sample) -> str | None:
    if not model.has_penalty or model.lambda_ is None or _scales_about_zero(model):
        return None
    penalty = to_sklearn(model, sample)
    estimator = _call(
        "Ridge" if model.is_ridge else "ElasticNet" if model.l2 else "Lasso",
        f"alpha={model.number(penalty.size)}",
        bool(model.l2) and f"l1_ratio={model.number(penalty.l1_share)}",
        not model.intercept and "fit_intercept=False",
        model.positive and "positive=True",
        not model.is_ridge and SKLEARN_EXACT,
    )
    weights = ", w" * sample.is_weighted
    if not model.normalize:
        return f"{estimator}.fit(X, y{weights}).coef_"
    sd = "StandardScaler().fit(X, sample_weight=w).scale_" if sample.is_weighted else "np.std(X, axis=0)"
    return f"{estimator}.fit(X / {sd}, y{weights}).coef_ / {sd}"


def _in_larsref(model: Model, sample: Sample) -> str | None:
    if model.scale_by_sd:
        return None
    is_path = not (model.has_components or model.is_ridge)
    shared = (
        not model.normalize and f"{'normalize' if is_path else 'scale'}=False",
        not model.intercept and "intercept=False",
        sample.is_weighted and "weights=w",
    )
    if model.has_components:
        ncomp = model.ncomp is not None and str(model.ncomp)
        algorithm = model.method == "simpls" and 'algorithm="simpls"'
        fit = _call("larsref.pcr" if model.method == "pcr" else "larsref.pls", "X, y", ncomp, algorithm, *shared)
        return f"{fit}.beta" if model.ncomp is None else f"{fit}.coef()"
    if model.is_ridge:
        fit = _call("larsref.ridge", "X, y", *shared)
    else:
        variant = (model.positive and "positive=True", bool(model.l2) and f"l2={model.number(model.l2)}")
        fit = _call("larsref.lars", "X, y", model.method != "lasso" and f'"{model.method}"', *variant, *shared)
    if model.has_penalty and model.lambda_ is not None:
        return f'{fit}.coef({model.number(model.lambda_)}, "lambda")'
    return f"{fit}.beta" if model.step is None else f'{fit}.coef({model.number(model.step)}, "step")'
