"""Fits that live R has saved, through larscheck.reproduce and larscheck report --fit."""

import gzip
import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Lasso

import larscheck
from larscheck.saved.model import FitReport


@pytest.fixture(scope="module")
def saved_by_r(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fits")
    subprocess.run(["Rscript", Path(__file__).with_name("saved_fits.R")], cwd=folder, check=True)
    return folder


@pytest.fixture(autouse=True)
def beside_the_fits(saved_by_r, tmp_path, monkeypatch):
    shutil.copytree(saved_by_r, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cars(beside_the_fits):
    table = pd.read_csv("cars.csv", index_col=0)
    return table.drop(columns="mpg"), table["mpg"]


def run(code, **names):
    exec(code, names)
    return names


def assert_code_repeats(result, **names):
    names = run(result.code, **names)
    np.testing.assert_allclose(names["beta"], result.beta, rtol=1e-9, atol=1e-12)
    np.testing.assert_allclose(names["intercept"], result.intercept, rtol=1e-9, atol=1e-12)
    return names


def digits(result):
    return {each.name: each.digits for each in result.details.quantities}


@pytest.mark.parametrize("name", ["lasso", "lar", "forward.stagewise", "stepwise", "lars_raw"])
def test_each_type_of_lars(name, cars):
    result = larscheck.reproduce(f"{name}.rds", *cars)
    assert result.ok
    assert min(digits(result)[each] for each in ("coefficients", "λ", "RSS", "df", "Cp")) > 10
    assert_code_repeats(result, X=cars[0], y=cars[1])


def test_a_path_that_was_cut_short_has_another_cp_and_says_why(cars):
    result = larscheck.reproduce("lars_cut.rds", *cars)
    assert result.ok
    assert "max_steps=3" in result.code
    assert "R takes σ̂² from its last step" in repr(result)


@pytest.mark.parametrize("name", ["gasoline", "oliveoil", "simpls", "ozone", "terms", "own_scale"])
def test_pls_with_its_own_data_and_segments(name):
    result = larscheck.reproduce(f"{name}.rds")
    assert result.ok
    compared = ("coefficients", "intercepts", "explained variance", "RMSEP", "adjCV", "held-out predictions")
    assert min(digits(result)[each] for each in compared) > 10
    assert_code_repeats(result)


def test_the_printed_code_gives_the_adjcv_that_r_prints():
    cv = run(larscheck.reproduce("ozone.rds").code)["cv"]
    np.testing.assert_allclose(cv.adjusted_rmsep[1:], np.loadtxt("ozone_adjcv.txt"), rtol=1e-10)


def test_the_model_frame_is_coded_as_by_r():
    expected, X = pd.read_csv("terms_x.csv", index_col=0), larscheck.read_fit("terms.rds").X
    assert list(X) == list(expected)
    np.testing.assert_allclose(X, expected, atol=1e-13)


@pytest.mark.parametrize(
    "name",
    [
        *("contrasts", "countdown", "uncentred", "in_a_function", "long_formula", "lars_do_call"),
        *("ozone_bzip2", "ozone_xz", "ozone_FALSE", "ozone_version2"),
    ],
)
def test_other_ways_to_make_and_save_a_fit(name):
    result = larscheck.reproduce(f"{name}.rds")
    assert result.ok
    assert_code_repeats(result)


def test_crossval_applies_the_formula_in_each_segment():
    result = larscheck.reproduce("crossval.rds")
    assert result.ok
    assert "anew in each segment" in repr(result)


def test_a_copied_column_changes_only_how_r_counts():
    result = larscheck.reproduce("lars_copy.rds")
    assert result.ok
    assert "df: Some columns depend on others" in repr(result)


def test_a_tie_blames_neither_side():
    result = larscheck.reproduce("tie.rds")
    assert result.status == "UNDECIDED"
    assert "at a tie" in repr(result)


def test_components_past_the_rank_are_named_as_the_cause():
    result = larscheck.reproduce("past_the_rank.rds")
    assert not result.ok
    assert "Only 2 components exist" in repr(result)


@pytest.mark.parametrize(
    "name", ["ridge", "no_intercept", "factors", "net_factors", "positive", "positive_net", "ones"]
)
def test_a_converged_glmnet_has_many_digits(name, cars):
    result = larscheck.reproduce(f"{name}.rds", *cars)
    assert result.ok
    assert result.details.theirs.digits > 7
    assert_code_repeats(result, X=cars[0], y=cars[1])


@pytest.mark.parametrize(("name", "said"), [("scaled_x", "scale(X)"), ("scaled_both", "scale(y)")])
def test_a_fit_to_scaled_data(name, said, cars):
    result = larscheck.reproduce(f"{name}.rds", *cars)
    assert result.ok
    assert result.details.theirs.digits > 7
    assert said in result.details.notes[-1]
    assert_code_repeats(result, X=cars[0], y=cars[1])


def test_glmnet_stops_early_by_default(cars):
    result = larscheck.reproduce("glmnet.rds", *cars)
    assert result.summary == "SAME: larsref gives the same model, to 2 digits, since glmnet stops early."


def test_variables_in_the_call_are_inferred_or_asked_for(cars):
    weights = pd.read_csv("weighted.csv")["w"].to_numpy()
    result = larscheck.reproduce("weighted.rds", *cars, weights=weights)
    assert result.details.theirs.digits > 7
    assert [note.split()[-1] for note in result.details.notes] == ["0.35.", "FALSE."]
    assert_code_repeats(result, X=cars[0], y=cars[1], weights=weights)
    with pytest.raises(ValueError, match="Its call has weights"):
        larscheck.reproduce("weighted.rds", *cars)
    with pytest.raises(ValueError, match=r"fit\$call\$penalty.factor <- "):
        larscheck.reproduce("unknown_factors.rds", *cars)
    assert larscheck.reproduce("told_factors.rds", *cars).ok


def test_an_argument_may_be_named_by_its_start(cars):
    result = larscheck.reproduce("short_names.rds", *cars)
    assert result.ok
    assert "alpha = 0.5" in result.details.analysis


@pytest.mark.parametrize(("name", "least"), [("cv", 2), ("cv_lasso", 8), ("cv_net", 8)])
def test_the_curve_of_cv_glmnet(name, least, cars):
    result = larscheck.reproduce(f"{name}.rds", *cars)
    assert result.ok
    assert digits(result)["cross-validated error"] > least
    found = assert_code_repeats(result, X=cars[0], y=cars[1])["cv_error"]
    cvm = subprocess.check_output(["Rscript", "-e", f"cat(sprintf('%.17g', readRDS('{name}.rds')$cvm))"], text=True)
    np.testing.assert_allclose(found, np.array(cvm.split(), dtype=float), atol=found.max() * 10.0**-least)


def test_cv_glmnet_without_its_folds_says_how_to_keep_them(cars):
    assert "keep = TRUE" in repr(larscheck.reproduce("cv_no_folds.rds", *cars))


@pytest.mark.parametrize("name", ["lars", "pls", "press", "glmnet", "lambda"])
def test_a_fit_that_was_changed_fails(name, command):
    data = [] if name in ("pls", "press") else ["cars.csv", "--y", "mpg"]
    status, output, _ = command("larscheck", "report", *data, "--fit", f"changed_{name}.rds")
    assert (status, output.split(":")[0]) == (1, "DIFFERENT")


def with_one_typo(X, y):
    return X.assign(wt=X["wt"].where(X.index != "Valiant", 3.64)), y


OTHER_DATA = {
    "fewer rows": lambda X, y: (X[1:], y[1:]),
    "fewer columns": lambda X, y: (X.drop(columns="hp"), y),
    "a typo": with_one_typo,
    "another y": lambda X, y: (X, np.log(y)),
    "y in another order": lambda X, y: (X, y.to_numpy()[::-1]),
    "columns in another order": lambda X, y: (X.to_numpy()[:, ::-1], y),
}


@pytest.mark.parametrize("change", OTHER_DATA)
@pytest.mark.parametrize("name", ["lasso", "lars_raw", "no_frame", "glmnet", "glmnet_half", "ridge"])
def test_other_data_is_named_and_r_is_not_blamed(name, change, cars):
    with pytest.raises(ValueError, match="not the data that was fitted"):
        larscheck.reproduce(f"{name}.rds", *OTHER_DATA[change](*cars))


def test_the_order_of_the_rows_matters_where_the_fit_has_its_own(cars):
    X, y = cars[0][::-1], cars[1][::-1]
    assert larscheck.reproduce("lasso.rds", X, y).ok
    for name in ("cv", "own_scale"):
        with pytest.raises(ValueError, match="rows are in another order"):
            larscheck.reproduce(f"{name}.rds", X, y)


def test_nothing_in_the_call_is_run(cars):
    result = larscheck.reproduce("side_effect.rds", *cars)
    assert result.details.notes == ["alpha is a variable in the call. The coefficients show 0.5."]
    assert not Path("ran").exists()


def test_names_and_paths_stay_text(command):
    status, output, _ = command("larscheck", "report", "it's odd.csv", "--y", "mpg", "--fit", "odd_names.rds")
    assert status == 0
    code = output.split("This Python repeats it:")[1].split("\nOpen ")[0]
    assert run(code)["X"].columns[2] == "größe\\"
    assert not Path("ran").exists()
    assert "<script>" not in Path("larscheck-report/report.html").read_text(encoding="utf-8")


REFUSED = {
    "binomial": "its family is binomial",
    "offset": "with an offset",
    "limits": "with lower.limits",
    "lm": "has the class 'lm'",
    "cppls": "its method is 'cppls'",
    "ascii": "not an .rds file in R's usual binary format",
    "workspace": "a workspace (.RData)",
    "lasso": "does not hold its data",
    "absent": "cannot read absent.rds",
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_cannot_be_repeated_is_refused(name, command):
    status, _, error = command("larscheck", "report", "--fit", f"{name}.rds")
    assert status == 2
    assert REFUSED[name] in error
    assert not Path("larscheck-report").exists()


def test_a_class_without_its_parts(cars):
    with pytest.raises(ValueError, match=r"fit\$beta is missing"):
        larscheck.reproduce("hollow.rds", *cars)


@pytest.mark.parametrize("name", ["ozone", "ozone_FALSE", "ozone_xz", "ozone_bzip2"])
def test_a_file_that_is_cut_off(name):
    whole = Path(f"{name}.rds").read_bytes()
    for length in (20, len(whole) // 3, len(whole) - 2):
        Path("cut.rds").write_bytes(whole[:length])
        with pytest.raises(ValueError, match="cut off or damaged"):
            larscheck.read_fit("cut.rds")


def test_the_limits_on_a_file(monkeypatch):
    monkeypatch.setattr("larscheck.saved.rds.MAX_OBJECTS", 100)
    with pytest.raises(ValueError, match="more than 100 strings"):
        larscheck.read_fit("ozone.rds")
    monkeypatch.setattr("larscheck.saved.rds.MAX_BYTES", 1_000_000)
    Path("large.rds").write_bytes(gzip.compress(b"X\n" + bytes(5_000_000)))
    with pytest.raises(ValueError, match="larger than 1,000,000 bytes"):
        larscheck.read_fit("large.rds")


def test_the_command_writes_a_report_whose_code_runs(command):
    words = ["weighted.csv", "--y", "mpg", "--weights", "w", "--fit", "weighted.rds", "--out", "out"]
    status, output, _ = command("larscheck", "report", *words)
    assert (status, output[:5]) == (0, "SAME:")
    stored = Path("out/report.json").read_text(encoding="utf-8")
    assert (json.loads(stored)["format"], json.loads(stored)["version"]) == ("larscheck-fit-report", 1)
    (fit,) = FitReport.model_validate_json(stored).fits
    names = run(fit.python)
    found = [names["intercept"][-1], *names["beta"][-1]]
    np.testing.assert_allclose(found, [each.theirs for each in fit.coefficients], rtol=1e-6)
    assert fit.headline in Path("out/report.html").read_text(encoding="utf-8")


def test_a_file_with_factors_and_missing_values_is_the_data_of_a_formula(command):
    words = ["air.csv", "--y", "Ozone", "--drop-missing", "--fit", "ozone.rds"]
    assert "None is named 'Month6'" in command("larscheck", "report", *words)[2]
    status, output, _ = command("larscheck", "report", *words, "--factor", "Month")
    assert status == 0
    assert len(run(output.split("This Python repeats it:")[1].split("\nOpen ")[0])["cv"].folds) == 10


@pytest.mark.parametrize("words", [["--method", "pls"], ["--folds", "4"], ["--r", "live"], ["--y", "mpg"]])
def test_options_that_a_fit_would_ignore_are_refused(words, command):
    assert command("larscheck", "report", "--fit", "ozone.rds", *words)[0] == 2


def test_two_saved_fits(command):
    status, output, _ = command(
        "larscheck", "report", "cars.csv", "--y", "mpg", "--fit", "lasso.rds", "--fit", "lars_raw.rds"
    )
    assert status == 0
    assert "- Centring: lasso.rds centres" in output
    assert "- Scaling: lasso.rds scales" in output


@pytest.mark.parametrize("name", ["glmnet_half", "glmnet"])
def test_glmnet_against_scikit_learn(name, cars):
    in_r, in_python = (larscheck.reproduce(fit, *cars) for fit in (f"{name}.rds", Lasso(0.5).fit(*cars)))
    explained = in_r.difference_from(in_python)
    assert "- Scaling: glmnet scales" in explained
    assert f"λ = {0.5 * 32**0.5:.7g}" in explained
    assert f"λ = {0.5 * 32:g}" in explained


def test_fits_that_differ_in_their_input(cars):
    plain, with_factors = (larscheck.reproduce(f"{name}.rds", *cars) for name in ("glmnet", "factors"))
    assert "different penalty factors" in plain.difference_from(with_factors)
    assert "different rows or columns" in plain.difference_from(larscheck.reproduce("ozone.rds"))


def test_an_rpy2_object():
    script = """
import larscheck
from rpy2 import robjects
fit = robjects.r('pls::plsr(mpg ~ ., 3, data = mtcars, validation = "LOO")')
found = larscheck.reproduce(fit)
exec(found.code)
print(found.ok, (beta == found.beta).all())
try:
    larscheck.reproduce(robjects.r('quote(file.create("ran"))'))
except ValueError as error:
    print(error)
"""
    output = subprocess.check_output([sys.executable, "-c", script], text=True)  # R can be embedded only once
    assert output.startswith("True True\nfit: it is not an R list")
    assert not Path("ran").exists()
