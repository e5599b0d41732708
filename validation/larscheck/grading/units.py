"""Convert t, λ and l2 to the units in which an implementation says that it takes them."""

import numpy as np

from larscheck.cases.question import Question
from larscheck.definitions.registry import DEFINITIONS
from larscheck.identify.units import Factors, Sample, units
from larscheck.implementations.interface import Declaration, Request


class Units(Factors):
    def convert(self, request: Request) -> Request:
        given = {name: value for name in self._fields if (value := getattr(request, name)) is not None}
        converted = {name: np.multiply(value, getattr(self, name)).tolist() for name, value in given.items()}
        return request.model_copy(update=converted)


def units_of(declared: Declaration, question: Question) -> Units:
    is_ridge = DEFINITIONS[question.method].needs_lambdas
    return Units(*units(sample_of(question), is_ridge, declared.scaling, declared.mean_loss))


def sample_of(question: Question) -> Sample:
    weights = np.array([w for w in question.weights or [1.0] * len(question.X) if w > 0])
    return Sample(len(weights), float(weights.sum()))
