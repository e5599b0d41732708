"""Weights, l2, penalty factors, several responses, ridge and the hybrid, through the grader and its commands."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import variant_solvers as solvers
from support import ROOT

import larscheck
import larsref
from larscheck.cases.corpus import corpus
from larscheck.cases.listing import select
from larscheck.cases.vectors import is_variant
from larscheck.definitions.registry import METHODS
from larscheck.grading.judge import judge
from larscheck.grading.model import Grade
from larscheck.implementations.adapters import larsref_fit
from larscheck.implementations.interface import Answer
from larscheck.implementations.worker import Worker
from larscheck.report.bug import script
from larscheck.report.grade import FORMATS

pytestmark = [
    pytest.mark.filterwarnings("ignore::RuntimeWarning"),  # faulty solvers divide by zero
    pytest.mark.usefixtures("without_seeded_cases"),
]

PYTHON = shlex.quote(sys.executable)
# Answers rightly, and keeps each request. A strict reader of JSON takes no bare Infinity.
PROGRAM = """
import json, sys
import numpy as np
from larscheck.implementations.adapters import larsref_fit
for line in sys.stdin:
    open("requests", "a").write(line)
    asked = json.loads(line, parse_constant=sys.exit)
    X, y = np.array(asked["X"]), np.array(asked["y"])
    options = {name: np.array(asked[name], float) for name in ("weights", "penalty_factor") if name in asked}
    rows = asked.get("ncomp", asked.get("lambdas"))
    beta = larsref_fit(X, y, rows, method=asked["method"], l2=asked.get("l2", 0), **options)
    print(json.dumps({"id": asked["id"], "beta": beta.tolist()}), flush=True)
"""


def variants_of(*methods):
    return [case.id for case in select(methods) if is_variant(case)]


def run_program(command, *options):
    Path("subject.py").write_text(PROGRAM)
    status, output, _ = command("larscheck", "check", "--exec", f"{PYTHON} subject.py", "--format", "json", *options)
    return status, Grade.model_validate_json(output), list(map(json.loads, Path("requests").read_text().splitlines()))


def write_subject(call, parameters):
    Path("subject.py").write_text(
        f"import sys\nsys.path.insert(0, {str(ROOT / 'tests')!r})\nfrom variant_solvers import *\n"
        f"def fit({parameters}):\n    return {call}\n"
    )


@pytest.mark.parametrize(
    ("solver", "methods", "least"),
    [
        (solvers.by_reduction, METHODS[:4], 45),
        (solvers.coordinate_descent, ["lasso"], 35),
        (solvers.hybrid, ["lar.ols", "lasso.ols"], 24),
        (solvers.ridge_by_svd, ["ridge"], 15),
        (solvers.components, ["pls", "simpls", "pcr"], 48),
    ],
)
def test_a_right_solver_raises_no_alarm(solver, methods, least):
    grade = larscheck.check(solver, methods, cases=variants_of(*methods))
    assert grade.ok, grade
    assert sum(result.status == "passed" for result in grade.results) >= least


@pytest.mark.parametrize("name", solvers.FAULTY)
def test_a_faulty_solver_is_caught(name):
    method, solver, on_ordinary_data = solvers.FAULTY[name]
    grade = larscheck.check(solver, method, cases=variants_of(method))
    assert grade.findings
    assert grade.findings[0].ordinary == on_ordinary_data


@pytest.mark.parametrize("method", ["lasso", "lasso.ols", "ridge", "simpls"])
def test_a_solver_that_centres_and_scales_must_do_so_with_the_weights(method):
    def fit(X, y, rows=None, weights=None, l2=0, penalty_factor=None):
        if method == "ridge":
            return larsref.ridge(X, y, rows, weights=weights).beta
        if method == "simpls":
            return larsref.pls(X, y, rows, algorithm=method, weights=weights).beta
        return larsref.lars(X, y, method, weights=weights, l2=l2, penalty_factor=penalty_factor).beta

    def unweighted_means(X, y, rows=None, weights=None):
        return larsref_fit(X - X.mean(axis=0), y - y.mean(axis=0), rows, method=method, weights=weights)

    grade = larscheck.check(fit, method, cases=variants_of(method), normalize=True, intercept=True)
    assert grade.ok, grade
    failed = [
        result.id for result in larscheck.check(unweighted_means, method, intercept=True).results if result.failed
    ]
    assert {f"{method}/weights", f"{method}/responses-weights"} & set(failed)


def test_a_program_is_sent_only_what_it_declares(command):
    status, _, requests = run_program(command, "--method", "lasso,lar,pls,pcr")
    assert status == 0
    assert {name for request in requests for name in request} == {"version", "id", "method", "X", "y", "ncomp"}
    assert {(request["version"], np.ndim(request["y"])) for request in requests} == {(1, 1)}
    assert list(requests[0]) == ["version", "id", "method", "X", "y"]


def test_a_program_can_declare_every_variant(command):
    features = "weights,l2,penalty-factor,responses"
    status, grade, requests = run_program(command, "--method", ",".join(METHODS), "--supports", features)
    assert status == 0
    assert {result.message for result in grade.results} == {
        None,
        "it does not declare t",
        "it does not declare positive",
        "only a Python function is called in this way",
    }
    by_id = {request["id"]: request for request in requests}
    assert by_id["lasso/factor-infinite"]["penalty_factor"] == [1, "Infinity", 2, 0.5]
    assert by_id["pls/responses"]["responses"] == len(by_id["pls/responses"]["y"][0]) == 2


def test_a_parameter_keeps_its_default_or_gets_the_value_that_changes_nothing():
    seen = []

    def fit(X, y, l2, penalty_factor, weights="own"):
        seen.append((l2, penalty_factor.tolist(), weights))
        return larsref_fit(X, y, method="lasso")

    assert larscheck.check(fit, cases="lasso/base")
    assert seen == [(0, [1, 1, 1], "own")]


def test_a_function_cannot_be_said_to_support_what_it_has_no_parameter_for(command):
    write_subject("by_reduction(X, y, l2=alpha)", "X, y, alpha=0")
    status, _, error = command("larscheck", "check", "subject.py:fit", "--supports", "l2")
    assert (status, "has no parameter 'l2'" in error) == (2, True)


def test_changing_the_weights_is_changing_the_input():
    def fit(X, y, weights):
        weights /= weights.sum()
        return larsref_fit(X, y, method="lar", weights=weights)

    (result,) = larscheck.check(fit, "lar", cases="lar/weights").results
    assert (result.cause, result.message) == ("changed-input", "it changed the caller's weights")


@pytest.mark.parametrize(("method", "other"), [("pls", "simpls"), ("simpls", "pls")])
def test_the_other_kind_of_pls_is_told_so_once(method, other):
    grade = larscheck.check(solvers.offered_as(other), method, cases=variants_of(method))
    assert grade.headline.endswith(f"computes {other}, not {method}.")
    (finding,) = grade.findings
    assert len(finding.cases) > 3
    for name in ("text", "html", "markdown"):
        assert FORMATS[name](grade).count(f"--method {other}") == 1
        assert "Breaks" not in FORMATS[name](grade)


@pytest.mark.parametrize("name", ["lasso-infinity-is-one", "pls-responses-first", "ridge-weights-squared"])
def test_a_grade_of_a_variant_is_strict_json_and_reads_back(name):
    method, solver, _ = solvers.FAULTY[name]
    grade = larscheck.check(solver, method, cases=variants_of(method))
    drawn = {format: draw(grade) for format, draw in FORMATS.items()}
    json.loads(drawn["json"], parse_constant=pytest.fail)
    assert Grade.model_validate_json(drawn["json"]).results == grade.results
    assert "X | y" in drawn["html"]


@pytest.mark.parametrize(
    ("method", "call", "parameters", "stem", "field"),
    [
        ("lasso", "by_reduction(X, y, l2=2 * l2)", "X, y, l2", "lasso-ordinary", "l2"),
        (
            "lasso",
            "by_reduction(X, y, penalty_factor=penalty_factor, fault='infinity-is-one')",
            "X, y, penalty_factor",
            "lasso-limit",
            "penalty_factor",
        ),
        ("ridge", "ridge_by_svd(X, y, at, weights**2)", "X, y, at, weights", "ridge-ordinary", "weights"),
        ("simpls", "components(X, y, ncomp, 'pls')", "X, y, ncomp", "simpls-ordinary", "responses"),
    ],
)
def test_falsify_varies_what_is_declared(command, method, call, parameters, stem, field):
    write_subject(call, parameters)
    search = "--method", method, "--kind", stem.split("-")[1], "--seconds", 6
    assert command("larscheck", "falsify", "subject.py:fit", *search, "--out", ".")[0] == 1
    request = json.loads(Path(f"{stem}.json").read_text(), parse_constant=pytest.fail)["result"]["example"]["request"]
    assert field in request
    assert np.size(request["X"]) <= 12
    right, found = subprocess.check_output([sys.executable, f"{stem}.py"], text=True).split("found:")
    assert right.split()[1:] != found.split()


@pytest.mark.parametrize("method", ["lasso", "lasso.ols", "ridge", "simpls"])
def test_falsify_finds_nothing_in_larsref(command, method):
    status, output, _ = command("larscheck", "falsify", "larsref", "--method", method, "--seconds", 4)
    assert (status, output[:16]) == (0, "0 failing inputs")


@pytest.mark.parametrize(
    ("target", "case_id"),
    [
        ("glmnet", "lasso/factor-infinite-l2"),
        ("glmnet", "lasso/weights"),
        ("r-elasticnet", "lasso/l2"),
        ("r-simpls", "simpls/responses"),
        ("r-kernelpls", "pls/base"),
        ("sklearn-elasticnet", "lasso/l2-weights"),
        ("larsref", "ridge/weights"),
    ],
)
def test_a_bug_script_makes_the_same_call_as_the_grader(target, case_id, tmp_path, monkeypatch):
    """The target is right here. So the script, written as if it had failed, must find the right answer."""
    (case,) = select(METHODS, [case_id])
    with Worker(target, 10) as subject:
        monkeypatch.setattr(subject, "solve", lambda request: Answer(id=request.id, error="as if"))
        suffix, text = script(subject, judge(subject, case))
    (path := tmp_path / f"bug{suffix}").write_text(text, encoding="utf-8")
    output = subprocess.check_output(["Rscript" if suffix == ".R" else sys.executable, path], text=True)
    right, found = ([float(word) for word in re.findall(r"-?\d+\.\d+", part)] for part in output.split("found:"))
    assert len(right) > 2
    assert found == pytest.approx(right, rel=1e-5)


@pytest.mark.parametrize(
    ("options", "mistake"),
    [
        ("--y y --l2 0.5 --penalty-factor age=0 --penalty-factor tc=inf", "--l2 0.6"),
        ("--y y --weights age --method lar", "--no-scale"),
        ("--y y --method lasso.ols", "--method lar.ols"),
        ("--y y --method ridge --lambdas 100,10,1", "--no-scale"),
        ("--y y,glu --method simpls --weights age", "--method pls"),
        ("--y y,glu --method pcr", "--method pls"),
    ],
)
def test_verify_takes_the_options_of_fit(command, options, mistake):
    Path("fit.csv").write_text(command("larsref", "fit", "--format", "csv", *options.split())[1], encoding="utf-8")
    verify = ["larscheck", "verify", "--coef", "fit.csv", *options.split()]
    assert command(*verify)[0] == 0
    assert command(*verify, *mistake.split())[0] == 1


def test_verify_reads_lambdas_from_the_file(command, diabetes):
    Path("ridge.csv").write_text(command("larsref", "fit", "--method", "ridge", "--format", "csv")[1], encoding="utf-8")
    assert command("larscheck", "verify", "--coef", "ridge.csv", "--method", "ridge")[0] == 0

    path, lambdas = larsref.lars(*diabetes, l2=0.5), [500, 100, 3]
    table = pd.DataFrame(np.asarray(path.coef(lambdas, mode="lambda")), columns=path.names)
    table.to_csv("points.csv", index=False)
    table.assign(**{"lambda": lambdas}).to_csv("with-lambdas.csv", index=False)
    verify = ["larscheck", "verify", "--l2", 0.5, "--coef"]
    assert command(*verify, "with-lambdas.csv")[1].startswith("PASS: with-lambdas.csv, as lasso at the given λ")
    assert command(*verify, "points.csv", "--lambdas", "500,100,3")[0] == 0
    assert command(*verify, "points.csv", "--lambdas", "500,100,4")[0] == 1
    assert command(*verify, "points.csv")[0] == 0
    assert command(*verify, "points.csv", "--path")[0] == 1


def test_explain_takes_every_case_of_a_variant(command):
    for case in corpus():
        if is_variant(case):
            status, output, error = command("larsref", "explain", "--case", case.id)
            assert (status, bool(output.strip())) == (0, True), error
