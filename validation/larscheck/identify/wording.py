"""Which models an offer holds, and what to pass for them, in words."""

from collections.abc import Sequence
from typing import Any, TypeVar

from larscheck.columns import table
from larscheck.definitions.registry import DEFINITIONS
from larscheck.identify.describe import describe, method_name, penalty_in_each_library, place
from larscheck.identify.model import Model
from larscheck.identify.offer import Offer
from larscheck.identify.penalties import evidence_of
from larscheck.identify.separate import Assessment

T = TypeVar("T")
SHOWN_MODELS, SHOWN_VARIABLES, SHOWN_CONVENTIONS = 6, 8, 3


def of_the_models(offer: Offer, found: Assessment) -> list[str]:
    if not (found.is_recognised and found.models) or (found.end and not found.verdict.ok):
        return list(found.notes)
    return [f"It is {'near ' * found.stopped_early}{_described(found)}.", *_details(offer, found)]


def of_another_convention(offer: Offer, asked: Model, found: Assessment, options: dict[str, Any]) -> list[str]:
    lead = "It is right under another convention" if found.verdict.ok else "It fits another convention"
    return [
        f"{lead}: {_described(found)}.",
        f"{_advice(offer, asked, found.convention, options)} The verdict is then: {found.verdict.summary}",
        *_details(offer, found),
    ]


def also(others: Sequence[Model], found: Model | None) -> list[str]:
    if not others or found is None:
        return []
    names = [method_name(each) if _is_prepared_alike(each, found) else describe(each) for each in others]
    more = f"; and {len(names) - SHOWN_CONVENTIONS} more" * (len(names) > SHOWN_CONVENTIONS)
    return [f"The same numbers are also right for: {'; '.join(names[:SHOWN_CONVENTIONS])}{more}."]


def _is_prepared_alike(first: Model, second: Model) -> bool:
    names = ("normalize", "intercept", "scale_by_sd", "per_scaled_column")
    return all(getattr(first, name) == getattr(second, name) for name in names)


def _described(found: Assessment) -> str:
    models = found.models
    if len(models) == 1:
        return describe(models[0])
    if not models:
        return describe(
            found.convention, "each number of components" if found.convention.has_components else "each knot"
        )
    if found.convention.has_penalty:
        return describe(found.convention, f"{len(models)} values of λ")
    shown = [place(model) for model in _some(models)]
    return describe(found.convention, ", ".join(shown) + " and others" * (len(shown) < len(models)))


def _advice(offer: Offer, asked: Model, found: Model, options: dict[str, Any]) -> str:
    """An option whose value is the default is left out, unless Python and the command have different defaults."""
    is_needed = {name: bool(value) or name in ("normalize", "intercept") for name, value in options.items()}
    unwanted = [name for name in options if not is_needed[name]]
    given = {"t": offer.t is not None, "ncomp": offer.ncomp is not None}
    given |= {offer.claim.option: True} if offer.claim and offer.claim.option else {}
    unwanted += [name for name, is_given in given.items() if is_given and name not in DEFINITIONS[found.method].options]
    wanted = {name: value for name, value in options.items() if is_needed[name]}
    steps = [f"pass {offer.spell(wanted)}"] * bool(wanted)
    steps += [f"leave out {offer.spell(dict.fromkeys(unwanted, ...))}"] * bool(unwanted)
    sentence = ", and ".join(steps)
    return f"{sentence[0].upper()}{sentence[1:]}."


def _details(offer: Offer, found: Assessment) -> list[str]:
    lines = []
    if found.end and found.verdict.ok:
        lines.append(f"That is {found.end}, which every method has.")
    if found.models and found.convention.has_penalty and not found.end:
        lines += _penalties(offer, found)
    if found.convention.per_scaled_column and len(offer.answer.beta) == 1 and not offer.answer.responses:
        (beta,), names = offer.in_original_units(found.convention).beta, offer.answer.names
        shown = [f"{name} {value:.7g}" for name, value in zip(names[:SHOWN_VARIABLES], beta, strict=False)]
        lines.append(f"In the original units: {', '.join(shown)}{' …' * (len(names) > SHOWN_VARIABLES)}")
    return lines + list(found.notes)


def _penalties(offer: Offer, found: Assessment) -> list[str]:
    """A row for each library, and a column for each model."""
    models = found.models
    if offer.penalty_factor is not None:  # each library rescales the factors in its own way
        columns = [{"larsref's λ": model.number(model.lambda_ or 0)} for model in _some(models)]
    else:
        columns = [penalty_in_each_library(model, offer.sample) for model in _some(models)]
    rows = [[name, *(column.get(name, "") for column in columns)] for name in columns[0]]
    if not found.convention.is_ridge:
        e = evidence_of(offer.problem(found.convention)).with_rows(offer.answer_to(found.convention).beta)
        norms = _some((abs(e.beta) @ e.penalised).tolist())
        rows.append([f"‖β‖₁{' of the scaled columns' * found.convention.normalize}", *map(models[0].number, norms)])
    if len(columns) < len(models):
        rows = [[*row[:-1], "…", row[-1]] for row in rows]
    lines = [f"  {line}" for line in table(rows)]
    if models[0].normalize and offer.penalty_factor is None:
        lines.append("  scikit-learn does not scale, so its alpha is for X divided by its standard deviations.")
    elif offer.penalty_factor is None:
        lines.append("  These are for normalize = FALSE in lars, and standardize = FALSE in glmnet.")
    return lines


def _some(models: Sequence[T]) -> list[T]:
    """The first few and the last."""
    return list(models) if len(models) <= SHOWN_MODELS else [*models[: SHOWN_MODELS - 2], models[-1]]
