"""The grader catches what is wrong, and lets be what is right."""

import json
from xml.etree import ElementTree

import numpy as np
import pytest
import solvers
from support import ROOT, case

import larscheck
import larsref
from larscheck.cases.calling import calling_cases
from larscheck.cases.corpus import corpus
from larscheck.definitions.registry import METHODS
from larscheck.grading.known import known_text
from larscheck.grading.model import Counterexample, Grade
from larscheck.implementations.adapters import larsref_fit
from larscheck.report.grade import FORMATS

pytestmark = [
    pytest.mark.filterwarnings("ignore::RuntimeWarning"),  # faulty solvers divide by zero
    pytest.mark.usefixtures("without_seeded_cases"),
]

STORED = [case.id for case in (*calling_cases(), *corpus())]
test_larsref_passes_the_corpus = larscheck.as_tests(larsref_fit, METHODS, digits=10, cases=STORED)


def failures(grade, kind=None):
    return {result.id for result in grade.results if result.failed and kind in (None, result.kind)}


@pytest.mark.parametrize("name", solvers.FAULTY)
def test_a_faulty_solver_is_caught(name):
    method, solver, on_ordinary_data = solvers.FAULTY[name]
    grade = larscheck.check(solver, method, digits=12 if name == "rounded-output" else None)
    assert not grade.ok
    assert bool(failures(grade, "ordinary")) == on_ordinary_data
    if sound := getattr(solver, "func", None):  # the slip itself is seen, not just its solver's other limits
        assert failures(grade) - failures(larscheck.check(sound, method))


@pytest.mark.parametrize(
    ("solver", "methods", "declared"),
    [
        (solvers.in_fractions, ["lar", "lasso", "forward.stagewise"], {}),
        (solvers.with_extra_knots, ["lar", "lasso", "forward.stagewise"], {}),
        (solvers.pcr_by_svd, "pcr", {}),
        (solvers.at_lambda_by_nnls, "lasso", {"tolerance": 1e-7}),
        (solvers.FAULTY["rounded-output"][1], ["lar", "lasso"], {"dtype": "float32"}),
        (lambda X, y, method: larsref.lars(X, y, method).beta, METHODS[:4], {"normalize": True, "intercept": True}),
        (lambda X, y, ncomp: larsref.pls(X, y, ncomp).beta[1:], "pls", {"normalize": True, "intercept": True}),
    ],
)
def test_a_right_solver_raises_no_alarm(solver, methods, declared):
    grade = larscheck.check(solver, methods, **declared)
    assert grade.ok, grade
    assert sum(result.status == "passed" for result in grade.results) > 20


@pytest.mark.parametrize(
    ("solver", "method"),
    [
        (solvers.textbook, "lar"),
        (solvers.textbook, "lasso"),
        (solvers.nipals, "pls"),
        (solvers.pcr_by_eigenvectors, "pcr"),
    ],
)
def test_a_textbook_solver_is_right_on_ordinary_data(solver, method):
    grade = larscheck.check(solver, method)
    assert not failures(grade, "ordinary"), grade


@pytest.mark.parametrize(
    ("name", "equation"),
    [
        ("unsigned-gram", "Notes 2.1"),
        ("one-root", "Notes 2.5"),
        ("misprinted-2.5", "Notes 2.5"),
        ("missed-drop", "Efron 3.1"),
        ("no-last-step", "Notes §2.2 last step"),
        ("stop-sign-of-beta", "Stop (5)"),
        ("stop-at-next-knot", "Stop (5)"),
        ("ascending", "Derived §2 β"),
    ],
)
def test_one_bug_reads_as_one_bug(name, equation):
    method, solver, _ = solvers.FAULTY[name]
    ordinary = [finding for finding in larscheck.check(solver, method).findings if finding.ordinary]
    assert ordinary[0].first.violation.equation == equation
    assert len([finding for finding in ordinary if finding.first.violation]) <= 2


def test_the_grader_tells_the_four_outcomes_apart():
    def outcome(change, **terms):
        grade = larscheck.check(solvers.altered(change), "lar", cases="lar/base", **terms)
        return grade.results[0].outcome, grade.results[0].status, grade.word

    assert outcome(lambda beta: beta) == ("right", "passed", "PASS")
    assert outcome(lambda beta: beta * (1 + 1e-8)) == ("right to d digits", "passed", "PASS")
    assert outcome(lambda beta: beta * (1 + 1e-8), digits=10) == ("right to d digits", "inaccurate", "FAIL")
    assert outcome(lambda beta: beta * 1.002) == ("wrong", "wrong", "FAIL")
    assert outcome(lambda beta: beta * 1.002, tolerance=0.01) == ("undecided", "undecided", "UNDECIDED")


@pytest.mark.parametrize("declared", [{"dtype": "float32"}, {"tolerance": 0.01}])
@pytest.mark.parametrize("name", ["missed-drop", "no-last-step", "lambda-over-n", "stops-after-one", "one-at-a-tie"])
def test_a_declaration_passes_no_case_that_fails_without_it(name, declared):
    method, solver, _ = solvers.FAULTY[name]
    grade = larscheck.check(solver, method, **declared)
    assert not grade.ok
    assert not failures(larscheck.check(solver, method)) & {r.id for r in grade.results if r.status == "passed"}


def test_a_declaration_does_not_let_a_run_pass_by_its_degenerate_cases():
    def wrong_on_ties(X, y):
        return larsref_fit(X, y, method="lasso") * (1.005 if X.shape == (4, 2) else 1)

    some = ["lasso/base", "lasso/tie-orthogonal"]
    assert larscheck.check(wrong_on_ties, cases=some).word == "FAIL"
    assert larscheck.check(wrong_on_ties, cases=some, tolerance=0.01).word == "UNDECIDED"


def test_an_undecided_run_is_no_pass_in_any_format(tmp_path):
    arguments = solvers.altered(lambda beta: beta * 1.002), "lar"
    grade = larscheck.check(*arguments, cases=["lar/base", "lar/zero-y"], tolerance=0.01)
    assert all("UNDECIDED" in FORMATS[name](grade) for name in ("text", "html", "markdown"))
    assert ElementTree.fromstring(FORMATS["junit"](grade)).get("failures") == "1"
    (tmp_path / "known.toml").write_text(known_text(grade, {}))
    assert larscheck.check(*arguments, cases=["lar/base", "lar/zero-y"], tolerance=0.01, known=tmp_path / "known.toml")


@pytest.mark.parametrize(
    ("name", "model"), [("grade-1.json", Grade), ("grade-2.json", Grade), ("counterexample-1.json", Counterexample)]
)
def test_a_file_of_an_earlier_version_opens_whole(name, model):
    text = (ROOT / "tests/checking/stored" / name).read_text()
    assert json.loads(
        model.model_validate_json(text).model_dump_json(exclude_unset=True, exclude_none=True)
    ) == json.loads(text)


def test_what_is_not_declared_is_unsupported():
    grade = larscheck.check(lambda X, y: larsref_fit(X, y, method="lasso"))
    unsupported = [result for result in grade.results if result.status == "unsupported"]
    assert grade.ok
    assert {result.message for result in unsupported} == {
        f"it does not declare {name}" for name in ("t", "positive", "weights", "l2", "penalty_factor")
    }


def refuses(X, y):
    raise NotImplementedError("not yet")


def test_a_run_that_checked_nothing_is_not_green():
    grade = larscheck.check(refuses)
    assert not grade.ok
    assert "could not be graded: it supports none" in str(grade)
    assert ElementTree.fromstring(FORMATS["junit"](grade)).get("failures") == "1"
    with pytest.raises(ValueError, match="no case"):
        larscheck.check(refuses, cases="lasso/no-such")


def test_known_deviations(tmp_path):
    known, some = tmp_path / "known.toml", ["lasso/base", "lasso/tie-orthogonal"]
    known.write_text('\ufeffversion = 1\r\n[deviations]\r\n"lasso/tie-orthogonal" = "ties"\r\n', encoding="utf-8")
    assert not larscheck.check(solvers.textbook, cases=some).ok
    assert larscheck.check(solvers.textbook, cases=some, known=known).ok
    mended = larscheck.check(larsref_fit, cases=some, known=known)
    assert not mended.ok
    assert [result.id for result in mended.unexpected_passes] == ["lasso/tie-orthogonal"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[deviations]", "version = 1"),
        ("version = 2", "version = 1"),
        ('version = 1\n[deviations]\n"lasso/nope" = "x"', "no case has the id 'lasso/nope'"),
        ('version = 1\n[deviations]\n"lasso/base" = ""', "needs a reason"),
        ("version = 1\nlasso/base", "line 2"),
    ],
)
def test_a_bad_known_deviations_file(tmp_path, text, message):
    (tmp_path / "known.toml").write_text(text)
    with pytest.raises(ValueError, match=message):
        larscheck.check(larsref_fit, known=tmp_path / "known.toml")


def test_as_tests_in_a_users_suite(pytester):
    pytester.makefile(".toml", known='version = 1\n[deviations]\n"lar/base" = "a"\n"lar/identity" = "b"')
    pytester.makepyfile("""
        import larscheck
        from larscheck.implementations.adapters import larsref_fit

        def fit(X, y):
            return larsref_fit(X, y, method="lar") * (2 if X.shape == (6, 3) else 1)

        def nothing(X, y):
            raise NotImplementedError

        test_lar = larscheck.as_tests(fit, "lar", known="known.toml")
        test_nothing = larscheck.as_tests(nothing, "stepwise")
    """)
    wanted = ["lar/base", "lar/identity", "lar/tiny-y", "lar/one-column", "lar/diabetes-t3000", "stepwise/base"]
    result = pytester.runpytest("-k", " or ".join(wanted))
    result.assert_outcomes(xfailed=1, failed=3, passed=1, skipped=1)


def test_messages_stay_text_in_every_format():
    def hostile(X, y):
        raise RuntimeError("<script>alert(1)</script> ]]> \x1b[2J \x00 [a](b) | `c`\n# d")

    grade = larscheck.check(hostile, cases="lasso/base")
    drawn = {name: draw(grade) for name, draw in FORMATS.items()}
    assert not any("\x1b" in text or "\x00" in text for text in drawn.values())
    assert "<script>" not in drawn["html"]
    assert r"\<script\>" in drawn["markdown"]
    assert r"\[a\](b)" in drawn["markdown"]
    assert "<script>" in ElementTree.fromstring(drawn["junit"]).find(".//error").get("message")
    assert json.loads(drawn["json"])["version"] == 3
    assert Grade.model_validate_json(drawn["json"]).results == grade.results


def test_verify_looks_between_the_knots():
    X, y = case("tie_must_not_enter")
    beta = larsref.lars(X, y, normalize=False).beta
    assert larscheck.verify(X, y, beta, intercept=True)
    assert larscheck.verify(X, y, beta[[0, -1]], lambdas=[0.5, 0], intercept=True)
    violation = larscheck.verify(X, y, beta[[0, -1]], intercept=True).violation
    assert (violation.step, violation.variable, violation.equation) == (1, 1, "Efron 3.1")


def test_verify_accepts_any_right_split_of_duplicates():
    X, y = case("duplicate_column")
    beta = larsref.lars(X, y, normalize=False).beta
    split = [[0.25, 0, 0.75], [0, 1, 0], [0, 0, 0]]
    assert larscheck.verify(X, y, beta @ split, intercept=True)
    assert not larscheck.verify(X, y, beta @ [[2, 0, -1], *split[1:]], intercept=True)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("size", [1e14, 1e200])
def test_a_wild_beta_cannot_hide_in_its_own_rounding(method, size):
    X, y = case("pls_duplicate_column")
    lambdas = [1, 0.1, 0] if method == "ridge" else None
    assert not larscheck.verify(X, y, size * np.array([[1, 0, 0, -1]] * 3), method, lambdas=lambdas)


def test_verify_does_not_blame_a_noise_direction():
    rng = np.random.default_rng(0)
    X, y = rng.standard_normal((8, 30)) + 50, rng.standard_normal(8)
    X, y = X - X.mean(axis=0), y - y.mean()
    assert larscheck.verify(X, y, solvers.textbook(X, y, "lar"), "lar")
    assert larscheck.verify(X, y, larsref.lars(X, y, "lar", normalize=False).beta, "lar")


@pytest.mark.parametrize(
    ("beta", "message"),
    [
        (np.ones((2, 4)), "a row for each model and 3 columns"),
        ([[1, np.nan, 0]], "nan in row 1, column 2"),
        (None, "real numbers"),
        ("a", "real"),
    ],
)
def test_verify_refuses_what_is_no_result(beta, message):
    with pytest.raises(ValueError, match=message):
        larscheck.verify(*case("base_6x3"), beta)


@pytest.mark.parametrize("method", ["pls", "pcr"])
def test_a_long_column_does_not_hide_the_later_components(method):
    rng = np.random.default_rng(0)
    Z = rng.standard_normal((50, 4))
    X, y = Z * [1e7, 1, 2, 3], Z @ [1, 2, 3, 4] + rng.standard_normal(50)
    beta = getattr(larsref, method)(X, y, scale=False).beta
    assert larscheck.verify(X, y, beta, method, intercept=True)
    assert not larscheck.verify(X, y, beta[[0, 1, 4, 4, 4]], method, intercept=True)
    assert not larscheck.verify(X, y, beta[:1], method, intercept=True)


def test_an_ill_conditioned_path_must_still_go_to_its_end():
    year = np.arange(1980, 2021.0)
    X, y = year[:, None] ** np.arange(1, 5), np.sin((year - 2000) / 8) + np.cos((year - 2000) / 5)
    beta, options = larsref.lars(X, y).beta, {"normalize": True, "intercept": True}
    assert larscheck.verify(X, y, beta, **options)
    assert larscheck.verify(X, y, beta, tolerance=1e-3, **options)
    assert not any(larscheck.verify(X, y, beta[:k], **options) for k in range(1, len(beta) - 4))


def test_large_means_do_not_blind_verify():
    X, y = case("base_6x3")
    X, y, options = X + np.array([1e8, 0, 1e8]), y + 1e7, {"normalize": True, "intercept": True}
    beta = larsref.lars(X, y).beta
    assert larscheck.verify(X, y, beta, **options)
    assert not larscheck.verify(X, y, beta * 1.001, **options)
