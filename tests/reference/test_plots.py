import numpy as np
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_allclose
from support import case

import larsref
from larsref import figures, plots


@pytest.fixture
def ax():
    axes = Figure().subplots()
    yield axes
    axes.figure.draw_without_rendering()


def curve(ax, label):
    (line,) = [line for line in ax.lines if line.get_label().startswith(label)]
    return line.get_data()


@pytest.mark.parametrize("xvar", ["norm", "step", "df", "arc.length", "lambda"])
def test_paths_have_named_curves(diabetes, ax, xvar):
    path = larsref.lars(*diabetes)
    assert path.plot(xvar, ax) is ax
    along = {"norm": path.norm, "step": range(13), "df": path.df, "lambda": path.lambda_}
    expected = along.get(xvar, [0, *path.arc_length.cumsum()])
    assert_allclose(curve(ax, "bmi"), [expected, path.beta[:, 2] * path.x_scale[2]])
    assert {text.get_text() for text in ax.texts} == set(path.names)


def test_lar_against_the_norm_bends_at_a_zero_crossing(diabetes, ax):
    assert np.isclose(curve(larsref.lars(*diabetes, "lar").plot(ax=ax), "hdl")[1][-2], 0)


@pytest.mark.parametrize("name", ["y_constant", "wide_4x6"])
def test_empty_and_wide_fits_draw(name, ax):
    X, y = case(name)
    for result in (
        larsref.lars(X, y),
        larsref.pls(X, y),
        larsref.ridge(X, y),
        larsref.cv(X, y, folds=2, mode="lambda"),
    ):
        assert result.plot(ax=ax) is ax
    assert plots.plot_correlations(larsref.lars(X, y), X, y, ax) is ax


def test_names_are_not_read_as_mathematics(diabetes, ax):
    X, y = diabetes
    larsref.lars(X.rename(columns={"bmi": r"$\nosuch$"}), y).plot(ax=ax)
    assert r"\$\nosuch\$" in [text.get_text() for text in ax.texts]


def test_cp_cv_and_correlations(diabetes, ax):
    path, result = larsref.lars(*diabetes, "lar"), larsref.cv(*diabetes, "lar", mode="step")
    assert_allclose(plots.plot_cp(path, ax).lines[0].get_ydata(), path.cp)
    assert "step 7" in ax.get_title()
    assert_allclose(result.plot(Figure().subplots()).lines[0].get_ydata(), result.error)
    steps, bmi = curve(plots.plot_correlations(path, *diabetes, Figure().subplots()), "bmi")
    assert_allclose(bmi, np.interp(steps, range(11), path.lambda_), atol=1e-9)


def test_the_figures_that_the_sources_lack(diabetes, ax):
    assert_allclose(np.transpose(curve(figures.two_variables(ax), "LAR"))[-1], [3.4, 1.3])
    path = larsref.lars(*diabetes, "lar", trace=True)
    found = curve(figures.finding_gamma(path, 2, Figure().subplots()), r"$\hat\gamma")
    assert_allclose(np.ravel(found), [path.arc_length[1], path.lambda_[2]])
    shrunk = figures.ridge_against_pcr(*diabetes, 6, Figure().subplots())
    assert_allclose([sum(curve(shrunk, "ridge")[1]), sum(curve(shrunk, "PCR")[1])], 6)


def test_a_drop_is_drawn_as_a_coefficient_that_reaches_zero(diabetes, ax):
    path = larsref.lars(*diabetes, trace=True)
    figures.finding_gamma(path, 10, ax)
    _, below = ax.figure.axes
    gammas, hdl = curve(below, "hdl")
    assert_allclose(np.interp(0, hdl, gammas), path.arc_length[9])
    assert "hdl reaches 0" in " ".join(ax.get_title("left").split())


PENALISED = {"weights": np.arange(442) % 4, "penalty_factor": {"sex": 0, "ldl": 1.25, "hdl": 0.5, "age": np.inf}}


@pytest.mark.parametrize("l2", [0, 0.3])
def test_a_path_with_weights_and_factors(diabetes, ax, l2):
    path = larsref.lars(*diabetes, l2=l2, **PENALISED)
    norms, sex = curve(path.plot(ax=ax), "sex")
    assert_allclose([norms[[0, -1]], sex[[0, -1]]], [path.norm[[0, -1]], path.beta[[0, -1], 1] * path.x_scale[1]])
    falling = plots.plot_correlations(path, *diabetes, Figure().subplots())
    steps, hdl = curve(falling, "hdl")  # it is the first to enter
    assert_allclose(hdl, np.interp(steps, range(path.steps + 1), path.lambda_), atol=1e-9)
    assert not {"sex", "age"} & {text.get_text() for text in falling.texts}


def test_a_drop_is_drawn_at_its_place_with_factors(diabetes, ax):
    path = larsref.lars(*diabetes, trace=True, **PENALISED)
    step = [action.left for action in path.actions].index(("ldl",))
    gammas, ldl = curve(figures.finding_gamma(path, step, ax).figure.axes[1], "ldl")
    assert_allclose(np.interp(path.trace[step - 1].gamma_tilde, gammas, ldl), 0, atol=1e-9)


def test_each_response_has_a_panel(diabetes, ax):
    X, y = diabetes
    fit = larsref.pls(X.drop(columns=["tc", "glu"]), X[["tc", "glu"]].assign(**{"$y$": y}), 3)
    assert fit.plot(ax) is ax
    titles = [panel.get_title() for panel in ax.figure.axes]
    assert titles == ["pls: tc (1 of 3)", "pls: glu (2 of 3)", r"pls: \$y\$ (3 of 3)"]
    alone = fit.plot(Figure().subplots(), response="glu")
    for panel in (ax.figure.axes[1], *alone.figure.axes):
        assert_allclose(curve(panel, "bmi")[1], fit.beta[:, 2, 1] * fit.x_scale[2])
    with pytest.raises(ValueError, match="response must be one of 'tc'"):
        fit.plot(response="bmi")
    with pytest.raises(ValueError, match="only one"):
        larsref.pls(X, y).plot(response="y")


def test_the_hybrid_vip_and_a_single_ridge_fit(diabetes, ax):
    hybrid, fit = larsref.lars(*diabetes, "lasso.ols"), larsref.pls(*diabetes, 3)
    assert_allclose(curve(hybrid.plot(ax), "bmi"), [range(13), hybrid.beta[:, 2] * hybrid.x_scale[2]])
    assert_allclose([bar.get_height() for bar in plots.plot_vip(fit, Figure().subplots()).patches], fit.vip)
    single = larsref.ridge(*diabetes, df=4.5).plot(Figure().subplots())
    assert single.lines[-1].get_marker() == "o"
    assert_allclose(single.get_xticks(), [4.5])


@pytest.mark.parametrize("df", [[1], [1, 11], [1, 4, 11]])
def test_the_error_at_an_infinite_lambda_is_a_level(diabetes, ax, df):
    result = larsref.cv(*diabetes, "ridge", df=df)
    assert curve(result.plot(ax), "error at lambda ∞")[1][0] == result.error[0]
