"""The comparisons that a report can make, by label and in the order of its tables."""

from typing import NamedTuple

from larscheck.definitions.definition import Counterpart, Definition
from larscheck.definitions.lar import LAR
from larscheck.definitions.lasso import LASSO
from larscheck.definitions.registry import DEFINITIONS


class Peer(NamedTuple):
    """R's side of one kind of comparison."""

    function: str  # of r_scripts/
    package: str
    described: str  # where {} stands for the counterpart's name in R
    takes_weights: bool  # if not, it is given each row as many times as its weight


PEERS = {
    "path": Peer("lars_path", "lars", "lars", takes_weights=False),
    "stop": Peer("lars_path", "lars", "lars", takes_weights=False),
    "components": Peer("pls_components", "pls", "{} of pls", takes_weights=False),
    "refits": Peer("lm_refits", "lars", "lm on the active sets of lars", takes_weights=False),
    "ridge": Peer("lm_ridge", "R", "lm on augmented data", takes_weights=True),
    "elasticnet": Peer("elasticnet_path", "elasticnet", "elasticnet", takes_weights=False),
    "glmnet": Peer("glmnet_points", "glmnet", "glmnet", takes_weights=True),
}
OPTIONAL_PACKAGES = ("glmnet", "elasticnet")  # a report leaves out what needs one that R lacks


def _with_weights(definition: Definition) -> Counterpart:
    """Every method takes weights, so its first comparison is made again with them."""
    first = definition.counterparts[0]
    return Counterpart(f"weighted {definition.name}", first.compares, first.r_name, variant=True, options=("weights",))


# LAR comes first, since the other paths are changes to it.
_IN_ORDER = [LAR, *(definition for definition in DEFINITIONS.values() if definition is not LAR)]
_PAIRS = [(c, definition) for definition in _IN_ORDER for c in definition.counterparts]
_PAIRS += [(_with_weights(definition), definition) for definition in _IN_ORDER]
# This one is made only with options that the user gives, whichever they are.
LASSO_AT_LAMBDA = Counterpart("lasso at λ", "glmnet")
_EVERY = [*_PAIRS, (LASSO_AT_LAMBDA, LASSO)]

COUNTERPARTS = {c.label: c for c, _ in _EVERY}
DEFINITION_OF = {c.label: definition for c, definition in _EVERY}


def labels_for(*, variants: bool, several_responses: bool = False) -> tuple[str, ...]:
    return tuple(
        c.label
        for c, definition in _PAIRS
        if (variants or not c.variant) and (not several_responses or "responses" in definition.options)
    )


def peer_in_words(c: Counterpart) -> str:
    peer = PEERS[c.compares]
    repeats = "weights" in c.options and not peer.takes_weights
    return peer.described.format(c.r_name) + ", with rows repeated" * repeats
