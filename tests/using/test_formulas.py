"""Formulas and factors mean what they mean in R, or are refused. R is asked once, for all the cases."""

import json
import random
import subprocess
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import larsref
from larsref.tables.design import model_matrix, sorted_levels

FORMULAS = [
    "y ~ .",
    "y ~ . - a - f",
    "y ~ (. - `x y` - Solar.R)^2",
    "y ~ a * b * f",
    "y ~ f:a + b:g + a",
    "y ~ g:f",
    "y ~ f * g - 1",
    "y ~ 0 + a + f + g",
    "y ~ -1 + a:f + g",
    "y ~ a + flag + -1",
    "y ~ f / a + (a + b) / g",
    "y ~ (a + b + f)^3 - a:b",
    "y ~ (a + b):(f + g)",
    "y ~ flag * a",
    "y ~ a + I(a^2) + I( a*b ) + I(a/b) + I(-a^2 + 2^-b - 0.50)",
    "log(y) ~ . + log(b+1) + sqrt(b) + exp(-a) + log(b, 2) + log10(Solar.R) + abs(a) + sin(pi * a)",
    "y ~ poly(a, 3) + poly(b, 2, raw = T) + poly(Solar.R, degree = 1)",
    "y ~ poly(a, 2) * f",
    "y ~ scale(a) + scale(b, center = FALSE) + scale(log(Solar.R), scale = FALSE)",
    "y ~ factor(k) * a",
    "y ~ as.factor(k) + factor(flag) + relevel(f, ref = 'north')",
    "y ~ factor(f, levels = c('west', 'north', 'South'))",
    "y ~ I(a > 0) + I(f == 'north') + I(flag * b) + I(k != 9):b",
    "y ~ `x y` * Solar.R",
    "cbind(y, b) ~ .",
    "cbind(log(y), y / b) ~ a",
    "y + b ~ a",
    "scale(y) ~ a",
]
LEVELS = ["b", "A", "a", "B", "_x", "a b", "ab", "a-c", "a.b", "10", "9", "é", "e", "f", "É", "<5", ">5", "(0,1]", "Z1"]

# Levels are sorted as in an English locale, whatever the locale of this machine.
MATRICES = """
icuSetCollate(locale = "en_US")
answer <- function(file, formula) {
  d <- read.csv(file, stringsAsFactors = TRUE, check.names = FALSE, row.names = 1)
  frame <- model.frame(as.formula(formula), d, drop.unused.levels = TRUE)
  X <- model.matrix(terms(frame), frame)
  intercept <- "(Intercept)" %in% colnames(X)
  X <- X[, colnames(X) != "(Intercept)", drop = FALSE]
  list(X = unname(X), names = I(gsub("`", "", colnames(X))), rows = rownames(X), intercept = intercept,
       y = unname(as.matrix(model.response(frame))))
}
"""


def from_r(script, folder):
    script = f"{MATRICES}\nresult <- {{ {script} }}\ncat(jsonlite::toJSON(result, digits = I(17), auto_unbox = TRUE))"
    (folder / "script.R").write_text(script, encoding="utf-8")
    return json.loads(subprocess.check_output(["Rscript", "script.R"], cwd=folder))


def assert_same(data, R, names=True):
    assert not names or list(data.X.columns) == R["names"]
    assert (list(map(str, data.X.index)), data.intercept) == (R["rows"], R["intercept"])
    for ours, theirs in ((data.X, np.array(R["X"])), (pd.DataFrame(data.y), np.array(R["y"]))):
        rounding = len(ours) * np.finfo(float).eps * np.abs(theirs).max(axis=0)  # that of a sum over the rows
        assert ours.shape == theirs.shape
        assert (np.abs(ours.to_numpy() - theirs) <= rounding).all()


def random_formula(seed):
    rng = random.Random(seed)

    def part(depth):
        if not depth or rng.random() < 0.2:
            return rng.choice(["a", "b", "f", "g", "flag"])
        text = f"{part(depth - 1)} {rng.choice('+++*::/')} {part(depth - 1)}"
        return rng.choice([text, f"({text})", f"({text})^2"])

    return f"y ~ {part(3)}{rng.choice(['', ' - f:g', ' - a:f'])} + k{rng.choice(['', '', ' - 1'])}"


ALL_FORMULAS = FORMULAS + [random_formula(seed) for seed in range(150)]


@pytest.fixture(scope="module")
def frame():
    rng, n = np.random.default_rng(1), 40
    numbers = {name: rng.uniform(1, 3, n).round(3) for name in ("y", "b", "x y", "Solar.R")}
    labels = {"f": ["west", "north", "South"], "g": ["u", "v", "None"], "flag": [True, False], "k": [9, 10, 2.5]}
    frame = pd.DataFrame({"a": rng.normal(size=n)} | numbers | {k: rng.choice(v, n) for k, v in labels.items()})
    frame.loc[[3, 17], "y"] = np.nan
    return frame.set_axis(range(1, n + 1))


@pytest.fixture(scope="module")
def file(frame, tmp_path_factory):
    path = tmp_path_factory.mktemp("formulas") / "data.csv"
    frame.replace({"flag": {True: "TRUE", False: "FALSE"}}).astype(object).to_csv(path, na_rep="NA")
    return path


@pytest.fixture(scope="module")
def answers(file):
    (file.parent / "formulas.txt").write_text("\n".join(ALL_FORMULAS) + "\n")
    return from_r("lapply(readLines('formulas.txt'), answer, file = 'data.csv')", file.parent)


@pytest.mark.parametrize("k", range(len(ALL_FORMULAS)), ids=ALL_FORMULAS)
def test_a_formula_gives_the_model_matrix_of_r(file, answers, k):
    assert_same(larsref.read(file, formula=ALL_FORMULAS[k]), answers[k])


@pytest.mark.parametrize("k", range(len(FORMULAS)), ids=FORMULAS)
def test_a_data_frame_exact_reading_and_new_rows_are_coded_alike(file, frame, answers, k):
    data = larsref.read(frame, formula=FORMULAS[k])
    assert_same(data, answers[k])
    exact = larsref.read(file, formula=FORMULAS[k], exact=True)
    assert_same(larsref.Dataset(exact.X.astype(float), exact.y.astype(float), intercept=exact.intercept), answers[k])
    pd.testing.assert_frame_equal(data.read_new(frame.drop(columns="y").loc[[7]]), data.X.loc[[7]])


def test_the_data_sets_of_r_are_read_without_questions(tmp_path):
    script = """
    data(list = c("gasoline", "oliveoil", "yarn", "mayonnaise"), package = "pls")
    # R cannot code penguins_raw either, as it has a factor of one level.
    names <- c(setdiff(ls("package:datasets"), "penguins_raw"), "gasoline", "oliveoil", "yarn", "mayonnaise")
    sapply(Filter(function(name) is.data.frame(get(name)), names), simplify = FALSE, function(name) {
      file <- paste0(name, ".csv")
      write.csv(get(name), file)
      d <- read.csv(file, check.names = FALSE, row.names = 1)
      y <- tail(names(Filter(is.numeric, d)), 1)
      found <- answer(file, sprintf("`%s` ~ .", y))
      found$rows <- rownames(get(name))[match(found$rows, rownames(d))]  # read.csv turns morley's 001 into 1
      c(found, response = y)
    })
    """
    answers = from_r(script, tmp_path)
    assert answers.keys() >= {"women", "longley", "pressure", "airquality", "CO2", "gasoline"}
    for name, R in answers.items():
        path, y = tmp_path / f"{name}.csv", R["response"]
        assert_same(larsref.read(path, formula=f"`{y}` ~ .", drop_missing=True), R)
        assert_same(larsref.read(path, y, drop_missing=True), R, names=False)

    oil = larsref.read(tmp_path / "oliveoil.csv", formula="sensory ~ chemical")
    assert (oil.X.shape, oil.y.shape, oil.y.columns[0]) == ((16, 5), (16, 6), "sensory.yellow")
    assert larsref.read(tmp_path / "oliveoil.csv", "sensory").X.equals(oil.X)
    gasoline = larsref.read(tmp_path / "gasoline.csv", formula="octane ~ NIR")
    assert (gasoline.X.shape, gasoline.X.columns[0]) == ((60, 401), "NIR.900 nm")
    assert list(larsref.read(tmp_path / "yarn.csv", formula="density ~ . - NIR").X) == ["train"]


def test_levels_and_ordered_factors_as_in_r(tmp_path):
    script = f"""list(levels = sort(jsonlite::fromJSON('{json.dumps(LEVELS)}')),
                      X = unname(model.matrix(~ o, data.frame(o = ordered(c(1:5, 2))))[, -1]))"""
    R = from_r(script.replace("\\", "\\\\"), tmp_path)
    assert sorted_levels(LEVELS) == R["levels"]
    X = model_matrix(pd.DataFrame({"o": pd.Categorical(list("zbcdeb"), list("zbcde"), ordered=True)}))
    assert list(X) == ["o.L", "o.Q", "o.C", "o^4"]
    np.testing.assert_allclose(X, R["X"], rtol=0, atol=5 * np.finfo(float).eps)


def test_exact_reading_keeps_products_and_powers_exact(file, frame):
    X = larsref.read(file, formula="y ~ I(b^9 / 0.3) + b:Solar.R", exact=True).X
    b, solar = (Fraction(str(frame.loc[1, name])) for name in ("b", "Solar.R"))
    assert X.loc[1].tolist() == [b**9 / Fraction("0.3"), b * solar]


def test_test_rows_do_not_shape_the_coding(frame):
    data = larsref.read(frame.dropna(), formula="y ~ scale(a)", test="flag")
    a = frame.dropna().a
    fitted = a[data.X.index]
    np.testing.assert_allclose(data.test.X["scale(a)"], (a[data.test.X.index] - fitted.mean()) / fitted.std())


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("y", "one ~"),
        ("~ a", "one ~"),
        ("y ~ a ~ b", "one ~"),
        ("y ~ 1", "no column is left"),
        ("y ~ z", "no column is named 'z'"),
        ("y ~ a + y", "'y' is a response"),
        ("f ~ a", "column 'f', line 2: .* is not a finite number"),
        ("y ~ x y", "no column is named 'x'"),
        ("y ~ a b", "cannot be read"),
        ("y ~ a + 2", "cannot be read"),
        ("y ~ 2:a", "cannot be read"),
        ("y ~ (a - 1)", "cannot be read"),
        ("y ~ a + b + -b", "cannot be read"),
        ("y ~ (a + b", "cannot be read"),
        ("y ~ a^0.5", "cannot be read"),
        ("y ~ a | f", "cannot be read"),
        ("y ~ a %in% f", "cannot be read"),
        ("y ~ log(a", "cannot be read"),
        ("y ~ .^12", "more than the limit"),
        ("y ~ offset(a) + b", r"cannot use offset\(\)"),
        ("y ~ open('made', 'w')", r"cannot use open\(\)"),
        ("y ~ I(a.__class__)", "no column is named"),
        ("y ~ {a + b}", "cannot be read"),
        ("y ~ log(a)", r"line \d+: 'log\(a\)' is not a finite number"),
        ("y ~ log(f)", "needs numbers"),
        ("y ~ log(b, 2, 3)", "does not take these arguments"),
        ("y ~ I(0 < a < 1)", "cannot be computed"),
        ("y ~ poly(k, 3)", "less than the number of different values"),
        ("y ~ poly(a, b)", "one column and a whole degree"),
        ("y ~ factor(c(a, b))", "made from one column"),
        ("y ~ c(a, b)", "a value for each row"),
        ("y ~ relevel(f, ref = 'east')", "'east' in none of the rows"),
        ("y ~ relevel(f, 2)", "in quotes"),
        ("y ~ factor(f, levels = c('west', 'north'))", "is not among the levels"),
    ],
)
def test_what_would_differ_from_r_is_refused(file, formula, message):
    with pytest.raises(ValueError, match=message):
        larsref.read(file, formula=formula)


def test_a_column_is_not_confused_with_a_function_of_the_same_name(frame):
    with pytest.raises(ValueError, match="both a column and a function"):
        larsref.read(frame.rename(columns={"a": "log(b)"}), formula="y ~ . + log(b)")


def test_names_and_levels_are_never_run(tmp_path):
    code = f"open('{tmp_path / 'made'}', 'w')"
    frame = pd.DataFrame({code: [1.5, 4, 2, 8], "f": [code, "a", code, "a"], "y": [1, 2, 4, 3]})
    for formula in ("y ~ .^2", f"y ~ I(`{code}` * 1) * f"):
        assert larsref.read(frame, formula=formula).X.to_numpy().T.tolist() == [
            [1.5, 4, 2, 8],
            [1, 0, 1, 0],
            [1.5, 0, 2, 0],
        ]
    assert not (tmp_path / "made").exists()
