"""A model in words."""

from larscheck.identify.model import Model
from larscheck.identify.units import Sample, to_glmnet, to_sklearn

METHOD_NAMES = {
    "lar": "LAR",
    "forward.stagewise": "forward stagewise",
    "stepwise": "stepwise regression",
    "pls": "PLS",
    "pcr": "PCR",
    "simpls": "SIMPLS",
    "ridge": "ridge regression",
}
SCALED_COLUMNS = {
    "sample-sd": "its standard deviation, as with R's scale=TRUE",
    "sd": "its standard deviation with divisor n, as by scikit-learn's StandardScaler",
    "length": "its length",
}


def method_name(model: Model) -> str:
    if model.method == "lasso":
        kind = "elastic net" if model.l2 or model.l2_per_lambda else "lasso"
        return f"the {'non-negative ' * model.positive}{kind}"
    return METHOD_NAMES.get(model.method, model.method)


def place(model: Model) -> str:
    """Where it is on its path, or "" if it is no single model."""
    if model.ncomp is not None:
        return f"{model.ncomp} component{'s' * (model.ncomp != 1)}"
    if model.has_penalty and model.lambda_ is not None:
        return f"λ = {model.number(model.lambda_)}"
    return "" if model.step is None else f"step {model.number(model.step)}"


def describe(model: Model, where: str | None = None) -> str:
    """Such as "PLS at 2 components, without scaling". `where` stands in for its own place."""
    name, where = method_name(model), where or place(model)
    if model.l2 or model.l2_per_lambda:
        name += f" with l2 = {model.number(model.l2 or model.l2_per_lambda)}{'' if model.l2 else '·λ'}"
    text = f"{name}{f' at {where}' * bool(where)}, {_preparation(model)}"
    if model.per_scaled_column:
        return f"{text}, and with β per column divided by {SCALED_COLUMNS[model.per_scaled_column]}"
    return text


def _preparation(model: Model) -> str:
    if model.scale_by_sd:
        return "without centring, but scaled by the standard deviations"
    if model.intercept:
        return "with scaling" if model.normalize else "without scaling"
    return "with scaling but without centring" if model.normalize else "without centring or scaling"


def penalty_in_each_library(model: Model, sample: Sample) -> dict[str, str]:
    """The penalty of a lasso or a ridge regression, under the name that each library has for it."""
    assert model.lambda_ is not None
    glmnet, sklearn = to_glmnet(model, sample), to_sklearn(model, sample)
    ours = "larsref's λ" if model.is_ridge or model.l2 else "λ of larsref and R's lars"
    values = {ours: model.lambda_, "glmnet's lambda": glmnet.size}
    values |= {"glmnet's alpha": glmnet.l1_share} if model.l2 else {}
    values |= {"scikit-learn's alpha": sklearn.size}
    values |= {"scikit-learn's l1_ratio": sklearn.l1_share} if model.l2 else {}
    return {name: model.number(value) for name, value in values.items()}
