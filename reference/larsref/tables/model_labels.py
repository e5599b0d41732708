"""What the labels of a table of coefficients say about its models, such as "s=0.3" or "yield.2.comps"."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from larsref.tables.spellings import find_names, is_counting

# Headings that say what the numbers under them are. "alpha" is scikit-learn's penalty.
MODES = ("lambda", "alpha", "fraction", "norm", "step", "ncomp", "df")
GLMNET_LAMBDA = "s"

COMPONENTS = re.compile(r"(?:(?P<response>.*)[.\s])?X?(?P<ncomp>\d+)[.\s]comps", re.I)
ONE_COMPONENT = re.compile(r"(.*[.\s])?Comp[.\s]\d+", re.I)
GLMNET = re.compile(r"s[=.]\s*(?P<s>\d[\d.]*(?:e[-+]?\d+)?)|s\d+|lambda\.(?:min|1se)", re.I)

Labels = list[tuple[str, list[str]]]  # each column of labels, under its heading


def labels_of(index: "pd.Index[Any]") -> Labels:
    levels = (index.get_level_values(k) for k in range(index.nlevels))
    return [("" if level.name is None else str(level.name).lower(), list(map(str, level))) for level in levels]


def places(labels: Labels, bare_lambdas: bool) -> "pd.Index[Any]":
    """Where each model is on its path, named by the mode. With no name, the models are only counted.

    glmnet's labels give λ or NaN. With `bare_lambdas`, numbers under no heading are λ, as `larsref fit` has ridge's.
    """
    for mode in MODES:
        if texts := dict(labels).get(mode):
            return pd.Index(_numbers(mode, texts), name=mode)
    if texts := dict(labels).get(GLMNET_LAMBDA):  # the table was arranged before
        return pd.Index(list(map(_number, texts)), name=GLMNET_LAMBDA)
    for _, texts in labels:
        if all(map(ONE_COMPONENT.fullmatch, texts)):
            raise ValueError(f"{texts[0]!r} is what one component adds, not a model. In R, pass ncomp= and not comps=")
        if found := _all_match(COMPONENTS, texts):
            return pd.Index([int(match["ncomp"]) for match in found], name="ncomp")
        if found := _all_match(GLMNET, texts):
            return pd.Index([float(match["s"] or "nan") for match in found], name=GLMNET_LAMBDA)
    heading, texts = labels[-1]
    if bare_lambdas and not heading and not is_counting(texts) and not np.isnan(_number(texts[0])):
        return pd.Index(_numbers("lambda", texts), name="lambda")
    return pd.RangeIndex(len(texts))


def rows_of_each_response(labels: Labels, responses: Sequence[str]) -> list[list[int]]:
    """The rows of the table that belong to each response, in the order of the models."""
    texts = response_labels(labels)
    distinct = list(dict.fromkeys(texts))
    found = find_names(responses, distinct)
    if len(found) < len(responses) and is_counting(distinct):
        if len(distinct) != len(responses):
            raise ValueError("add a column 'response', which gives the response of each row")
        found = {k: k for k in range(len(responses))}
    if others := [text for j, text in enumerate(distinct) if j not in found.values()]:
        raise ValueError(f"{others[0]!r} is not one of the responses, which are {', '.join(map(repr, responses))}")
    own = [distinct[found[k]] if k in found else None for k in range(len(responses))]
    rows = [[i for i, text in enumerate(texts) if text == label] for label in own]
    for response, each in zip(responses, rows, strict=True):
        if len(each) != len(rows[0]):
            raise ValueError(f"the response {responses[0]!r} has {len(rows[0])} rows, but {response!r} has {len(each)}")
    return rows


def check_one_response(labels: Labels) -> None:
    is_stated = any(heading == "response" or _all_match(COMPONENTS, texts) for heading, texts in labels)
    if is_stated and len(found := list(dict.fromkeys(response_labels(labels)))) > 1:
        raise ValueError(f"it has several responses, such as {found[0]!r} and {found[1]!r}, but the data has one")


def response_labels(labels: Labels) -> list[str]:
    texts = dict(labels).get("response") or labels[-1][1]
    found = _all_match(COMPONENTS, texts)
    return [match["response"] or "" for match in found] if found else texts


def _all_match(pattern: re.Pattern[str], texts: list[str]) -> list[re.Match[str]]:
    """A match for each text, or none. If only some say where they are, the rest must not go unchecked."""
    matches = [pattern.fullmatch(text.strip()) for text in texts]
    found = [match for match in matches if match]
    if found and len(found) < len(texts) and pattern is COMPONENTS:
        raise ValueError(f"{texts[matches.index(None)]!r} gives no number of components, as {found[0][0]!r} does")
    return found if len(found) == len(texts) else []


def _number(text: str) -> float:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return np.nan


def _numbers(mode: str, texts: list[str]) -> list[float]:
    values = list(map(_number, texts))
    for k, (text, value) in enumerate(zip(texts, values, strict=True), start=1):
        is_count = mode == "ncomp"
        if not value >= 0 or (is_count and not value.is_integer()):
            raise ValueError(
                f"the {mode} of model {k} must be a {'whole ' * is_count}number of at least 0, not {text!r}"
            )
    return list(map(int, values)) if mode == "ncomp" else values
