"""What must be said beside a verdict on separate models."""

import math
from collections.abc import Sequence

import numpy as np

from larscheck.definitions.evidence import Array
from larscheck.identify.calls import GLMNET_EXACT, SKLEARN_EXACT
from larscheck.identify.claims import TO_THEIR_UNITS
from larscheck.identify.describe import method_name, place
from larscheck.identify.model import AS_TYPED, GLMNET, SKLEARN, Model
from larscheck.identify.offer import Claim, Offer
from larscheck.verdicts.printing import LEAST_DIGITS
from larscheck.verdicts.verdict import Verdict

EMPTY, LEAST_SQUARES = "the empty model", "least squares"
GRID = "The rows were judged as a grid of separate models. They are not the knots of a path."
MODE_NAMES = {"s": "glmnet's s", "lambda": "λ", "alpha": "scikit-learn's alpha"}


def not_the_whole_sequence(offer: Offer, convention: Model) -> str:
    whole = "each number of components in turn" if convention.has_components else "the whole path"
    cut = "" if convention.has_components else f", or {offer.spell({'complete': False})} if it was cut short"
    return (
        f"Each row is one of the true models, but together they are not {whole}. "
        f"Pass {offer.spell({'grid': True})} if they are meant as separate models{cut}."
    )


def shows_nothing(end: str, offer: Offer, model: Model) -> str:
    lead = f"Undecided. It is {end}, which every method has, so it shows nothing about {method_name(model)}."
    if end == EMPTY or len(offer.answer.beta) > 1:
        return lead
    if model.has_components:
        return f"{lead} If that is meant, pass {offer.spell({'ncomp': model.ncomp})}."
    return lead + f" If that is meant, pass {offer.spell({'lambdas': [0]})}." * model.has_penalty


def place_was_found(offer: Offer, convention: Model) -> str:
    what = "λ" if convention.has_penalty else "The number of components" if convention.has_components else "The step"
    note = f"{what} was found from the numbers, so it was not checked."
    if not convention.has_components and np.count_nonzero(offer.answer.beta, axis=1).max() == 1:
        return f"{note} With only one variable in the model, neither was the size of its coefficient."
    return note


def labels_not_checked(claim: Claim, convention: Model) -> str:
    mode = MODE_NAMES.get(claim.mode, claim.mode)
    return f"Its labels give {mode}, which {method_name(convention)} does not have, so they were not checked."


def contradiction(claim: Claim, models: Sequence[Model], offer: Offer) -> str:
    """Of several rows, it names the one whose claim is furthest off."""
    found = _in_mode(claim.mode, models, offer)
    k = int(np.nan_to_num(abs(found - claim.values) / (found + claim.values)).argmax())
    source = f"{offer.spell({claim.option: ...})} gives" if claim.option else "Its label gives"
    mode, row = MODE_NAMES.get(claim.mode, claim.mode), f" for model {k + 1}" * (len(models) > 1)
    truly = place(models[k]) if np.isnan(found[k]) else f"{mode} = {models[k].number(found[k])}"
    said = f"{source} {mode} = {claim.values[k]:.7g}{row}, but the numbers are those at {truly}."
    if claim.mode == "lambda" and models[0].has_penalty:
        theirs = {GLMNET: _in_mode("s", models, offer), SKLEARN: _in_mode("alpha", models, offer)}
        if owners := [owner for owner, values in theirs.items() if np.allclose(values, claim.values, AS_TYPED, 0)]:
            return f"{said} The given λ is in the units of {' and '.join(owners)}, but larsref's are needed here."
    if claim.mode == "s":
        return f"{said} For an s beyond the λ of its fit, glmnet gives the nearest model that it has."
    return said


def _in_mode(mode: str, models: Sequence[Model], offer: Offer) -> Array:
    """Where the models are, as a claim of this mode would have it. NaN if a description does not hold that."""
    if mode in TO_THEIR_UNITS:
        return np.array([TO_THEIR_UNITS[mode](model, offer.sample).size for model in models])
    field = "lambda_" if mode == "lambda" else mode
    return np.array([getattr(model, field, None) for model in models], dtype=float)


def stopped_early(verdict: Verdict, offer: Offer) -> str:
    digits = math.floor(verdict.digits or 0)
    settings = f"{GLMNET_EXACT} in glmnet" + f", or {SKLEARN_EXACT} in scikit-learn" * (offer.library != GLMNET)
    if offer.claim and offer.claim.mode == "s":
        settings += ", and with lambda= set to s, since coef(fit, s=) only interpolates between the λ of the fit"
    note = (
        "Coordinate descent at its default tolerance stops about this far from the solution, but a small fault would "
        f"look the same. To decide, fit again with {settings}."
    )
    return note + f" To accept it as it is, pass {offer.spell({'digits': digits})}." * (digits >= LEAST_DIGITS)
