"""`larscheck verify` on coefficients as R, pandas and NumPy write them."""

import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso

import larsref
from larsref.tables.coefficients import read_coefficients

WRITTEN_BY_R = """
suppressMessages({library(lars); library(pls); library(glmnet)})
d <- read.csv("plant.csv"); X <- as.matrix(d[1:4]); y <- d$yield
save <- function(name, x) write.csv(if (isS4(x)) as.matrix(x) else x, paste0(name, ".csv"))
exact <- function(...) glmnet(X, y, ..., control = list(thresh = 1e-22, maxit = 1e7))
save("lars_one", coef(lars(X, y), s = 2.5))
save("lar_one", coef(lars(X, y, "lar"), s = 2.5))
save("lars_several", coef(lars(X, y), s = c(0.2, 0.5), mode = "fraction"))
save("lars_transposed", t(coef(lars(X, y))))
save("pls_intercept", coef(plsr(y ~ X, 3), intercept = TRUE))
save("pls_all", plsr(y ~ X, 3)$coefficients)
save("pls_some", coef(plsr(y ~ X, 3), ncomp = c(1, 3)))
save("pls_increments", coef(plsr(y ~ X, 3), comps = 1:2))
save("pls_uncentred", coef(plsr(y ~ X, 2, scale = TRUE, center = FALSE)))
save("pcr_responses", coef(pcr(cbind(yield, salt) ~ ., 2, data = d), ncomp = 1:2, intercept = TRUE))
save("lm", coef(lm(y ~ X)))
save("glmnet_grid", coef(exact()))
save("glmnet_default", coef(glmnet(X, y)))
save("glmnet_half", coef(glmnet(X, y, lambda = 0.5)))
save("glmnet_cv", coef(cv.glmnet(X, y, foldid = rep(1:3, 8), control = list(thresh = 1e-22))))
save("glmnet_beyond", coef(exact(lambda = c(1, 0.3)), s = 0.1))
save("glmnet_net", coef(exact(lambda = 0.05, alpha = 0.5), s = 0.05))
save("glmnet_nets", coef(exact(lambda = c(0.5, 0.2, 0.05), alpha = 0.5)))
save("glmnet_ridge", coef(exact(lambda = 2, alpha = 0), s = 2))
save("glmnet_uncentred", coef(exact(lambda = 0.1, intercept = FALSE), s = 0.1))
states <- data.frame(state.x77, state.region); write.csv(states, "states.csv")
save("glmnet_default_nets", coef(glmnet(model.matrix(Life.Exp ~ ., states)[, -1], states$Life.Exp, alpha = 0.5)))
write.csv(mtcars, "cars.csv"); grid <- 10^seq(10, -2, length = 100)
save("glmnet_between", coef(glmnet(as.matrix(mtcars[-1]), mtcars$mpg, alpha = 0, lambda = grid), s = 50))
data(gasoline); write.csv(gasoline, "gasoline.csv")
save("gasoline_nets", coef(glmnet(gasoline$NIR, gasoline$octane, alpha = 0.5))[, c(1, 20, 40, 60)])
ridge <- glmnet(gasoline$NIR, gasoline$octane, alpha = 0); write(ridge$lambda[97], "lambda.txt")
save("gasoline_ridge", coef(ridge)[, c(50, 97)])
save("gasoline_pls", coef(plsr(octane ~ NIR, 2, data = gasoline)))
"""
PLANT = ["plant.csv", "--y", "yield"]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("coefficients")
    shutil.copytree(Path(__file__).with_name("field"), folder, dirs_exist_ok=True)
    subprocess.run(["Rscript", "-e", WRITTEN_BY_R], cwd=folder, check=True)
    return folder


@pytest.fixture
def verify(command, files):
    shutil.copytree(files, ".", dirs_exist_ok=True)

    def run(name, options="", data=PLANT):
        status, output, error = command("larscheck", "verify", *data, "--coef", f"{name}.csv", *options.split())
        return status, output + error

    return run


@pytest.fixture
def plant(files):
    table = pd.read_csv(files / "plant.csv")
    return table.drop(columns="yield"), table["yield"]


@pytest.mark.parametrize(
    ("name", "options", "said"),
    [
        ("glmnet_one_as_R_writes", "", f"the lasso at λ = {0.3 * 24**0.5:.7g}, with scaling"),
        ("glmnet_one_as_R_writes", "", "as lasso at the given λ"),
        ("lars_one", "", "λ was found from the numbers, so it was not checked"),
        ("lar_one", "--method lar", "LAR at step 1.5"),
        ("lars_several", "", "judged as a grid"),
        ("lars_transposed", "--path", "Right, to rounding"),
        ("glmnet_grid", "", "values of λ"),
        ("glmnet_cv", "", "glmnet's lambda"),
        ("lm", "--lambdas 0", "That is least squares"),
    ],
)
def test_what_r_writes_passes(verify, name, options, said):
    status, output = verify(name, options)
    assert (status, said in output) == (0, True), output


@pytest.mark.parametrize(
    ("name", "advice", "said"),
    [
        ("pls_R_default", "--no-scale", "PLS at each number of components, without scaling"),
        ("pls_R_scaled", "--per-scaled-column sample-sd", "R's scale=TRUE"),
        ("pls_as_R_writes", "--per-scaled-column sample-sd", "temp 0.4628992, ph -3.579756, flow 0.01554925"),
        ("pls_intercept", "--no-scale", "PLS at 3 components"),
        ("pls_all", "--no-scale", "each number of components"),
        ("pls_some", "--no-scale", "1 component, 3 components"),
        ("pls_uncentred", "--no-intercept --scale-by-sd --per-scaled-column sample-sd", "2 components"),
        ("glmnet_net", "--l2 0.00", "elastic net"),
        ("glmnet_nets", "--l2-per-lambda 0.0", "3 values of λ"),
        ("glmnet_ridge", "--method ridge", "ridge regression"),
        ("glmnet_uncentred", "--no-intercept --scale-by-sd", "without centring"),
    ],
)
def test_another_convention_fails_and_the_advice_makes_it_pass(verify, name, advice, said):
    status, output = verify(name)
    assert (status, said in output) == (1, True), output
    options = re.search(r"^Pass (.*)\. The verdict", output, re.M)[1]
    assert options.startswith(advice)
    assert verify(name, options)[0] == 0


def test_several_responses_as_r_writes_them(verify):
    data = ["plant.csv", "--y", "salt,yield"]
    assert verify("pcr_responses", "--method pcr --no-scale", data)[0] == 0
    status, output = verify("pcr_responses", "--exclude salt")
    assert (status, "it has several responses" in output) == (2, True)


def test_the_prefix_of_a_matrix_may_be_dropped(verify):
    assert verify("gasoline_pls", "--no-scale", ["gasoline.csv", "--y", "octane"])[0] == 0


def test_one_row_is_one_model(verify):
    status, output = verify("ortho_at_lambda2", "--no-scale --no-intercept", ["ortho.csv", "--y", "y"])
    assert (status, "the lasso at λ = 2," in output) == (0, True)
    assert re.search(r"‖β‖₁ +4\n", output)


def test_wavelengths_are_names(command, verify):
    data = ["wavelengths.csv", "--y", "y"]
    Path("path.csv").write_text(command("larsref", "fit", *data, "--format", "csv")[1])
    assert verify("path", "--path", data)[0] == 0


@pytest.mark.parametrize(
    ("name", "status", "start", "said"),
    [
        ("glmnet_beyond", 1, "FAIL", "s = 0.1, but the numbers are those at glmnet's s = 0.3."),
        ("glmnet_default", 1, "UNDECIDED", "To accept it as it is, pass --digits 4"),
        ("lm", 1, "UNDECIDED", "It is least squares"),
        ("pls_increments", 2, "larscheck", "what one component adds"),
    ],
)
def test_what_cannot_pass_says_why(verify, name, status, start, said):
    found, output = verify(name)
    assert (found, output.startswith(start), said in output) == (status, True, True), output


def test_the_ridge_term_of_a_default_grid_is_found(verify):
    output = verify("glmnet_default_nets", "--baseline state.region=Northeast", ["states.csv", "--y", "Life.Exp"])[1]
    y = pd.read_csv("states.csv")["Life.Exp"]
    found = float(re.search(r"Pass --l2-per-lambda (\S+)\. ", output)[1])
    assert found == pytest.approx(1 / np.linalg.norm(y - y.mean()), rel=1e-3)


def test_ridge_between_the_values_of_its_grid_is_not_called_wrong(verify):
    status, output = verify("glmnet_between", "--method ridge", ["cars.csv", "--y", "mpg"])
    assert (status, output.split(":")[0]) == (1, "UNDECIDED")
    assert re.search(r"glmnet's lambda +50\n", output)


def test_the_path_of_each_elastic_net_ends_soon_after_its_row(verify, monkeypatch):
    steps, lars = [], larsref.lars

    def counted(*arguments, **options):
        path = lars(*arguments, **options)
        steps.append(path.steps)
        return path

    monkeypatch.setattr(larsref, "lars", counted)
    output = verify("gasoline_nets", "--l2-per-lambda 0.085", ["gasoline.csv", "--y", "octane"])[1]
    assert "the elastic net with l2 = 0.08" in output
    assert 0 < max(steps) < 401


def test_the_default_ridge_of_spectra_is_named(verify):
    output = verify("gasoline_ridge", "", ["gasoline.csv", "--y", "octane"])[1]
    assert "Pass --method ridge." in output
    found = float(re.search(r"glmnet's lambda .* (\S+)\n", output)[1])
    assert found == pytest.approx(np.loadtxt("lambda.txt"), rel=0.02)


def test_a_label_that_counts_wrongly_is_told(verify):
    Path("wrong.csv").write_text(Path("pls_intercept.csv").read_text().replace("3.comps", "2.comps"))
    status, output = verify("wrong", "--no-scale")
    assert (status, "ncomp = 2, but the numbers are those at ncomp = 3" in output) == (1, True)


@pytest.mark.parametrize(
    ("fit", "at"),
    [
        ("", "lambda=0.5,2"),
        ("", "fraction=0.4"),
        ("", "step=1.5,3"),
        ("--method lar", "norm=9"),
        ("--method lar", "lambda=2"),
        ("--method pcr", "ncomp=2"),
        ("--method ridge", "df=2.5"),
    ],
)
def test_the_models_that_fit_prints_are_read_back(command, verify, fit, at):
    text = command("larsref", "fit", *PLANT, *fit.split(), "--at", at, "--format", "csv")[1]
    Path("at.csv").write_text(text)
    assert verify("at", fit)[0] == 0
    table = pd.read_csv("at.csv", index_col=0)
    table.set_axis(table.index / 2).to_csv("at.csv")
    assert verify("at", fit)[0] == 1


def test_glmnet_against_scikit_learn(verify, plant):
    X, y = plant
    pd.Series(Lasso(alpha=0.5).fit(X, y).coef_, X.columns).to_csv("sklearn.csv")
    status, output = verify("glmnet_half", "--coef sklearn.csv")
    assert status == 0
    assert "Scaling: glmnet_half.csv scales the columns" in output
    assert "each has a penalty of 0.5" in output
    in_python = re.search(r"To get glmnet_half.csv:.*?in scikit-learn: ([^\n]*)", output, re.S)[1]
    in_r = re.search(r"To get sklearn.csv:\n  in glmnet: (.*)", output)[1]
    theirs = pd.read_csv("glmnet_half.csv", index_col=0).iloc[1:, 0]
    assert_allclose(eval(in_python, {"Lasso": Lasso, "np": np, "X": X, "y": y}), theirs, rtol=1e-4)
    script = f"library(glmnet); d <- read.csv('plant.csv'); X <- as.matrix(d[1:4]); y <- d$yield; cat({in_r}[-1])"
    printed = subprocess.run(["Rscript", "-e", script], check=True, capture_output=True, text=True).stdout
    assert_allclose(list(map(float, printed.split())), Lasso(alpha=0.5).fit(X, y).coef_, rtol=1e-4)
    assert verify("glmnet_half", "--coef sklearn.csv --scale")[0] == 1


@pytest.mark.parametrize(
    "save",
    [
        lambda beta, path: np.savetxt(path, beta),
        lambda beta, path: np.savetxt(path, [beta], delimiter=","),
        lambda beta, path: np.savetxt(path, [beta], header="temp ph flow salt"),
        lambda beta, path: beta[::-1].to_csv(path),
        lambda beta, path: beta[::-1].to_csv(path, header=False),
        lambda beta, path: beta.to_csv(path, index=False),
        lambda beta, path: beta.reset_index(drop=True).to_csv(path),
        lambda beta, path: pd.DataFrame([beta.to_numpy()]).to_csv(path, index=False),
        lambda beta, path: pd.DataFrame({"feature": beta.index, "coef": beta.to_numpy()})[::-1].to_csv(path),
    ],
)
def test_what_python_writes_is_read(tmp_path, plant, save):
    beta = pd.Series(larsref.lars(*plant).coef(2.5, "step"), plant[0].columns)
    save(beta, tmp_path / "coef.csv")
    assert read_coefficients(tmp_path / "coef.csv", list(beta.index)).to_numpy().tolist() == [beta.tolist()]


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (["900", "902"], ["X900", "X902"]),
        (["900", "902"], ["900.0", "902.0"]),
        (["a b", "c-d"], ["a.b", "`c-d`"]),
        (["a", "Xa"], ["Xa", "XXa"]),
        (["NIR.900 nm", "NIR.902 nm"], ["NIR900 nm", "NIR902 nm"]),
        (["dose", "flag"], ["dose", "flagTRUE"]),
    ],
)
def test_changed_names_are_matched_in_a_square_table(tmp_path, names, labels):
    table = pd.DataFrame([[3.5, 4.5], [1.5, 2.5]], labels[::-1], ["s0", "s1"])
    for side in (table, table.T):
        side.to_csv(tmp_path / "coef.csv")
        assert read_coefficients(tmp_path / "coef.csv", names).to_numpy().tolist() == [[1.5, 3.5], [2.5, 4.5]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("1.5,2\n3,4\n", "square and has no names"),
        ("1.5\n2\n3\n", "3 × 1 numbers and no names"),
        (",x\ntemp,1\ngraph,2\n", "no row or column is named for the predictor 'ph'"),
        (",x\ntemp,1\nph,2\nflow,3\n", "'flow' is not a predictor"),
        (",x\n(Intercept),NA\ntemp,1\nph,2\n", "not a number: 'NA'"),
        (",temp,ph\n1 comps,1,2\nTotal,1,2\n", "'Total' gives no number of components"),
        (",x\ntemp,1\nph,NA\n", "line 3: a coefficient is missing"),
    ],
)
def test_what_is_ambiguous_is_refused(tmp_path, content, message):
    (tmp_path / "coef.csv").write_text(content)
    with pytest.raises(ValueError, match=message):
        read_coefficients(tmp_path / "coef.csv", ["temp", "ph"])
