"""What the report says on the shipped data, and what it stores. All of it needs live R, and fails without it."""

import gzip
import hashlib
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import larsref
from larscheck.conformance import datasets, witness
from larscheck.conformance.counterparts import DEFINITION_OF
from larscheck.conformance.model import Report
from larscheck.conformance.run import compare_all
from larscheck.definitions.registry import DEFINITIONS
from larscheck.implementations import r
from larscheck.report.conformance import as_text


@pytest.fixture
def report(full_report):
    return Report.model_validate_json((full_report[2] / "report.json").read_bytes())


def test_larsref_agrees_with_r_on_everything(full_report, report):
    status, output, folder = full_report
    assert (status, report.ok, report.r_results, report.version) == (0, True, "live", 3)
    assert str(folder / "report.html") in output
    assert len([line for line in output.splitlines() if not line.startswith("comparing: ")]) <= 24  # not progress
    assert {"numpy", "BLAS"} <= set(report.versions)
    assert {"R", "lars", "pls", "glmnet", "elasticnet", "rpy2"} <= set(report.r_versions)
    assert report.not_compared == []

    real = [data.name for data in report.datasets if not data.hard]
    assert real == [
        "diabetes$x",
        "diabetes$x2",
        "diabetes, raw",
        "mtcars",
        "longley",
        "gasoline",
        "oliveoil",
        "diabetes, serum",
    ]
    for comparison in (c for name in real for c in report.of(name)):
        assert comparison.finding == "agree", comparison
        assert not any("R gives no result" in (q.note or "") for q in comparison.quantities)
        if comparison.variant or comparison.dataset in ("oliveoil", "diabetes, serum"):
            # Both sides keep nearly every digit here, and the order of the rows alone moves that by a whole one.
            assert comparison.larsref.outcome == "right", comparison
        else:
            # The truth shows no more than 15 digits reliably, as it is rounded to float64.
            assert comparison.larsref.correct_digits >= min(comparison.r.correct_digits, 15) - 0.5, comparison
    for comparison in report.of("diabetes$x"):
        assert all(q.note is None for q in comparison.quantities), comparison
        assert comparison.least_digits >= 12, comparison


PATH = "beta intercept actions entry df lambda_ rss r2 arc_length predict(X)"
COMPONENTS = "beta intercept rss r2 weights projection scores loadings y_loadings explained_variance vip cv.rmsep"


@pytest.mark.parametrize(
    ("dataset", "method", "names"),
    [
        ("diabetes, raw", "lar", f"{PATH} cp cv.error cv.se"),
        ("diabetes, raw", "pcr", COMPONENTS),
        ("mtcars", "weighted lasso", f"{PATH} sigma2 aic bic"),
        ("mtcars", "weighted pls", COMPONENTS),
        ("mtcars", "weighted ridge", "beta intercept rss r2 df predict(X)"),
        ("mtcars", "lasso.ols", "beta intercept rss r2 predict(X)"),
        *(("mtcars", method, "beta") for method in ("elastic net", "elastic net at λ", "penalty factors at λ")),
        *(("oliveoil", method, COMPONENTS) for method in ("pls kernelpls", "pls oscorespls", "simpls", "pcr")),
    ],
)
def test_what_r_has_too_is_compared_with_it(report, dataset, method, names):
    (comparison,) = [c for c in report.of(dataset) if c.method == method]
    assert set(names.split()) <= {q.name for q in comparison.quantities if q.matches and q.meets_definition}
    if names == COMPONENTS:
        assert "cv(scale=False).jackknife_se" in {q.name for q in comparison.quantities if q.matches}


def test_every_method_is_compared_with_each_option_that_it_takes(report):
    for method, definition in DEFINITIONS.items():
        made = [c for c in report.comparisons if DEFINITION_OF[c.method] is definition]
        tried = {name for c in made for name in c.options} | {"responses" for c in made if c.dataset == "oliveoil"}
        assert tried == {"weights", "l2", "penalty_factor", "responses"} & set(definition.options), method


def test_an_r_with_only_lars_and_pls_gets_a_report_that_says_what_it_lacks(command, monkeypatch):
    sound = r._versions
    monkeypatch.setattr(r, "_versions", lambda packages: sound(packages) | {"glmnet": "", "elasticnet": ""})
    monkeypatch.setattr(r, "libraries_of_profile", list)
    status, output, _ = command("larscheck", "report", "--y", "y", "--columns", "bmi,ltg,map")
    report = Report.model_validate_json(Path("larscheck-report/report.json").read_bytes())
    assert (status, report.r_results, report.tally) == (0, "live", "R agrees in 22.")
    for text in (output, Path("larscheck-report/report.html").read_text(encoding="utf-8")):
        assert "Not compared: elastic net. R lacks the package elasticnet." in text
        assert "all three at λ. R lacks the package glmnet." in text


def test_a_report_on_large_data_says_that_it_leaves_out_the_variants():
    rng = np.random.default_rng(0)
    data = datasets.from_frame("wide", "", pd.DataFrame(rng.normal(size=(6, 51))), pd.Series(rng.normal(size=6)))
    report, _ = compare_all([data], witness.Live())
    assert len(report.comparisons) == 8
    assert "Not compared: the variants." in as_text(report)


def test_the_first_screen_shows_the_four_properties(full_report, report):
    _, output, folder = full_report
    assert len(report.properties) == 4
    for result in report.properties:
        assert result.error < 1e-14
        assert result.claim in output
        assert result.claim in (folder / "report.html").read_text(encoding="utf-8")


def test_it_records_the_options_the_folds_and_a_hash_of_the_data(report, diabetes):
    (info,) = [data for data in report.datasets if data.name == "diabetes, raw"]
    assert info.options == {"normalize": True, "intercept": True, "ncomp": 10}
    assert info.folds == [row % 5 + 1 for row in range(442)]
    assert info.columns == list(diabetes[0].columns)
    assert info.sha256 == hashlib.sha256(np.column_stack(diabetes).astype("<f8").tobytes()).hexdigest()


def test_where_r_is_wrong_the_report_shows_why(report):
    (tiny,) = report.of("tiny y")
    assert (tiny.finding, tiny.larsref.outcome, tiny.r.outcome) == ("R is wrong", "right", "wrong")
    assert "least squares" in tiny.r.evidence
    assert tiny.r.correct_digits < 1 < 14 < tiny.larsref.correct_digits


@pytest.mark.parametrize(("version", "comparisons"), [(1, 16), (2, 4)])
def test_a_report_of_an_older_version_opens_whole(version, comparisons):
    stored = gzip.decompress(Path(__file__).with_name("stored").joinpath(f"report-{version}.json.gz").read_bytes())
    report = Report.model_validate_json(stored)
    assert report.model_dump(exclude_unset=True) == json.loads(stored)
    assert report.version == version
    assert as_text(report).startswith(f"PASS: larsref is right in all {comparisons} comparisons.")


def test_a_report_that_falls_back_on_the_recording_says_why(monkeypatch):
    def too_old(*packages, optional):
        raise r.NoR("R 4.3.3 is too old")

    monkeypatch.setattr(r, "versions", too_old)
    report, _ = compare_all(datasets.shipped()[2:3], witness.choose("auto"))
    assert "RECORDED" in as_text(report)
    assert "R 4.3.3 is too old" in as_text(report)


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


def test_the_recording_is_what_live_r_gives():
    live, recorded = witness.Recorder(), witness.Recorded()
    compare_all(datasets.shipped()[:2], live)
    assert recorded.versions["lars"] == live.versions["lars"]

    def same(now, then):
        if isinstance(now, dict):
            assert now.keys() == then.keys()
            for name in now:
                has_free_sign = name in ("scores", "loadings", "y_loadings", "weights", "projection", "new_scores")
                same(*((abs(now[name]), abs(then[name])) if has_free_sign else (now[name], then[name])))
        else:
            assert_allclose(now, then, atol=1e-9 * abs(then).max())

    assert len(live.replies) > 15
    for key, reply in live.replies.items():
        same(reply.value, recorded.replies[key].value)
    # What R does on the hard inputs depends on rounding, so only their presence is checked.
    report, _ = compare_all(datasets.shipped(), recorded)
    assert report.ok
    assert witness.NOT_RECORDED not in report.model_dump_json()
