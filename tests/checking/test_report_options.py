"""`larscheck report` with the options of fit and cv. All of it needs live R."""

import json
import pickle
from dataclasses import fields
from pathlib import Path
from subprocess import run

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from support import ROOT

import larscheck
import larsref
from larscheck.conformance import witness
from larscheck.conformance.model import Report
from larscheck.definitions.figures.given import Given
from larscheck.implementations import r
from larscheck.report import pictures
from larscheck.verdicts.truth import forget_truths
from larsref.console.folds import FoldOptions
from larsref.console.model import ModelOptions

PREDICTORS = ["cyl", "disp", "hp", "drat", "wt"]
# Each option, with a method that takes it, and its name as an argument in larsref and in r_scripts/.
OPTIONS = [
    *((method, "--no-normalize", "normalize") for method in ("lar", "pcr", "ridge", "lar.ols")),
    *((method, "--no-intercept", "intercept") for method in ("lar", "pcr", "ridge", "lar.ols")),
    *((method, "--weights w", "weights") for method in ("lasso", "pcr", "ridge")),
    ("lasso", "--l2 0.3", "l2"),
    ("lasso", "--penalty-factor hp=3", "penalty_factor"),
    ("lasso", "--positive", "positive"),
    ("lar", "--t 12", "t"),
    ("lar", "--max-steps 2", "max_steps"),
    ("pcr", "--ncomp 2", "ncomp"),
    ("ridge", "--lambdas 1,30", "lambdas"),
]


@pytest.fixture(scope="module")
def cars():
    """mtcars, with weights that are not whole, folds of unequal size and a test set."""
    R, rng = r.call("dataset", name="mtcars").value, np.random.default_rng(0)
    table = pd.DataFrame(R["X"], columns=R["names"]).assign(mpg=R["y"], w=rng.exponential(size=32).round(3))
    table.loc[3, "w"] = 0
    return table.assign(maker=rng.choice(list("abc"), 32, p=[0.5, 0.3, 0.2]), new=np.arange(32) % 5 == 0)


@pytest.fixture
def report(command, cars, monkeypatch):
    """Runs the command on mtcars. Returns its status, what it printed and its report."""
    monkeypatch.setattr(pictures, "_data_url", lambda draw: "")  # drawing takes longer than comparing
    cars.to_csv("cars.csv", index=False)

    def run_report(options, y="mpg"):
        data = ["--y", y, "--columns", ",".join(PREDICTORS)] if y else []
        status, output, errors = command("larscheck", "report", "cars.csv", *data, *options.split())
        stored = Path("larscheck-report/report.json")
        return status, output + errors, Report.model_validate_json(stored.read_bytes()) if stored.exists() else None

    return run_report


def matched(comparison):
    return {q.name for q in comparison.quantities if q.matches and q.meets_definition}


@pytest.mark.parametrize(
    "options",
    [
        "--weights w --ncomp 3 --folds maker",
        "--no-intercept --weights w --l2 0.3 --df 1.5,3 --ncomp 3 --folds 3 --seed 5 --mode lambda",
        "--no-normalize --t 2 --max-steps 3 --lambdas 0,2,inf --folds 3 --mode norm",
        "--t 12 --penalty-factor wt=0 --penalty-factor hp=inf --folds 3 --segment-type consecutive --mode lambda",
    ],
)
def test_every_method_agrees_with_r(report, options):
    status, output, result = report(f"{options} --test new")
    assert (status, {c.finding for c in result.comparisons}) == (0, {"agree"}), output
    assert len(result.comparisons) >= 11
    for c in result.comparisons:
        cv = "cv(s=λ)" if c.peer == "glmnet" else "cv"
        assert {"beta", f"{cv}.fold_errors", f"{cv}.se", f"{cv}.test_rmsep"} <= matched(c), (c.method, output)


def test_a_path_that_reaches_t_in_its_last_allowed_step_is_right(diabetes):
    path = larsref.lars(*diabetes, "stepwise", t=1200, max_steps=2)
    assert (path.steps, path.stop) == (2, larsref.Stop.NORM)
    assert larscheck.verify(*diabetes, path).outcome == "right"


def test_several_responses_with_weights(report):
    status, output, result = report("--weights w --no-scale --ncomp 3 --folds maker", y="mpg,qsec")
    assert (status, result.tally) == (0, "R agrees in 4."), output
    assert all({"scores", "y_loadings", "rss", "cv.rmsep"} <= matched(c) for c in result.comparisons)


def test_options_without_a_method_go_to_those_that_take_them(report):
    _, _, result = report("--positive --ncomp 2 --max-steps 3 --folds 2")
    options = {c.method: c.options for c in result.comparisons}
    assert options["lasso at λ"] == {"positive": "True", "max_steps": "3"}
    assert (options["lar.ols"], options["pcr"], options["ridge"]) == ({"max_steps": "3"}, {"ncomp": "2"}, {})


@pytest.mark.parametrize(("method", "option", "name"), OPTIONS)
def test_an_r_that_drops_an_option_is_caught(report, monkeypatch, method, option, name):
    sound = witness.Live.call
    without = {"normalize": True, "intercept": True, "l2": 0, "positive": False, "t": np.inf, "max_steps": 99}

    def dropping(self, function, **arguments):
        if name in arguments:
            arguments[name] = without.get(name, 1 if name == "ncomp" else np.ones_like(arguments[name]))
        return sound(self, function, **arguments)

    assert report(f"--method {method} {option} --folds 2")[2].tally.startswith("R agrees in")
    monkeypatch.setattr(witness.Live, "call", dropping)
    _, output, result = report(f"--method {method} {option} --folds 2")
    assert {c.finding for c in result.comparisons} <= {"R is wrong", "disagree"}, output


@pytest.mark.parametrize(("method", "option", "name"), [*OPTIONS, ("lar", "--digits 30", "digits")])
def test_a_larsref_that_drops_an_option_fails(report, monkeypatch, method, option, name):
    function = method if method in ("pcr", "ridge") else "lars"
    sound, dropped = getattr(larsref, function), "scale" if name == "normalize" and function != "lars" else name

    def dropping(*given, **options):
        return sound(*given, **{key: value for key, value in options.items() if key != dropped})

    monkeypatch.setattr(larsref, function, dropping)
    forget_truths()  # the truth comes from the same faulty larsref, so only the definitions can tell
    status, output, result = report(f"--method {method} {option} --folds 2")
    assert (status, {c.finding for c in result.comparisons}) == (1, {"larsref is wrong"}), output


@pytest.mark.parametrize(
    ("options", "name"),
    [
        ("--method lar --folds maker", "folds"),
        ("--method lar --folds 3", "folds"),
        ("--method lar --folds loo", "folds"),
        ("--method lar --mode norm", "mode"),
        ("--method lar --max-steps 2 --mode fraction", "max_steps"),
        ("--method lar --test new", "test"),
        ("--method pcr --no-intercept", "intercept"),
        ("--method ridge --df 2,3", "df"),
    ],
)
def test_a_cross_validation_that_drops_an_option_fails(report, monkeypatch, options, name):
    sound = larsref.cv
    monkeypatch.setattr(
        larsref, "cv", lambda *given, **rest: sound(*given, **{k: rest[k] for k in rest.keys() - {name}})
    )
    status, output, _ = report(options)
    assert (status, "larsref is wrong" in output) == (1, True), output


def test_an_r_that_drops_an_option_only_in_the_folds_is_caught(report, monkeypatch):
    sound = witness.Live.call

    def dropping(self, function, **arguments):
        return sound(self, function, **arguments | ({"normalize": True} if function == "lars_points" else {}))

    monkeypatch.setattr(witness.Live, "call", dropping)
    (comparison,) = report("--method lasso --no-normalize --folds maker")[2].comparisons
    assert comparison.finding == "R is wrong"
    assert "in fold" in comparison.reason


def test_every_option_of_the_two_groups_is_tried_here():
    """A new option must be honoured or refused, and get a test."""
    text = Path(__file__).read_text(encoding="utf-8")
    for field in (*fields(ModelOptions), *fields(FoldOptions)):
        name = field.name.replace("_", "-")
        assert f"--{name} " in text or f"--no-{name}" in text, name


@pytest.mark.parametrize(
    ("options", "y", "message"),
    [
        ("--method lasso --ncomp 2", "mpg", "--ncomp does not apply to --method lasso"),
        ("--method lasso.ols --t 2", "mpg", "--t does not apply to --method lasso.ols"),
        ("--method pls --mode norm", "mpg", "--mode norm does not apply to --method pls"),
        ("--l2 1", "mpg,qsec", "--l2 does not apply to the methods that take several responses"),
        ("--method lar", "mpg,qsec", "takes one response"),
        ("--folds loo --seed 0", "mpg", "--seed has no effect"),
        ("--folds maker --seed 3", "mpg", "--seed has no effect"),
        ("--folds maker --segment-type interleaved", "mpg", "segment_type is for a number of folds"),
        ("--lambdas 1 --df 2", "mpg", "pass only one"),
        ("--df 99", "mpg", "out of reach"),
        ("--ncomp 0", "mpg", "at least 1"),
        ("--positive --penalty-factor wt=0", "mpg", "cannot bound an unpenalised variable"),
        ("--ncomp 2 --r recorded", "mpg", "need live R"),
    ],
)
def test_an_option_that_cannot_be_honoured_is_refused(report, options, y, message):
    status, output, result = report(options, y)
    assert (status, result) == (2, None)
    assert message in output


@pytest.mark.parametrize(
    ("options", "sentence"),
    [
        ("--method lar --digits 30", "--digits. R has only float64"),
        ("--method pcr --ncomp 8", "components past 5."),
        ("--method lasso --positive --mode fraction", "cross-validation by fraction. glmnet makes no path"),
    ],
)
def test_the_first_screen_says_what_r_has_no_counterpart_for(report, options, sentence):
    status, output, _ = report(f"{options} --folds 2")
    assert status == 0, output
    for text in (output, Path("larscheck-report/report.html").read_text(encoding="utf-8").split("</header>")[0]):
        assert f"Not compared: {sentence}" in text


def test_too_many_folds_for_the_size_of_the_data_are_refused(command):
    pd.DataFrame(np.random.default_rng(0).normal(size=(3000, 4)), columns=list("abcy")).to_csv("tall.csv", index=False)
    status, _, errors = command("larscheck", "report", "tall.csv", "--y", "y", "--folds", "loo")
    assert (status, "at most 2222 folds, not 3,000" in errors) == (2, True)


def test_ridge_on_columns_that_depend_on_each_other(report, cars):
    """Its default grid of cross-validation goes on to λ = 0."""
    cars.assign(drat=(cars["cyl"] + cars["wt"]) / 3).to_csv("cars.csv", index=False, float_format="%.15g")
    status, output, result = report("--method ridge --folds 3")
    assert status == 0, output
    assert {"df", "cv.error"} <= matched(result.comparisons[0])


def test_what_goes_to_another_process_does_not_change_while_it_is_sent(cars):
    given = Given(cars[PREDICTORS].to_numpy(), cars["mpg"].to_numpy(), tuple(PREDICTORS))
    before = pickle.dumps(given)
    assert given.full_model.least_rank == 5
    assert pickle.dumps(given) == before
    assert pickle.loads(before).full_model.least_rank == 5


def test_without_glmnet_larsref_is_still_judged(report, monkeypatch):
    sound = witness.Live.call
    monkeypatch.setattr(r, "versions", lambda *packages, optional: {"R": "4.5", "lars": "1.3", "pls": "2.9"})
    monkeypatch.setattr(
        witness.Live,
        "call",
        lambda self, f, **rest: r.Reply(error="absent") if "glmnet" in f else sound(self, f, **rest),
    )
    status, output, result = report("--method lasso --positive --folds 2")
    assert (status, result.status, result.comparisons[0].larsref.outcome) == (1, "NOT COMPARED", "right")
    assert "R lacks the package glmnet" in output


def test_it_records_the_options_and_the_folds(report, cars):
    _, output, result = report("--method pcr --no-scale --weights w --folds 4 --seed 7")
    (data,) = result.datasets
    folds = larsref.cv(cars[PREDICTORS], cars["mpg"], weights=cars["w"], folds=4, seed=7).folds
    assert [np.flatnonzero(np.equal(data.folds, k)).tolist() for k in range(5)] == [[3], *(f.tolist() for f in folds)]
    assert (data.weights, data.options["normalize"], result.version) == (cars["w"].tolist(), False, 3)
    for text in (output, Path("larscheck-report/report.html").read_text(encoding="utf-8")):
        assert "--method pcr --no-normalize --folds 4 --seed 7" in text
        assert "4 random folds, from seed 7, of 7 to 8 rows each" in text


@pytest.mark.parametrize(("formula", "is_own"), [("mpg~wt+maker", False), ("mpg~wt+maker-1", True)])
def test_a_formula_and_rows_that_are_left_out(report, cars, formula, is_own):
    cars.assign(mpg=cars["mpg"].mask(cars.index < 2)).to_csv("cars.csv", index=False)
    status, output, result = report(f"--formula {formula}", y=None)
    (data,) = result.datasets
    assert (status, result.is_own_analysis, data.n, data.options["intercept"]) == (0, is_own, 30, not is_own), output
    assert "2 rows" in data.note
    assert data.note in output
    assert formula in data.asked


@pytest.mark.parametrize("options", ["--no-intercept --ncomp 3 --max-steps 3", "--weights w --l2 0.3 --t 9 --df 2,3"])
def test_the_calls_on_the_page_run_and_give_the_same_fit(report, cars, options):
    _, _, result = report(f"{options} --folds maker")
    (data,) = result.datasets
    X, y = cars[PREDICTORS].to_numpy(), cars["mpg"].to_numpy()
    names = {"larsref": larsref, "np": np, "X": X, "y": y, "weights": data.weights, "folds": data.folds}
    scripts = ["lars", "pls", "glmnet", "elasticnet", "lm", "variants", "analysis"]
    code = [f"source({json.dumps(str(ROOT / 'r_scripts' / f'{name}.R'))})" for name in scripts]
    code += ["cars <- read.csv('cars.csv'); y <- cars$mpg; weights <- cars$w"]
    code += [f"X <- as.matrix(cars[c{tuple(PREDICTORS)}])"]
    last_row = "cat(tail(if (inherits(fit, 'mvr')) component_rows(fit) else as_rows(fit$beta, 5), 1), '\\n')"
    code += ["options(digits = 15)", *(f"{c.r_call}; {last_row}" for c in result.comparisons)]
    lines = run(["Rscript", "-"], input="\n".join(code), capture_output=True, text=True, check=True).stdout.splitlines()
    for c, line in zip(result.comparisons, lines, strict=True):
        exec(c.python_call, names)
        assert_allclose(np.array(line.split(), float), names["fit"].beta[-1], rtol=1e-5, atol=1e-9, err_msg=c.r_call)
        assert len(names["cv"].folds) == 3


@pytest.mark.parametrize("method", ["lasso", "pls", "ridge"])
def test_the_page_has_its_pictures_and_keeps_names_as_text(command, cars, method):
    cars.rename(columns={"wt": "<b>wt"}).to_csv("cars.csv", index=False)
    options = ["--columns", "<b>wt,hp,drat", "--method", method, "--weights", "w", "--folds", "2"]
    assert command("larscheck", "report", "cars.csv", "--y", "mpg", *options)[0] == 0
    page = Path("larscheck-report/report.html").read_text(encoding="utf-8")
    assert "<b>wt" not in page
    assert "fit = larsref." in page
    assert ("<img" in page) == (method != "ridge")
