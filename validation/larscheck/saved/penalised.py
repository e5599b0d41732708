"""The lasso, the elastic net or ridge, at the penalties that glmnet or scikit-learn was given."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

import larsref
from larscheck.definitions.evidence import Array
from larscheck.identify.model import GLMNET, Model
from larscheck.identify.units import Penalty, Sample, from_glmnet, from_sklearn
from larscheck.saved.data import Data
from larscheck.saved.plan import Plan, Rows
from larscheck.verdicts.verdict import WRONG, Verdict
from larscheck.verdicts.verify import verify

SPARE_STEPS = 10


@dataclass(frozen=True, kw_only=True, eq=False)
class Penalised(Plan):
    sizes: Array  # glmnet's lambda, or scikit-learn's alpha
    sizes_code: str
    l1_share: float  # glmnet's alpha, or scikit-learn's l1_ratio
    factors: Array | None = None  # glmnet's penalty factors, once it has divided them by their mean

    def models(self, data: Data, convention: Model) -> list[Model]:
        """Each penalty in larsref's units."""
        convert = from_glmnet if convention.library == GLMNET else from_sklearn
        sample = Sample.of(data.y, data.weights)
        return [convert(convention, Penalty(size, self.l1_share), sample) for size in self.sizes.tolist()]

    def solve(self, data: Data) -> Rows:
        scale, models = self._scale(data), self.models(data, self.convention)
        X, y = data.X.to_numpy() / scale, data.y.to_numpy()
        levels = np.array([model.lambda_ for model in models])
        if self.model.is_ridge:
            beta = larsref.ridge(X, y, levels, scale=False, intercept=self.model.intercept, weights=data.weights).beta
        elif self.l1_share == 1:
            beta = larsref.lars(X, y, **self._options(data)).coef(levels, "lambda")
        else:
            beta = _elastic_nets(X, y, models, self._options(data))
        beta = beta / scale
        return Rows(beta, (data.mean(y) - beta @ data.mean(data.X)) * self.model.intercept)

    def held_out_predictions(self, data: Data, folds: list[Array]) -> Array:
        """Each fold converts the penalties anew, since the units depend on the rows."""
        predicted = np.empty((len(data.y), len(self.sizes)))
        for rows in folds:
            rest = np.setdiff1d(np.arange(len(data.y)), rows)
            predicted[rows] = self.solve(data.rows(rest)).predict(data.X.to_numpy()[rows])
        return predicted

    def judge(self, data: Data, rows: Rows, ours: Rows, **terms: Any) -> Verdict:
        scale, models = self._scale(data), self.models(data, self.convention)
        X, beta = data.X / scale, rows.beta * np.where(scale < np.inf, scale, 1)
        verdicts = []
        for chosen in self._judged_together(data, rows, ours):
            at: dict[str, Any] = {"lambdas": [models[k].lambda_ for k in chosen], "l2": models[chosen[0]].l2}
            options = self._options(data) | at | terms
            verdicts.append(
                verify(X, data.y, beta[chosen], self.model.method, intercepts=rows.intercept[chosen], **options)
            )
        return max(verdicts, key=lambda v: (v.outcome == WRONG, not (v.ok or v.excused), not v.ok, v.error or 0))

    def _judged_together(self, data: Data, rows: Rows, ours: Rows) -> list[list[int]]:
        """The elastic net needs a true path for each λ. It is judged at its last, and where the sides differ most."""
        if self.l1_share in (0, 1):
            return [list(range(len(self.sizes)))]
        in_beta = np.linalg.norm((rows.beta - ours.beta) * data.column_sd(), axis=1)
        in_fit = np.linalg.norm(rows.predict(data.arrays[0]) - ours.predict(data.arrays[0]), axis=0)
        worst = {int(each.argmax()) for each in (in_beta, in_fit) if each.any()}
        return [[k] for k in sorted(worst | {len(self.sizes) - 1})]

    @property
    def factors_reach_ridge(self) -> bool:
        """glmnet's factors apply to its ridge term and larsref's do not. Rescaling the columns makes up for that."""
        return self.factors is not None and self.l1_share < 1

    @property
    def scales_by_hand(self) -> bool:
        """Whether glmnet's scaling is one that larsref has no option for."""
        is_other_scaling = self.model.normalize and (self.model.is_ridge or not self.model.intercept)
        return is_other_scaling or self.factors_reach_ridge

    @property
    def convention(self) -> Model:
        return replace(self.model, normalize=False, scale_by_sd=False) if self.scales_by_hand else self.model

    def _scale(self, data: Data) -> Array:
        """A divisor of ∞ leaves a column out."""
        if not self.scales_by_hand:
            return self.x_divisors.values if self.x_divisors else np.ones(data.X.shape[1])
        sd = data.column_sd()
        scale: Array = np.where(sd > 0, sd if self.model.normalize else 1, np.inf)
        if self.factors is not None and self.factors_reach_ridge:
            scale *= self.factors**0.5
        return scale

    def _options(self, data: Data) -> dict[str, Any]:
        model = self.convention
        options = {"normalize": model.normalize, "intercept": model.intercept, "weights": data.weights}
        if model.is_ridge:
            return options
        factors = self.factors**0.5 if self.factors is not None and self.factors_reach_ridge else self.factors
        return options | {"positive": model.positive, "penalty_factor": factors}


def _elastic_nets(X: Array, y: Array, models: list[Model], options: dict[str, Any]) -> Array:
    """The ridge term changes with λ, so each model is on a path of its own.

    In the end every variable enters. So a path is followed only a little further than the one before needed.
    """
    rows, steps = [], SPARE_STEPS
    for model in models:
        assert model.lambda_ is not None
        path = larsref.lars(X, y, l2=model.l2, max_steps=steps, **options)
        while path.stop == larsref.Stop.MAX_STEPS and path.lambda_[-1] > model.lambda_:
            steps *= 2
            path = larsref.lars(X, y, l2=model.l2, max_steps=steps, **options)
        rows.append(path.coef(model.lambda_, "lambda"))
        steps = int(path.step_at(model.lambda_, "lambda")) + SPARE_STEPS
    return np.array(rows)
