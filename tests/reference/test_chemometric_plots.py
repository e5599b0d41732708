"""The numbers that the plots draw. Those of the gasoline analysis in the vignette of R's pls are compared with R's."""

import io
import subprocess
from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_allclose, assert_array_equal
from support import case

import larsref
from larsref import plots
from larsref.units import position

VIGNETTE = """
library(pls)
write.csv(gasoline, "gasoline.csv", row.names = FALSE)
write.csv(oliveoil, "oliveoil.csv")
fit <- plsr(octane ~ NIR, ncomp = 10, data = gasoline[1:50, ], validation = "LOO")
values <- list(
  coef = coef(fit, ncomp = 1:3),
  scaled_coef = coef(plsr(octane ~ NIR, ncomp = 3, data = gasoline[1:50, ], scale = TRUE)),
  loadings = loadings(fit)[, 1:2], weights = loading.weights(fit)[, 1:2], scores = scores(fit)[, 1:2],
  held_out = fit$validation$pred[, 1, 2], fitted = fitted(fit)[, 1, 2],
  predicted = predict(fit, gasoline[51:60, ], ncomp = 2),
  cv = RMSEP(fit, "CV")$val, adjusted = RMSEP(fit, "adjCV")$val,
  test = RMSEP(fit, "test", newdata = gasoline[51:60, ])$val, train = RMSEP(fit, "train")$val
)
for (name in names(values)) write(sprintf("%.17g", values[[name]]), paste0(name, ".txt"))
"""
NM = np.arange(900, 1701, 2)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("vignette")
    subprocess.run(["Rscript", "-"], input=VIGNETTE, cwd=folder, capture_output=True, text=True, check=True)
    return folder


@pytest.fixture(scope="module")
def r(folder):
    return SimpleNamespace(**{path.stem: np.loadtxt(path) for path in folder.glob("*.txt")})


@pytest.fixture(scope="module")
def gasoline(folder):
    table = pd.read_csv(folder / "gasoline.csv")
    X, y = table.drop(columns="octane"), table["octane"]
    train, test = (X[:50], y[:50]), (X[50:], y[50:])
    cv = larsref.cv(*train, "pls", ncomp=10, scale=False, folds="loo", test=test)
    return SimpleNamespace(train=train, test=test, cv=cv, fit=cv.fit)


@pytest.fixture(scope="module")
def oliveoil(folder):
    table = pd.read_csv(folder / "oliveoil.csv", index_col=0)
    return table.iloc[:, :5], table.iloc[:, 5:]


def new(panels=1):
    return Figure(figsize=plots.figure_size(panels), layout="constrained").subplots()


@pytest.fixture
def ax():
    axes = new()
    yield axes
    axes.figure.draw_without_rendering()


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def points(ax, k=0):
    """x and y."""
    return np.asarray(ax.collections[k].get_offsets()).T


def assert_same(found, expected):
    """To half of float64's digits. A picture shows fewer, and the report judges the rest."""
    assert_allclose(np.ravel(found), expected, rtol=0, atol=np.finfo(float).eps ** 0.5 * abs(expected).max())


def test_coefficients_against_wavelength(gasoline, r, ax):
    assert plots.plot_coefficients(gasoline.fit, [1, 2, 3], ax=ax) is ax
    assert_same([line.get_ydata() for line in ax.lines[:3]], r.coef)
    assert_array_equal(ax.lines[0].get_xdata(), NM)
    assert legend(ax) == ["1 component", "2 components", "3 components"]
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("wavelength (nm)", "coefficient")


def test_scaled_coefficients_are_rs_unless_the_original_units_are_asked_for(gasoline, r, ax):
    fit = larsref.pls(*gasoline.train, 3)
    assert_same(plots.plot_coefficients(fit, ax=ax).lines[0].get_ydata(), r.scaled_coef)
    assert ax.get_ylabel() == "scaled coefficient"
    assert_array_equal(plots.plot_coefficients(fit, scaled=False, ax=new()).lines[0].get_ydata(), fit.coef())


@pytest.mark.parametrize("kind", ["loadings", "weights"])
def test_loadings_and_weights(gasoline, r, ax, kind):
    plots.draw(gasoline.fit, kind, ax=ax)
    assert_same([line.get_ydata() for line in ax.lines[:2]], getattr(r, kind))
    assert legend(ax) == ["component 1 (78.2% of X)", "component 2 (7.41% of X)"]


def test_scores_coloured_by_y(gasoline, r, ax):
    y = gasoline.train[1]
    plots.plot_scores(gasoline.fit, colour=y, ax=ax)
    assert_same(points(ax), r.scores)
    assert_array_equal(ax.collections[0].get_array(), y)
    scale = ax.figure.axes[1]
    assert (scale.get_ylabel(), scale.get_ylim()) == ("octane", (y.min(), y.max()))


def test_held_out_and_test_predictions(gasoline, r, ax):
    plots.plot_predicted(gasoline.cv, *gasoline.test, 2, ax=ax)
    assert_same(points(ax, 0), np.r_[gasoline.train[1], r.held_out])
    assert_same(points(ax, 1), np.r_[gasoline.test[1], r.predicted])
    assert legend(ax) == [f"held out, 50 rows: RMSEP {r.cv[2]:.4g}", f"test set, 10 rows: RMSEP {r.test[2]:.4g}"]
    assert ax.get_xlim() == ax.get_ylim() == tuple(ax.lines[0].get_xdata()) == tuple(ax.lines[0].get_ydata())
    assert ax.get_aspect() == 1


def test_the_error_on_the_fitted_rows_is_not_called_a_prediction_error(gasoline, r, ax):
    X, y = gasoline.train
    plots.plot_predicted(gasoline.fit, X, y, 2, ax=ax)
    assert_same(points(ax)[1], r.fitted)
    assert legend(ax) == [f"fitted, 50 rows: RMSEC {r.train[2]:.4g}"]
    on_another_instrument = plots.plot_predicted(gasoline.fit, X * 1.001, y, 2, ax=new())
    assert legend(on_another_instrument)[0].startswith("test set, 50 rows: RMSEP")


def test_rmsep_against_components(gasoline, r, ax):
    gasoline.cv.plot(ax)
    assert_same([line.get_ydata() for line in ax.lines[:3]], np.r_[r.cv, r.adjusted, r.test])
    assert legend(ax) == ["CV", "adjCV", "test set", "least error at 8", "within 1 se at 3", "one sigma at 3"]
    assert [line.get_xdata()[0] for line in ax.lines[3:]] == [8, 3, 3]


def test_lambda_and_errors_that_span_decades_are_on_logarithmic_axes(gasoline, ax):
    result = larsref.cv(*gasoline.train, folds=3, mode="lambda", s=np.geomspace(10, 0.01, 7), test=gasoline.test)
    result.plot(ax)
    assert (ax.get_xscale(), ax.get_yscale(), ax.xaxis_inverted()) == ("log", "log", True)
    assert_array_equal(ax.lines[0].get_data(), [result.s, result.error])
    (test,) = [line for line in ax.lines if line.get_label() == "test set"]
    assert_array_equal(test.get_ydata(), result.test_rmsep**2)


def test_fractions_are_on_a_logarithmic_axis_if_the_minimum_would_be_at_the_edge(diabetes):
    X, y = diabetes
    nearly_collinear = X.assign(twin=X["bmi"] + np.random.default_rng(0).normal(0, 1e-5, 442))
    grid = {"mode": "fraction", "s": [0, *np.geomspace(1e-7, 1, 30)], "folds": 3}
    scales = [larsref.cv(each, y, **grid).plot(new()).get_xscale() for each in (X, nearly_collinear)]
    assert scales == ["linear", "symlog"]


def test_an_error_that_explodes_leaves_the_picture(ax):
    x = np.linspace(0, 1, 14)
    y = x + np.random.default_rng(0).normal(0, 0.1, 14)
    result = larsref.cv(x[:, None] ** np.arange(1, 12), y, "pcr", folds="loo")
    low, high = result.plot(ax).get_ylim()
    assert low < result.rmsep.min() < result.rmsep[0] < high < result.rmsep.max()


@pytest.mark.parametrize("method", ["pls", "pcr", "ridge", "lasso", "lasso.ols"])
def test_the_default_for_spectra_is_a_few_models_against_wavelength(gasoline, ax, method):
    X, y = gasoline.train
    fit = larsref.lars(X, y, method, max_steps=27) if "lasso" in method else getattr(larsref, method)(X, y)
    assert fit.plot(ax=ax) is ax
    strips = ax.figure.axes
    assert len(strips) == 4
    assert strips[-1].get_xlabel() == "wavelength (nm)"
    fullest = fit.beta[fit.df.argmax() if method == "ridge" else -1] * fit.x_scale
    assert_same(strips[-1].lines[0].get_data(), np.r_[NM[fullest != 0], fullest[fullest != 0]])
    assert plots.plot_path(fit, ax=new()).get_ylabel() == "scaled coefficient"


def test_each_strip_is_the_model_that_it_names(gasoline, ax):
    strips = gasoline.fit.plot(ax).figure.axes
    for strip, ncomp in zip(strips, [1, 2, 5, 10], strict=True):
        assert strip.get_ylabel().split()[0] == str(ncomp)
        assert_array_equal(strip.lines[0].get_ydata(), gasoline.fit.coef(ncomp))
    assert gasoline.fit.plot(Figure().add_axes((0, 0, 1, 1))).get_title() == "pls, 10 components"
    assert larsref.lars(*gasoline.train, max_steps=3).plot("step", new()).get_xlabel() == "step"


def test_falling_wavenumbers_with_gaps(gasoline, ax):
    X, y = gasoline.train
    kept = np.r_[0:100, 150, 200:300]
    wavenumbers = 4000 - 4 * kept
    fit = larsref.pls(X.iloc[:, kept].set_axis([f"{w} cm-1" for w in wavenumbers], axis=1), y, 2)
    line = plots.plot_vip(fit, ax).lines[0]
    x, vip = line.get_data()
    assert ax.xaxis_inverted()
    assert np.nanmax(np.diff(x)) == 4
    assert_array_equal([x[~np.isnan(x)], vip[~np.isnan(x)]], [wavenumbers[::-1], fit.vip[::-1]])
    assert x[line.get_markevery()].tolist() == [3400]


def test_unnamed_columns_go_against_their_number_or_the_wavelengths_given(gasoline, ax):
    fit = larsref.pls(*(each.to_numpy() for each in gasoline.train), 2)
    assert_array_equal(plots.plot_loadings(fit, ax=ax).lines[0].get_xdata(), range(1, 402))
    assert ax.get_xlabel() == "predictor, counted from 1"
    assert_array_equal(plots.plot_loadings(fit, wavelengths=NM, ax=new()).lines[0].get_xdata(), NM)


def test_the_lasso_names_what_it_chose_among_many(ax):
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 100))).add_prefix("gene")
    plots.plot_coefficients(larsref.lars(X, 3 * X["gene7"] - 2 * X["gene70"]), ax=ax)
    assert [(text.get_text(), text.xy[0]) for text in ax.texts] == [("gene7", 8), ("gene70", 71)]


@pytest.mark.parametrize(("method", "s", "mode"), [("lars", 0.4, "fraction"), ("ridge", 5, "df")])
def test_a_few_names_get_bars(diabetes, ax, method, s, mode):
    fit = getattr(larsref, method)(*diabetes)
    plots.draw(fit, s=position(s, mode), ax=ax)
    assert_array_equal([bar.get_height() for bar in ax.patches], fit.coef(s, mode) * fit.x_scale)
    assert tuple(text.get_text() for text in ax.get_xticklabels()) == fit.names
    assert ax.get_title() == f"{fit.method}, {mode} {s}"


def test_each_response_has_a_panel(oliveoil):
    X, Y = oliveoil
    result = larsref.cv(X, Y, "pls", folds="loo")
    fit = result.fit
    assert [plots.count_panels(fit, kind) for kind in (None, "predicted", "scores")] == [6, 6, 1]
    errors, coefficients = (plots.draw(result, kind, 2, ax=new(6)).figure.axes for kind in ("error", "coefficients"))
    predicted = plots.plot_predicted(fit, X, Y.iloc[:, ::-1], 2, ax=new(6)).figure.axes
    for k, name in enumerate(Y):
        assert name in predicted[k].get_title()
        assert_array_equal(errors[k].lines[0].get_ydata(), result.rmsep[:, k])
        assert_array_equal([bar.get_height() for bar in coefficients[k].patches], fit.coef(2)[:, k] * fit.x_scale)
        assert_same(points(predicted[k]), np.r_[Y[name], fit.predict(X, 2)[:, k]])
    assert_array_equal(result.plot(new(), response="sensory.green").lines[0].get_ydata(), result.rmsep[:, 1])


def test_groups_and_labels_stay_text_and_skip_rows_of_weight_0(oliveoil, ax):
    X, Y = oliveoil
    fit = larsref.pls(X, Y, weights=[0] + [1] * 15)
    groups = pd.Series(["_a"] * 5 + [r"$\nosuch$"] * 10 + [None], name="$_$")
    plots.plot_scores(fit, labels="$" + X.index + "^$", groups=groups, ax=ax)
    assert legend(ax) == [r"\$\nosuch\$", "_a", "missing"]
    assert_array_equal(points(ax, 1).T, fit.scores[:4, :2])
    assert {text.get_text(): text.xy for text in ax.texts}[r"\$G2^\$"] == tuple(fit.scores[0, :2])


def test_weighted_rows_have_their_weighted_error(diabetes, ax):
    weights = np.arange(442) % 4
    result = larsref.cv(*diabetes, "pls", weights=weights)
    plots.plot_predicted(result, *diabetes, 3, ax=ax)
    fitted = (result.fit.rss[3] / weights.sum()) ** 0.5
    assert legend(ax) == [f"held out, 331 rows: RMSEP {result.rmsep[3]:.4g}", f"fitted, 331 rows: RMSEC {fitted:.4g}"]


def test_no_label_covers_another(gasoline, ax):
    plots.plot_scores(gasoline.fit, labels=[f"sample {k}" for k in range(50)], ax=ax).figure.draw_without_rendering()
    boxes = [text.get_window_extent() for text in ax.texts if text.get_visible()]
    assert 25 < len(boxes) < 50
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


def test_many_rows_make_a_small_file(ax):
    X = np.random.default_rng(0).normal(size=(50_000, 3))
    plots.plot_scores(larsref.pcr(X, X.sum(axis=1)), labels=range(50_000), ax=ax)
    ax.figure.savefig(content := io.StringIO(), format="svg")
    assert (len(points(ax)[0]), len(ax.texts)) == (50_000, 20)
    assert len(content.getvalue()) < 1e6


def test_one_component_goes_against_the_row(diabetes, ax):
    X, y = diabetes
    fit = larsref.pls(X[["bmi"]], y)
    assert_array_equal(points(plots.plot_scores(fit, ax=ax)), [np.arange(1, 443), fit.scores[:, 0]])


@pytest.mark.parametrize("name", ["y_constant", "wide_4x6"])
@pytest.mark.parametrize("method", ["lasso", "lar.ols", "ridge", "pls"])
def test_every_kind_draws_or_says_why_not(name, method):
    X, y = case(name)
    result, refused = larsref.cv(X, y, method, folds=2), set()
    for kind in plots.KINDS:
        try:
            plots.draw(result, kind, X=X, y=y, ax=Figure().subplots())
        except ValueError as error:
            assert str(error).startswith(("this plot is of", "this fit has no", "cp is undefined"))  # noqa: PT017
            refused.add(kind)
    assert not refused & {"path", "overview", "coefficients", "predicted", "error"}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda fit: plots.draw(fit, "biplot"), "must be one of 'path'"),
        (lambda fit: plots.draw(fit, "error"), "what larsref.cv returns"),
        (lambda fit: plots.plot_path(fit, "step"), "xvar applies to a LarsPath"),
        (lambda fit: plots.plot_coefficients(fit, 11), "from 0 to 10"),
        (lambda fit: plots.plot_coefficients(fit, []), "empty"),
        (lambda fit: plots.plot_coefficients(fit, 1, "lambda"), "mode must be"),
        (lambda fit: plots.plot_coefficients(fit, [1] * 13, ax=new()), "at most 12"),
        (lambda fit: plots.plot_loadings(fit, [0, 1]), "from 1 to 10"),
        (lambda fit: plots.plot_scores(fit, [1, 2, 3]), "one or two"),
        (lambda fit: plots.plot_scores(fit, labels=range(60)), "each of the 50 rows"),
        (lambda fit: plots.plot_scores(fit, groups=range(50), ax=new()), "50 different values"),
        (lambda fit: plots.plot_scores(fit, colour=["a"] * 50, ax=new()), "must be numbers"),
        (lambda fit: plots.plot_predicted(fit), "pass both X and y"),
        (lambda fit: plots.plot_predicted(fit, np.ones((2, 401)), [1, 2], [1, 2]), "one model"),
    ],
)
def test_mistakes_are_named(gasoline, call, message):
    with pytest.raises(ValueError, match=message):
        call(gasoline.fit)
