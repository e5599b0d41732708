"""The Python that repeats a lasso, an elastic net or a ridge regression."""

from larscheck.identify.model import GLMNET
from larscheck.saved.code import call, indented, listed, unless
from larscheck.saved.data import Data
from larscheck.saved.penalised import Penalised


def code(plan: Penalised, data: Data) -> list[str]:
    return [*_constants_code(plan), *_solve_code(plan, data)]


def code_with_folds(plan: Penalised, data: Data, folds: str) -> list[str]:
    """As `code`, and then `cv_error` as the mean squared error of the held-out rows."""
    weights = None if data.weights is None else "weights"
    if plan.l1_share == 1 and not plan.scales_by_hand:
        grid = {"s": f"lambdas * {_l1_unit(plan)}", "mode": "'lambda'", "folds": folds}
        cv = call("larsref.cv", "X", "y", **grid, **_options(plan, data))
        return [*code(plan, data), f"cv = {cv}", "cv_error = cv.rmsep**2"]

    # The ridge term and the scaling change from fold to fold in a way that larsref.cv has no option for.
    names = ["X", "y"] + ["weights"] * (data.weights is not None)
    return [
        *_constants_code(plan),
        "",
        f"def solve({', '.join(names)}):",
        *indented([*_solve_code(plan, data), "return beta, intercept"]),
        "",
        f"{', '.join(names)} = {', '.join(f'np.asarray({name})' for name in names)}",
        f"beta, intercept = solve({', '.join(names)})",
        "errors = np.empty((len(y), len(lambdas)))",
        f"for rows in {folds}:",
        f"    b, b0 = solve({', '.join(f'np.delete({name}, rows, 0)' for name in names)})",
        "    errors[rows] = (X[rows] @ b.T + b0 - y[rows, None]) ** 2",
        f"cv_error = {call('np.average', 'errors', axis='0', weights=weights)}",
    ]


def _l1_unit(plan: Penalised) -> str:
    return "n**0.5" if plan.convention.normalize else "n"


def _options(plan: Penalised, data: Data) -> dict[str, str | None]:
    model = plan.convention
    options = {"intercept": unless(True, model.intercept), "weights": None if data.weights is None else "weights"}
    if model.is_ridge:
        return options
    options |= {"normalize": unless(True, model.normalize), "positive": unless(False, model.positive)}
    factors = None if plan.factors is None else "factors" + "**0.5" * plan.factors_reach_ridge
    return options | {"penalty_factor": factors}


def _constants_code(plan: Penalised) -> list[str]:
    lines = [f"lambdas = {plan.sizes_code}  # in the units of {plan.model.library}"]
    lines += [f"l1_share = {plan.l1_share!r}"] * (0 < plan.l1_share < 1)
    if plan.factors is not None:
        lines.append(f"factors = np.array({listed(plan.factors.tolist())})  # rescaled as glmnet does")
    return lines + ([f"x_scale = {plan.x_divisors.code}"] if plan.x_divisors else [])


def _solve_code(plan: Penalised, data: Data) -> list[str]:
    """The conversions of `Penalised.models`, spelt out so that they hold for other data too."""
    model, weights = plan.convention, None if data.weights is None else "weights"

    def mean(values: str) -> str:
        return call("np.average", values, axis="0", weights=weights)

    lines = [f"n = {'np.sum(weights)' if weights else 'len(y)'}"]
    l1, l2 = _l1_unit(plan), "" if model.normalize else " * n"
    if model.library == GLMNET and plan.l1_share < 1:
        spread = f"y - {mean('y')}" if model.intercept else "y"
        lines.append(f"s_y = {mean(f'np.square({spread})')} ** 0.5  # glmnet scales y")
        l2 += " / s_y"
    if plan.scales_by_hand:
        lines.append(f"sd = {mean('np.square(X - ' + mean('X') + ')')} ** 0.5")
        scale = ("sd" if plan.model.normalize else "1") + " * factors**0.5" * plan.factors_reach_ridge
        lines.append(f"x_scale = np.where(np.ptp(np.asarray(X), axis=0) > 0, {scale}, np.inf)")

    is_scaled = plan.scales_by_hand or plan.x_divisors is not None
    X, back = ("X / x_scale", " / x_scale") if is_scaled else ("X", "")
    shared = _options(plan, data)
    if model.is_ridge:
        levels = f"lambdas{l2}" if model.library == GLMNET else "lambdas"
        lines.append(f"beta = {call('larsref.ridge', X, 'y', levels, scale='False', **shared)}.beta{back}")
    else:
        if plan.l1_share == 1:
            lines.append(f"path = {call('larsref.lars', X, 'y', **shared)}")
            lines.append(f"beta = path.coef(lambdas * {l1}, 'lambda'){back}")
        else:
            ridge = f"s * (1 - l1_share){l2}"
            lines.append(f"paths = ({call('larsref.lars', X, 'y', l2=ridge, **shared)} for s in lambdas)")
            at = f"path.coef(s * l1_share * {l1}, 'lambda')"
            lines.append(f"beta = np.array([{at} for path, s in zip(paths, lambdas)]){back}")
    return [*lines, f"intercept = {mean('y')} - beta @ {mean('X')}" if model.intercept else "intercept = 0"]
