"""Weights, penalties, several responses, ridge, the hybrids and VIP are the same in the commands as in Python."""

import json
from io import StringIO
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import larsref
from larscheck.cli.verify import load_coefficients
from larsref.console.data import DataOptions

FACTORS = {"sex": 0, "bmi": 2.5, "age": np.inf}
FACTOR_OPTIONS = "--penalty-factor sex=0 --penalty-factor BMI=2.5 --penalty-factor age=inf"
# The options of the command, the method, and the keywords that they stand for.
VARIANTS = [
    ("--y y", "stepwise", {}),
    (f"--y y --l2 0.5 {FACTOR_OPTIONS}", "lasso", {"l2": 0.5, "penalty_factor": FACTORS}),
    ("--y y", "lar.ols", {}),
    ("--y y --max-steps 4", "lasso.ols", {"max_steps": 4}),
    ("--y y --lambdas 2,1 --lambdas 0", "ridge", {"lambdas": [2, 1, 0]}),
    ("--y y --df 2,4.5", "ridge", {"df": [2, 4.5]}),
    ("--y y,glu --ncomp 3", "pls", {"ncomp": 3}),
    ("--y y --y glu --ncomp 3", "simpls", {"ncomp": 3}),
    ("--y y,glu --ncomp 3", "pcr", {"ncomp": 3}),
]
each_variant = pytest.mark.parametrize(("line", "method", "options"), VARIANTS)


@pytest.fixture
def table(diabetes, tmp_path):
    X, y = diabetes
    table = X.assign(y=y, w=np.arange(442) % 4 / 2)[:60]
    table.to_csv(tmp_path / "data.csv", index=False)
    return table


@pytest.fixture
def printed(command):
    def printing(name, line, *more):
        status, output, error = command("larsref", name, "data.csv", "--weights", "w", *line.split(), *more)
        assert (status, error) == (0, "")
        return output

    return printing


def split(table, line):
    responses = ["y", "glu"] if "glu" in line else ["y"]
    return table.drop(columns=[*responses, "w"]), table[responses]


def fitted(table, line, method, options):
    if method in ("pls", "pcr", "ridge"):
        return getattr(larsref, method)(*split(table, line), weights=table.w, **options)
    if method == "simpls":
        return larsref.pls(*split(table, line), weights=table.w, algorithm=method, **options)
    return larsref.lars(*split(table, line), method, weights=table.w, **options)


@each_variant
def test_fit_gives_the_same_in_every_format(printed, table, line, method, options):
    fit, line = fitted(table, line, method, options), f"{line} --method {method}"
    content = json.loads(printed("fit", line, "--format", "json", "--plot", "fit.svg"))
    assert_allclose(content["beta"], fit.beta, strict=True)
    assert (content["version"], content.get("responses")) == ((2, ["y", "glu"]) if "glu" in line else (1, None))
    assert (content["row_weights"], content.get("l2")) == (table.w.tolist(), options.get("l2"))
    assert "bmi" in Path("fit.svg").read_text()
    text = printed("fit", line)
    assert all(f"{value:.7g}" in text for value in fit.beta[-1].ravel())

    Path("coef.csv").write_text(printed("fit", line, "--format", "csv"))
    data = DataOptions(Path("data.csv"), list(split(table, line)[1]), "w").load()
    read = load_coefficients(Path("coef.csv"), data, needs_lambdas=method == "ridge")
    pd.testing.assert_frame_equal(read, fit.to_frame(), check_names=False)


@each_variant
def test_verify_accepts_what_fit_writes_only_with_its_weights(command, printed, table, line, method, options):
    Path("coef.csv").write_text(printed("fit", line, "--method", method, "--format", "csv"))
    line = line.replace("--df 2,4.5", "").replace("--max-steps 4", "--partial")  # the file gives ridge's λ
    verify = ["larscheck", "verify", "data.csv", "--coef", "coef.csv", "--method", method, *line.split()]
    assert command(*verify, "--weights", "w")[0] == 0
    assert command(*verify, "--exclude", "w")[0] == 1


@each_variant
def test_cv_gives_the_same_in_every_format(printed, table, line, method, options):
    result = larsref.cv(*split(table, line), method, folds=3, weights=table.w, **options)
    line = f"{line} --method {method} --folds 3"
    content = json.loads(printed("cv", line, "--format", "json"))
    assert_allclose(content["rmsep"], result.rmsep, strict=True)
    assert content["version"] == (2 if "glu" in line else 1)
    assert_allclose(pd.read_csv(StringIO(printed("cv", line, "--format", "csv")), index_col=0), result.summary())
    assert result.headline() in printed("cv", line, "--plot", "cv.svg")


@pytest.mark.parametrize(("line", "method", "options"), [*VARIANTS[:2], *VARIANTS[-3:]])
def test_explain_works_through_the_same_fit(printed, table, line, method, options):
    fit = fitted(table, line, method, options | ({} if "ncomp" in options else {"trace": True}))
    line = f"{line} --method {method}"
    assert printed("explain", line, "--plot", "step.svg") == fit.explain() + "\n"
    steps = json.loads(printed("explain", line, "--format", "json", "--digits", 30))["steps"]
    assert_allclose(steps[-1]["beta"], fit.trace[-1].beta, 1e-9, strict=True)


@pytest.mark.parametrize(("line", "method", "options"), [("--y y", "pls", {}), VARIANTS[-2]])
def test_vip_is_in_every_format(printed, table, line, method, options):
    vip, line = fitted(table, line, method, options).vip, f"{line} --method {method}"
    assert f"{vip[2]:.7g}" in printed("fit", line).partition("Variable importance")[2]
    assert_allclose(json.loads(printed("fit", line, "--format", "json"))["vip"], vip)
    text = printed("fit", line, "--vip", "--format", "csv", "--plot", "vip.svg")
    assert_allclose(pd.read_csv(StringIO(text))["vip"], vip)
    assert "VIP" in Path("vip.svg").read_text()


@pytest.mark.parametrize("names", [{"bmi": "response"}, {"bmi": "NCOMP"}, {"y": "=1+1", "glu": "NA"}, {"y": "a\x1bb"}])
def test_awkward_names_are_read_back(printed, table, names):
    table.rename(columns=names).to_csv("data.csv", index=False)
    responses = [names.get(name, name) for name in ("y", "glu")]
    line = f"--y {','.join(responses)} --method pls --ncomp 2"
    text = printed("fit", line, "--format", "csv")
    assert ",=" not in text
    assert "\x1b" not in text + printed("fit", line) + printed("cv", line) + printed("explain", line)
    Path("coef.csv").write_text(text)
    data = DataOptions(Path("data.csv"), responses, "w").load()
    fit = larsref.pls(data.X, data.y, 2, weights=data.weights)
    pd.testing.assert_frame_equal(load_coefficients(Path("coef.csv"), data), fit.to_frame(), check_names=False)


@pytest.mark.parametrize("name", ["fit", "cv", "explain"])
def test_help_says_what_stepwise_is(command, name):
    assert "stepwise is orthogonal matching pursuit" in " ".join(command("larsref", name, "--help")[1].split())
