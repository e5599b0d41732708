"""Files as people save them give the clean file's result, or a message that names the cause."""

import subprocess
from decimal import Decimal

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import larsref
from larsref import limits
from larsref.tables.coefficients import read_coefficients
from larsref.tables.data import read_data

CLEAN = "a,b c,y\n1.5,20,3\n-0.25,10,1\n2,40,4.125\n0.5,25,1\n"
EXPECTED = pd.DataFrame({"a": [1.5, -0.25, 2, 0.5], "b c": [20.0, 10, 40, 25], "y": [3, 1, 4.125, 1]})
QUOTED = CLEAN.replace("b c", '"b c"')


@pytest.fixture
def read(tmp_path):
    def reading(content, y="y", **options):
        (tmp_path / "data.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        return pd.concat(read_data(tmp_path / "data.csv", y, **options), axis=1)

    return reading


SAVED = {
    "clean": CLEAN,
    "BOM and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN.strip(),
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs and decimal commas": CLEAN.replace(",", "\t").replace(".", ","),
    "aligned by spaces": "  " + QUOTED.replace(",", "   ").replace("\n", "\n  "),
    "spaces around cells": CLEAN.replace(",", " , "),
    "blank rows": "\n" + CLEAN.replace("\n", "\n\n,,\n  \n"),
    "title": "Trial of y, 2024\nexported by hand,,\n\n" + CLEAN,
    "title that has the name": "Table 1: y against a\n" + CLEAN,
    "Excel's separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "spare separators": CLEAN.replace("\n", ",,\n"),
    "spare separators in the rows": CLEAN.replace("\n", ",\n").replace("y,", "y"),
    "all quoted": "\n".join(",".join(f'"{cell}"' for cell in line.split(",")) for line in CLEAN.splitlines()),
    "pandas": EXPECTED.to_csv(),
    "pandas, with spaces": EXPECTED.to_csv(sep=" "),
    "numpy.savetxt": "# " + QUOTED.replace(",", " "),
    "pandas, filtered": EXPECTED.set_axis([7, 2, 30, 11]).to_csv(),
    "pandas, saved twice": EXPECTED.reset_index(names="Unnamed: 0").to_csv(),
    "pandas, two index levels": EXPECTED.set_axis(pd.MultiIndex.from_product([[1, 2], [5, 6]])).to_csv(),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_saved(read, name):
    assert_frame_equal(read(SAVED[name]), EXPECTED)


@pytest.mark.parametrize(
    "call",
    [
        "write.csv(d)",
        "write.csv2(d)",
        "write.table(d)",
        "write.table(d, sep = '\\t')",
        "write.csv(d, row.names = FALSE)",
    ],
)
@pytest.mark.parametrize("row_names", ["NULL", "c('p q', 'r', 's', 't')"])
def test_a_file_from_r(read, call, row_names):
    script = f"d <- read.csv(file('stdin'), check.names = FALSE); rownames(d) <- {row_names}; {call}"
    assert_frame_equal(read(subprocess.check_output(["Rscript", "-e", script], input=CLEAN.encode())), EXPECTED)


def test_letter_case_choice_of_columns_and_encoding(read):
    assert list(read(CLEAN.upper())) == ["A", "B C", "Y"]
    assert list(read(CLEAN, columns=["B C,a"])) == ["b c", "a", "y"]
    assert list(read(CLEAN.replace("20", "text"), exclude=["b c"])) == ["a", "y"]
    assert list(read(CLEAN.replace("a,", "é,").encode("cp1252"), encoding="cp1252")) == ["é", "b c", "y"]
    assert read("a,y\nTRUE,1\nFALSE,3\n")["a"].tolist() == [1, 0]
    assert read("a,y\n0.1,1\n0.7,3\n", exact=True)["a"].tolist() == [Decimal("0.1"), Decimal("0.7")]
    assert read("a;y\n1.234;1\n2.500;3\n", decimal=".")["a"].tolist() == [1.234, 2.5]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("10", ""), "column 'b c', line 3: a value is missing"),
        ("title\n\n" + CLEAN.replace("10", "NA"), "column 'b c', line 5: a value is missing"),
        (CLEAN + "NA,NA,1\n", "column 'a', line 6: a value is missing"),
        (CLEAN.replace("40", "forty"), "column 'b c', line 4: 'forty' is not a finite number"),
        (CLEAN.replace("40", "Inf"), "column 'b c', line 4: 'inf' is not a finite number"),
        (CLEAN.replace("40", '"4,000"'), "line 4: '4,000' is not a plain number"),
        (CLEAN.replace("40", "4,0"), "line 4 has 4 cells, but the header has 3"),
        (CLEAN.replace("20", "2,0"), "line 2 has 4 cells, but the header has 3"),
        (CLEAN.replace("b c", "a"), "'a' is used by columns 1 and 2"),
        (CLEAN.replace("b c", "y"), "'y' is used by columns 2 and 3"),
        (CLEAN.replace("b c", ""), "column 2 has values but no name"),
        (CLEAN.replace("y", "z"), "no column is named 'y'. The header has: 'a', 'b c', 'z'"),
        (CLEAN.partition("\n")[2], "add a header line"),
        ("a;y\n1.234;1\n2.500;3\n", "decimal mark or a thousands mark"),
        ("a\ty\n1,234\t1\n2,500\t3\n", "decimal mark or a thousands mark"),
        ("a;y\n1,5;1\n2.500;3\n", "line 3: '2.500' is not a plain number"),
        ("a,y\n1,5,2,5\n3,5,4,5\n", "line 2 has 4 cells"),
        ("a,y\n1,5,2\n3,5,4\n", "one more cell than the header"),
        (EXPECTED.reset_index().to_csv(index=False), "column 'index' looks like row numbers"),
        (EXPECTED.assign(ID=[104, 17, 55, 9]).to_csv(index=False), "column 'ID' looks like row numbers"),
        ('"X","a","y"\n1,5,2\n2,7,1\n3,2,2\n', "column 'X' looks like row numbers"),
        (CLEAN.encode("utf-16"), "not text in the expected encoding"),
        (pd.concat([EXPECTED] * 2).reset_index().to_csv(index=False), "column 'index' looks like row numbers"),
        (EXPECTED.assign(PatientID=[4, 7, 5, 9]).to_csv(index=False), "column 'PatientID' looks like row numbers"),
        ("sample,y\n" + "".join(f"{k * k},1\n" for k in range(8)), "column 'sample' looks like row numbers"),
        ('dose,"Weight\n(kg)",y\n1,70,3\n2,65,4\n3,80,1\n', "line break"),
        ("a;y\n1,200;1\n950;3\n", "decimal mark or a thousands mark"),
        ("a,y,b\n1,2\n5,3\n", "the rows have fewer cells"),
        ("a,y\n", "no rows"),
        ("y\n1\n2\n", "no column is left to be a predictor"),
        ("", "empty"),
    ],
)
def test_what_would_be_misread_is_refused(read, content, message):
    with pytest.raises(ValueError, match=f"data.csv.*{message}"):
        read(content)


@pytest.mark.parametrize("content", [CLEAN, CLEAN.replace("\n", ",\n"), CLEAN.replace("20", "NA")])
def test_a_first_row_of_data_is_not_taken_for_a_header(read, content):
    with pytest.raises(ValueError, match="add a header line"):
        read(content.partition("\n")[2], y="3")


def test_a_counting_column_is_fitted_on_request(read):
    assert list(read("t,a,y\n1,5,2\n2,7,1\n3,2,2\n", keep=["t"])) == ["t", "a", "y"]


@pytest.mark.parametrize("limit", ["MAX_FILE_BYTES", "MAX_CELLS"])
def test_a_file_past_a_limit_is_refused(read, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 5)
    with pytest.raises(ValueError, match="over the limit of 5"):
        read(CLEAN)


@pytest.fixture
def saved(tmp_path):
    def saving(content):
        (tmp_path / "data.csv").write_text(content, encoding="utf-8")
        return tmp_path / "data.csv"

    return saving


@pytest.mark.parametrize("name", SAVED)
def test_several_responses_and_weights_in_a_file_as_saved(saved, name):
    for responses in (["y,A"], ["y", "a"]):
        data = larsref.read(saved(SAVED[name]), responses)
        assert_frame_equal(pd.concat([data.X, data.y], axis=1).reset_index(drop=True), EXPECTED[["b c", "y", "a"]])
        assert data.weights is None
    data = larsref.read(saved(SAVED[name]), ["y"], weights="b c")
    assert_frame_equal(pd.concat([data.X, data.weights, data.y], axis=1).reset_index(drop=True), EXPECTED)


def test_a_response_may_have_a_comma_in_its_name(saved):
    data = larsref.read(saved('size,kg,"size, kg"\n5,2,3\n1,7,4\n'), ["size, kg"])
    assert (list(data.X), data.y.name) == (["size", "kg"], "size, kg")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"y": ["y,z"]}, "no column is named 'z'"),
        ({"y": ["y,a"], "columns": ["a"]}, "'a' cannot be both a predictor and a response"),
        ({"y": "y", "weights": "Y"}, "both a response and the weights"),
        ({"y": "y", "weights": "a"}, "column 'a', line 3: a weight cannot be negative"),
        ({"y": "y", "weights": "b c", "columns": ["a,b c"]}, "both a predictor and the weights"),
    ],
)
def test_a_column_has_one_role(saved, options, message):
    with pytest.raises(ValueError, match=message):
        larsref.read(saved(CLEAN), **options)


@pytest.mark.parametrize(
    "content",
    [
        "ncomp,response,a,b\n0,NA,1,2\n0,007,3,4\n1,NA,5,6\n1,007,7,8\n",
        ",,a,b\n0,NA,1,2\n0,007,3,4\n1,NA,5,6\n1,007,7,8\n",
        "b;a;Response\n4;3;X007\n8;7;X007\n2;1;na\n6;5;na\n",
    ],
)
def test_coefficients_of_several_responses(saved, content):
    beta = read_coefficients(saved(content), ["a", "b"], ["NA", "007"])
    assert beta.to_numpy().ravel().tolist() == [1, 2, 3, 4, 5, 6, 7, 8]
    assert beta.index.tolist() == [(0, "NA"), (0, "007"), (1, "NA"), (1, "007")]


@pytest.mark.parametrize(
    ("content", "lambdas"),
    [(",a\n1.0,5\n2.0,6\n", [1, 2]), ("a,Lambda\n5,1\n6,2\n", [1, 2]), (",a\ninf,5\n0.5,6\n", [float("inf"), 0.5])],
)
def test_coefficients_of_ridge_bring_their_lambdas(saved, content, lambdas):
    beta = read_coefficients(saved(content), ["a"], needs_lambdas=True)
    assert (beta.index.tolist(), beta["a"].tolist()) == (lambdas, [5, 6])


@pytest.mark.parametrize(
    ("content", "responses", "message"),
    [
        ("a,b\n1,2\n", ["u", "v"], "add a column 'response'"),
        ("response,a,b\nu,1,2\nw,1,2\n", ["u", "v"], "'w' is not one of the responses"),
        ("response,a,b\nu,1,2\nv,1,2\nu,1,2\n", ["u", "v"], "'u' has 2 rows, but 'v' has 1"),
        (",a,b\n0.5,1,2\n,3,4\n", [], "the lambda of model 2 must be a number"),
        ("lambda,a,b\n1,1,2\n,3,4\n", [], "the lambda of model 2 must be a number"),
    ],
)
def test_coefficients_whose_rows_are_not_told_apart_are_refused(saved, content, responses, message):
    with pytest.raises(ValueError, match=message):
        read_coefficients(saved(content), ["a", "b"], responses, needs_lambdas=not responses)
