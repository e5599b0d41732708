"""One model from `larsref fit --at` or `larsref cv`, with its intercept, its predictions and its test error."""

import json
from io import StringIO
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import larsref
from larsref import plots
from larsref.cli.pictures import KINDS_HELP

CHOICES = [
    ("--at lambda=50", lambda X, y: larsref.lars(X, y).coef(50, "lambda")),
    ("--at fraction=0.5", lambda X, y: larsref.lars(X, y).coef(0.5, "fraction")),
    ("--at norm=1000", lambda X, y: larsref.lars(X, y, t=1000).beta[-1]),
    ("--at step=2.5 --method lar", lambda X, y: larsref.lars(X, y, "lar").beta[2:4].mean(axis=0)),
    ("--at cp", lambda X, y: larsref.lars(X, y).beta[7]),
    ("--at step=3 --method lasso.ols", lambda X, y: larsref.lars(X, y, "lasso.ols").beta[3]),
    ("--at ncomp=2 --method pcr", lambda X, y: larsref.pcr(X, y).beta[2]),
    ("--at lambda=7 --method ridge", lambda X, y: larsref.ridge(X, y, 7).beta[0]),
    ("--at df=4 --method ridge", lambda X, y: larsref.ridge(X, y, df=4).beta[0]),
]


def table(command, line, **options):
    status, output, error = command("larsref", *line.split(), "--format", "csv")
    assert status == 0, error
    return pd.read_csv(StringIO(output), **{"index_col": 0} | options)


@pytest.mark.parametrize(("options", "expected"), CHOICES, ids=[options for options, _ in CHOICES])
def test_a_model_comes_with_its_intercept_and_predicts(command, diabetes, options, expected):
    X, y = diabetes
    beta = expected(X, y)
    intercept = y.mean() - X.mean() @ beta
    found = table(command, f"fit {options}")
    assert list(found) == ["(Intercept)", *X]
    assert_allclose(found, [[intercept, *beta]], rtol=1e-10)
    content = json.loads(command("larsref", "fit", *options.split(), "--format", "json")[1])
    assert_allclose([*content["intercept"], *content["beta"][0]], [intercept, *beta], rtol=1e-10)
    assert f"{intercept:.5g}"[:-1] in command("larsref", "fit", *options.split())[1]

    X[:4].iloc[:, ::-1].set_axis(list("abcd")).to_csv("new.csv")
    predicted = table(command, f"fit {options} --predict new.csv")
    assert predicted.index.tolist() == list("abcd")
    assert_allclose(predicted["y"], intercept + X[:4] @ beta)


def test_several_models_of_several_responses(command, diabetes):
    X, y = diabetes
    Y, X = X[["hdl"]].assign(y=y), X.drop(columns="hdl")
    fit, line = larsref.pls(X, Y), "fit --y hdl,y --method pls --at ncomp=1,3"
    found = table(command, line, index_col=["ncomp", "response"])
    X.to_csv("new.csv", index=False)
    predicted = table(command, f"{line} --predict new.csv")
    for m in (1, 3):
        for k, name in enumerate(Y):
            assert_allclose(found.loc[m, name], [fit.intercept[m, k], *fit.beta[m, :, k]])
            assert_allclose(predicted[f"{name}, ncomp {m}"], fit.predict(X, m)[:, k])


@pytest.mark.parametrize(
    "options", ["--at all", "--at lambda=3,50", "--method pls --at ncomp=2", "--method ridge --at df=3"]
)
def test_verify_reads_a_model_back(command, options):
    Path("model.csv").write_text(command("larsref", "fit", *options.split(), "--format", "csv")[1])
    assert command("larscheck", "verify", "--coef", "model.csv", *options.partition("--at")[0].split())[0] == 0


@pytest.mark.parametrize("rule", ["best", "one-se", "one-sigma"])
def test_cv_gives_the_chosen_model_and_its_predictions(command, diabetes, rule):
    X, y = diabetes
    result = larsref.cv(X, y, "pcr")
    m, fit, line = getattr(result, rule.replace("-", "_")), larsref.pcr(X, y), f"cv --method pcr --at {rule}"
    assert_allclose(table(command, line).loc[m], [fit.intercept[m], *fit.beta[m]])
    X.to_csv("new.csv", index=False)
    assert_allclose(table(command, f"{line} --predict new.csv")["y"], fit.predict(X, m))
    held_out = table(command, f"{line} --held-out")["y"].to_numpy()
    assert_allclose(np.mean((held_out - y) ** 2) ** 0.5, result.rmsep[m])


def test_held_out_predictions_at_a_size_of_ones_own(command, diabetes):
    line = "cv --method pls --subset sex=1 --exclude sex --folds LOO --at ncomp=4 --held-out"
    X, y = (part[diabetes[0]["sex"] == 1] for part in diabetes)
    expected = larsref.pls(X[1:].drop(columns="sex"), y[1:], 4).predict(X[:1].drop(columns="sex"))
    status, output, error = command("larsref", *line.split(), "--format", "json")
    assert (status, error) == (0, "The model is pls at ncomp 4.\n")
    assert_allclose(json.loads(output)["predictions"][0], expected)


@pytest.mark.parametrize(
    ("method", "mode", "s"), [("lasso", "lambda", 33), ("lasso", "step", 3), ("ridge", "lambda", 7)]
)
def test_held_out_predictions_off_the_default_grid(command, diabetes, method, mode, s):
    held_out = table(command, f"cv --method {method} --at {mode}={s} --held-out")["y"].to_numpy()
    assert_allclose(held_out, larsref.cv(*diabetes, method, s=[s], mode=mode).predictions[:, 0])


def test_cv_prints_the_model_under_a_short_table(command, diabetes):
    result, output = larsref.cv(*diabetes), command("larsref", "cv")[1]
    assert len(output.splitlines()) < 50
    assert f"{result.intercept():.5g}"[:-1] in output.partition("The chosen model")[2]
    assert_allclose(json.loads(command("larsref", "cv", "--format", "json")[1])["model"]["beta"], [result.coef()])


@pytest.mark.parametrize("line", ["fit", "fit --at ncomp=2", "cv", "cv --at best"])
def test_the_test_rows_are_predicted_and_rows_left_out_are_counted(command, diabetes, line):
    X, y = diabetes
    X.assign(y=y.mask(y.index < 2), late=y.index >= 400).to_csv("data.csv", index=False)
    words = ["larsref", *line.split(), "data.csv", "--y", "y", "--test", "late", "--method", "pls", "--ncomp", 2]
    expected = np.mean((larsref.pls(X[2:400], y[2:400], 2).predict(X[400:]) - y[400:]) ** 2) ** 0.5
    _, output, _ = command(*words)
    assert "2 rows" in output.splitlines()[0]
    assert f"{expected:.5g}"[:-1] in output
    _, output, error = command(*words, "--format", "json")
    assert "2 rows" in error
    assert_allclose(json.loads(output)["test_rmsep"][-1], expected)
    if "--at" in line:
        assert f"{expected:.5g}"[:-1] in command(*words, "--format", "csv")[2]


def test_names_in_a_model_stay_text(command, diabetes):
    X, y = diabetes
    data = X[["bmi", "ltg"]].set_axis(["=bmi", "lambda"], axis=1).assign(**{"@y": y}).rename(index="=row{}".format)
    data.to_csv("data.csv")
    words = ["larsref", "fit", "data.csv", "--y", "@y", "--at", "lambda=5", "--format", "csv"]
    assert command(*words)[1].startswith(",(Intercept),'=bmi,lambda\n5.0,")
    assert command(*words, "--predict", "data.csv")[1].startswith(",'@y\n'=row0,")


@pytest.mark.parametrize("kind", plots.KINDS)
def test_each_kind_of_plot(command, kind):
    assert kind in KINDS_HELP
    method = "lasso" if kind in ("cp", "correlations") else "pls"
    words = ["--method", method, "--plot", "plot.svg", "--plot-kind", kind]
    assert command("larsref", "cv", "--folds", 3, *words)[0] == 0
    assert "<svg" in Path("plot.svg").read_text()
    assert command("larsref", "fit", "--at", "cp" if method == "lasso" else "ncomp=2", *words)[0] == 2 * (
        kind == "error"
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("fit --at 0.5", "which takes step=VALUE, fraction=VALUE"),
        ("fit --at ncomp=2", "does not apply to --method lasso"),
        ("fit --method pls --at cp", "which takes ncomp=VALUE or all"),
        ("fit --method pls --at ncomp=1.5", "whole"),
        ("fit --method pls --ncomp 2 --at ncomp=3", "ncomp"),
        ("fit --at fraction=2", "off the path"),
        ("fit --at step=1:3", "Write a list as 1,2,3"),
        ("fit --factor sex --penalty-factor sex=0", "There are 'sex2'"),
        ("fit --at lambda=x", "--at lambda takes numbers"),
        ("fit --predict new.csv", "say which model is to predict"),
        ("fit --at cp --predict short.csv", "short.csv"),
        ("fit --plot-kind scores", "needs --plot"),
        ("fit --plot p.png --plot-kind pie", "--plot-kind must be one of"),
        ("cv --at one-sigma --folds 2", "is for pls"),
        ("cv --at worst", "--at must be one of"),
        ("cv --held-out --predict new.csv", "only one of"),
    ],
)
def test_a_mistake_is_named(command, diabetes, line, message):
    diabetes[0].to_csv("new.csv")
    diabetes[0].drop(columns="bmi").to_csv("short.csv")
    status, output, error = command("larsref", *line.split())
    assert (status, output, error.count("\n")) == (2, "", 1)
    assert message in error
