"""R through rpy2, and the conformance report. All of it needs live R, and fails without it."""

import json
import subprocess
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from support import case, case_file, printed_entry_time

import larsref
from larscheck.cases import strategies
from larscheck.conformance import datasets
from larscheck.conformance.model import Report
from larscheck.conformance.run import compare, compare_all
from larscheck.conformance.study import Study
from larscheck.conformance.witness import Live, Recorded, Recorder
from larsref.results import path
from larsref.text import lar

PLAIN = {"normalize": False, "intercept": True}


def raw_diabetes():
    return datasets.shipped()[0]


def test_larsref_agrees_with_r_on_everything(full_report):
    status, output, folder = full_report
    report = Report.model_validate_json((folder / "report.json").read_bytes())
    assert (status, report.ok, report.r_results) == (0, True, "live")
    assert str(folder / "report.html") in output
    assert len(output.splitlines()) < 20
    assert {"numpy", "BLAS"} <= set(report.versions)
    assert {"R", "lars", "pls", "rpy2"} <= set(report.r_versions)

    real = [data.name for data in report.datasets if not data.hard]
    assert real == ["diabetes$x", "diabetes$x2", "diabetes, raw", "mtcars", "longley", "gasoline"]
    for comparison in (c for name in real for c in report.of(name)):
        assert comparison.finding in ("agree", "R is less accurate"), comparison
        assert not any("R gives no result" in (q.note or "") for q in comparison.quantities)
        # The arbiter shows no more than 15 digits reliably, as its result is rounded to float64.
        assert comparison.larsref.correct_digits >= min(comparison.r.correct_digits, 15) - 0.5, comparison
    for comparison in report.of("diabetes$x"):
        assert all(q.matches and q.digits >= 12 for q in comparison.quantities), comparison


def test_where_r_is_wrong_the_report_shows_why(full_report):
    report = Report.model_validate_json((full_report[2] / "report.json").read_bytes())
    (tiny,) = report.of("tiny y")
    assert (tiny.finding, tiny.larsref.meets_definition, tiny.r.meets_definition) == ("R is wrong", True, False)
    assert "least squares" in tiny.r.evidence
    assert tiny.r.correct_digits < 1 < 14 < tiny.larsref.correct_digits


def test_the_known_figures_on_rs_diabetes():
    x, x2 = datasets.from_r("diabetes$x"), datasets.from_r("diabetes$x2")
    lasso = larsref.lars(x.X, x.y)
    assert_allclose([lasso.lambda_[0], lasso.norm[-1]], [949.4353, 3460.0050], atol=1e-4)
    stopped = larsref.lars(x.X, x.y, t=1000).beta[-1]
    assert_allclose(stopped[[2, 3, 6, 8]], [456.529008, 113.637439, -35.035852, 394.797700], atol=1e-6)
    for method, step, cp in [("lar", 7, 8.8775), ("forward.stagewise", 8, 5.5970), ("stepwise", 6, 8.0048)]:
        fit = larsref.lars(x.X, x.y, method)
        assert (fit.best_step(), round(fit.cp.min(), 4)) == (step, cp)
    assert [larsref.lars(x2.X, x2.y, method).steps for method in ("lar", "lasso")] == [64, 104]


@seed(0)  # otherwise any edit to this test draws other designs
@settings(max_examples=25)
@given(st.sampled_from(["tall", "wide", "correlated"]).flatmap(strategies.continuous))
def test_random_designs_against_live_r(design):
    X, y = design
    study = Study(datasets.Dataset("random", "", X, y, tuple(f"x{j}" for j in range(X.shape[1]))), Live())
    for method in study.data.labels:
        comparison = compare(study, method)
        assert comparison.ok, comparison
        if method in ("lar", "lasso") and len(y) > X.shape[1] + 1:
            assert comparison.finding == "agree", comparison


def test_the_misprinted_step_length_turns_the_report_red(command, monkeypatch):
    monkeypatch.setattr(lar, "entry_time", printed_entry_time)
    status, output, _ = command("larscheck", "report", "--y", "y")
    assert status == 1
    assert output.startswith("FAIL")
    findings = {
        c["method"]: c["finding"] for c in json.loads(Path("larscheck-report/report.json").read_bytes())["comparisons"]
    }
    assert (findings["lar"], findings["pcr"]) == ("larsref is wrong", "agree")


def test_a_figure_that_only_r_can_check_is_a_disagreement(monkeypatch):
    monkeypatch.setattr(path.LarsPath, "r2", property(lambda self: 1 - self.rss / self.rss[1]))
    comparison = compare(Study(raw_diabetes(), Live()), "lar")
    assert comparison.finding == "disagree"
    assert [q.name for q in comparison.quantities if not q.matches] == ["R²"]


def test_r_being_wrong_does_not_excuse_us(monkeypatch):
    monkeypatch.setattr(lar, "entry_time", printed_entry_time)
    (tiny,) = [data for data in datasets.shipped() if data.name == "tiny y"]
    assert compare(Study(tiny, Live()), "lasso").finding == "larsref is wrong"


def blame_rounding(monkeypatch, function, rows=None, **limits):
    """Make a function of larsref stop at these limits and blame rounding; if `rows` is given, only on fewer rows."""
    sound = getattr(larsref, function)

    def broken(X, y, *arguments, **options):
        if rows and (y is None or len(y) >= rows):
            return sound(X, y, *arguments, **options)
        return replace(sound(X, y, *arguments, **options | limits), stop=larsref.Stop.ROUNDING)

    monkeypatch.setattr(larsref, function, broken)


@pytest.mark.parametrize(
    ("label", "function", "limits"),
    [
        ("lar", "lars", {"max_steps": 3}),
        ("stepwise", "lars", {"max_steps": 3}),
        ("lasso", "lars", {}),
        ("pls kernelpls", "pls", {}),
        ("pcr", "pcr", {}),
    ],
)
def test_rounding_is_no_excuse_on_well_conditioned_data(monkeypatch, label, function, limits):
    blame_rounding(monkeypatch, function, **limits)
    comparison = compare(Study(raw_diabetes(), Live()), label)
    assert (comparison.finding, comparison.r.meets_definition) == ("larsref is wrong", True)
    assert "stops for rounding only if" in comparison.larsref.evidence


def test_rounding_is_no_excuse_in_a_well_conditioned_fold(monkeypatch):
    data = raw_diabetes()
    blame_rounding(monkeypatch, "lars", rows=len(data.y), max_steps=3)
    monkeypatch.setattr(larsref, "cv", partial(larsref.cv, max_steps=3))
    comparison = compare(Study(data, Live()), "lar")
    assert comparison.finding == "larsref is wrong"
    assert "in fold 1 larsref's step 3" in comparison.larsref.evidence


@pytest.mark.parametrize(("gap", "excused"), [(0, False), (1e-6, False), (1e-10, True)])
def test_rounding_excuses_a_short_path_only_on_nearly_singular_data(monkeypatch, gap, excused):
    X, y = case("pls_duplicate_column")
    X[0, -1] += gap
    blame_rounding(monkeypatch, "lars", max_steps=1)
    data = datasets.Dataset("near copy", "", X, y, tuple("abcd"), hard=True)
    assert compare(Study(data, Live()), "lar").larsref.meets_definition == excused


def test_the_recording_is_what_live_r_gives():
    live, recorded = Recorder(), Recorded()
    compare_all([raw_diabetes()], live)
    assert recorded.versions["lars"] == live.versions["lars"]

    def same(now, then):
        if isinstance(now, dict):
            assert now.keys() == then.keys()
            for name in now:
                vectors = name in ("scores", "loadings", "weights", "new_scores")  # their signs are free
                same(*((abs(now[name]), abs(then[name])) if vectors else (now[name], then[name])))
        else:
            assert_allclose(now, then, atol=1e-9 * abs(then).max())

    assert len(live.replies) > 15
    for key, reply in live.replies.items():
        same(reply.value, recorded.replies[key].value)
    # What R does on the hard inputs depends on rounding, so only their presence is checked.
    report, _ = compare_all(datasets.shipped(), recorded)
    assert report.ok
    assert "not in the recording" not in report.model_dump_json()


@pytest.mark.parametrize(
    "name", ["double_drop", "constant_column", "y_constant", "wide_4x6", "duplicate_column", "y_in_span"]
)
def test_a_users_degenerate_file_does_not_fail_us(command, name, tmp_path):
    status, output, _ = command("larscheck", "report", case_file(name, tmp_path), "--y", "y")
    assert status == 0, output


@pytest.mark.parametrize(
    "table",
    [
        "data.frame(state.x77[, -5], y = state.x77[, 5])",  # columns in very different units
        "data.frame(model.matrix(~spray, InsectSprays)[, -1], y = InsectSprays$count)",  # equal singular values
    ],
)
def test_a_users_ordinary_file_does_not_fail_us(command, table):
    subprocess.run(["Rscript", "-e", f"write.csv({table}, 'data.csv')"], check=True)
    status, output, _ = command("larscheck", "report", "data.csv", "--y", "y")
    assert status == 0, output
