"""Why two tables of coefficients for one data set differ."""

from dataclasses import replace

from larscheck.identify.difference import explain_difference
from larscheck.identify.finding import Finding
from larscheck.identify.model import Model


def compare(first: Finding, second: Finding, names: tuple[str, str]) -> list[str]:
    """Lines of plain words. Grids and paths are compared by their conventions alone."""
    for name, finding in zip(names, (first, second), strict=True):
        if finding.recognised and finding.recognised.end:
            return [f"{name} is {finding.recognised.end}, which every method has, so it has no convention to compare."]
    models = [_description(finding) for finding in (first, second)]
    if models[0] is None or models[1] is None:
        unknown = " and ".join(name for name, model in zip(names, models, strict=True) if model is None)
        return [f"No convention explains the difference between {names[0]} and {names[1]}: none fits {unknown}."]
    has_calls = first.offer.penalty_factor is None  # a description does not hold the factors
    return explain_difference(models[0], models[1], first.offer.sample, names, has_calls)


def _description(finding: Finding) -> Model | None:
    if len(finding.models) == 1:
        return finding.models[0]
    return finding.convention and replace(finding.convention, library=finding.offer.library)
