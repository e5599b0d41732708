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
    path, result = larsref.lars(*diabetes, "lar"), larsref.cv(*diabetes, "pls")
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
