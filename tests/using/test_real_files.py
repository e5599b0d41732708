"""Workbooks, pipes, factors, missing values, chosen rows and totals, in files as people bring them."""

import os
import subprocess
import sys
import threading
import tracemalloc
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import larsref
from larsref import limits
from larsref.console.data import DataOptions
from larsref.tables import UTF8
from larsref.tables.data import read_data
from larsref.tables.read import read_cells

PLANE = "a,b,y\n2,1,8\n1,3,12\n5,2,17\n3,5,22\n0,1,4\n"  # y = 1 + 2a + 3b
ROWS = [[2, 1, 8], [1, 3, 12], [5, 2, 17], [3, 5, 22], [0, 1, 4]]
SITES = "dose,site,y\n1,north,3\n2,south,10\n3,north,7\n5,south,16\n4,north,9\n1,south,8\n"
SPLIT = "a,b,y,train\n2,1,8,T\n1,3,12,T\n4,4,30,F\n5,2,17,T\n3,5,22,T\n0,1,4,T\n1,1,2,F\n"
PLOTS = "plot,a,b,y\nnorth,2,1,8\neast,1,3,12\nsouth,5,2,17\nwest,3,5,22\nhill,0,1,4\n"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(content, name="data.csv"):
    Path(name).write_text(content, encoding="utf-8")
    return name


def read(content, y="y", **options):
    return larsref.read(saved(content), None if "formula" in options else y, **options)


def rows(data):
    return np.column_stack([data.X, data.y]).tolist()


def column(cells, name="x"):
    """A file with this column, and a response."""
    return f"{name};y\n" + "".join(f"{cell};{k * k % 7}\n" for k, cell in enumerate(cells))


def workbook(**sheets):
    """The least that Excel's format needs. Each sheet is a list of rows."""

    def cell(place, value):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'
        return f'<c r="{place}" t="{"b" if isinstance(value, bool) else "n"}"><v>{+value!r}</v></c>'

    with zipfile.ZipFile("book.xlsx", "w") as book:
        entries = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in sheets)
        book.writestr("xl/workbook.xml", f'<workbook xmlns:r="r"><sheets>{entries}</sheets></workbook>')
        kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/"
        link = '<Relationship Id="{}" Type="{}" Target="{}"/>'.format
        links = "".join(link(name, f"{kind}worksheet", f"worksheets/{name}.xml") for name in sheets)
        book.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        start = link("book", f"{kind}officeDocument", "xl/workbook.xml")
        book.writestr("_rels/.rels", f"<Relationships>{start}</Relationships>")
        for name, table in sheets.items():
            lines = [
                "".join(cell(f"{chr(65 + j)}{i}", value) for j, value in enumerate(row) if value is not None)
                for i, row in enumerate(table, start=1)
            ]
            cells = "".join(f"<row>{line}</row>" for line in lines)
            book.writestr(f"xl/worksheets/{name}.xml", f"<worksheet><sheetData>{cells}</sheetData></worksheet>")
    return "book.xlsx"


def test_a_workbook_with_a_title_a_margin_and_other_sheets():
    table = [["Trial 4"], [], *([None, *row] for row in [["a", "b\n(kg)", "y"], *ROWS])]
    data = larsref.read(workbook(notes=[["Ask Kim"]], data=table, empty=[]), "y")
    assert (rows(data), list(data.X)) == (ROWS, ["a", "b (kg)"])


def test_a_workbook_keeps_digits_flags_and_numbers_as_names():
    data = larsref.read(workbook(s=[[900, "wet", "y"], [0.1 + 0.2, True, 1.234], [1e-30, False, 2.5]]), "y")
    assert (rows(data), list(data.X)) == ([[0.1 + 0.2, 1, 1.234], [1e-30, 0, 2.5]], ["900", "wet"])


def test_the_choice_of_a_sheet():
    book = workbook(May=[["a", "b", "y"], *ROWS], June=[["a", "y"], [1, 2], ["l0", 3]])
    assert rows(larsref.read(book, "y", sheet="may")) == rows(larsref.read(book, "y", sheet=1)) == ROWS
    for sheet, message in [(None, "'May', 'June'. Choose"), ("July", "no sheet is"), ("June", "'a', row 3: 'l0'")]:
        with pytest.raises(ValueError, match=message):
            larsref.read(book, "y", sheet=sheet)
    Path(book).write_bytes(Path(book).read_bytes()[:300])
    with pytest.raises(ValueError, match="cannot be opened as a workbook"):
        larsref.read(book, "y")


def test_standard_input_gives_what_the_file_gives(command):
    program = [sys.executable, "-c", "from larsref.cli import main; main()", "fit", "-", "--y", "y", "--format", "csv"]
    piped = subprocess.run(program, input=PLANE, capture_output=True, text=True, check=True).stdout
    assert piped == command("larsref", "fit", saved(PLANE), "--y", "y", "--format", "csv")[1]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_read_up_to_the_limit(monkeypatch):
    os.mkfifo("pipe")
    threading.Thread(target=saved, args=(PLANE, "pipe"), daemon=True).start()
    assert rows(larsref.read("pipe", "y")) == ROWS
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 5)
    threading.Thread(target=saved, args=(PLANE, "pipe"), daemon=True).start()
    with pytest.raises(ValueError, match="over the limit of 5 bytes"):
        larsref.read("pipe", "y")


@pytest.mark.parametrize("options", [{"y": "V3"}, {"y": "3"}, {"y": 3, "columns": "1:2"}, {"formula": "V3 ~ ."}])
@pytest.mark.parametrize("separator", " ,;\t")
def test_no_header(options, separator):
    content = PLANE.partition("\n")[2].replace(",", separator)
    data = read(content, header=False, **options)
    assert (rows(data), list(data.X)) == (ROWS, ["V1", "V2"])
    for new in (content, f"2{separator}1\n"):
        assert data.read_new(saved(new, "new.txt")).iloc[0].tolist() == [2, 1]
    with pytest.raises(ValueError, match="pass --no-header"):
        read(content, **options)


@pytest.mark.parametrize(
    ("content", "names", "count"),
    [
        ('"","s0"\n"a",1\n', ["", "s0"], 1),
        ('"","s0",\n"a",1,\n"b",2,\n', ["", "s0", ""], 2),
        ('"0.5" "1" \n"2" "3" \n', ["V1", "V2"], 2),
        ("term,estimate\na,1\nb,2\n", ["term", "estimate"], 2),
        ("900,902\n1,2\n", ["900", "902"], 1),
        ("900,0.5\n902,1\n", ["V1", "V2"], 2),
        ("a,0.5\nb,1\n", ["V1", "V2"], 2),
        ("0.5\n1\n", ["V1"], 2),
        ("x\n0.5\n", ["x"], 1),
        ("0.5 1 2\n", ["V1", "V2", "V3"], 1),
    ],
)
def test_whether_there_is_a_header(content, names, count):
    table = read_cells(saved(content), ["a", "b", "900", "902"], None, UTF8, header=None)
    assert (table.names, len(table)) == (names, count)


def test_a_long_header_and_ranges():
    names = [f"rs{1_000_000 + j}" for j in range(14_000)]
    frame = pd.DataFrame(np.random.default_rng(0).integers(0, 3, (20, 14_000)), columns=names)
    frame.assign(y=np.arange(20) / 4).to_csv("wide.csv", index=False)
    assert np.array_equal(larsref.read("wide.csv", formula="y ~ .").X, frame)
    content = "a,b,y,c,d:e\n1,2,3,4,5\n6,8,1,0,2\n"
    assert list(read(content, columns="b:d:e").X) == ["b", "c", "d:e"]
    assert list(read(content, exclude="a:b,d:e").X) == ["c"]
    assert list(read(content, "y:c").y) == ["y", "c"]


def test_memory_follows_the_size_of_the_file():
    content = PLANE + PLANE.partition("\n")[2] * 100
    read(content)  # what is imported on first use does not count
    tracemalloc.start()
    read(content)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < limits.MAX_FILE_BYTES / 500


def test_factors_and_their_baselines():
    data = read(SITES)
    assert list(data.X) == ["dose", "sitesouth"]
    assert (1 + data.X @ [2, 5]).tolist() == data.y.tolist()
    for baseline in ("site=south", {"site": "south"}):
        assert read(SITES, baseline=baseline).X["sitenorth"].tolist() == [1, 0, 1, 0, 1, 0]
    assert list(read(column([10, 9, 2.5, 9]), factor="x").X) == ["x9", "x10"]
    assert list(read(column(["1", "2", "3+", "1"]), factor="x").X) == ["x2", "x3+"]
    assert list(read(column(["1", "2", "3+", "1"]), formula="y ~ factor(x)").X) == ["factor(x)2", "factor(x)3+"]
    assert list(read(column(["None", "1st", "2nd"] * 2)).X) == ["x2nd", "xNone"]
    assert list(read(column(["A+", "A-", "A"] * 2)).X) == ["xA-", "xA+"]
    assert list(read(column(["a", "é", "a", "e\u0301"])).X) == ["xé"]
    assert list(read(column(["none", 1, "none", 1]), formula="y ~ factor(x)").X) == ["factor(x)none"]
    assert read(column("TFFT")).X["x"].tolist() == [1, 0, 0, 1]


def test_a_data_frame_keeps_its_index_and_its_order_of_levels():
    size = pd.Categorical(["low", "high", "low", "mid", "mid"], ["unused", "low", "mid", "high"])
    frame = pd.DataFrame({"size": size, 7: pd.array([1, 5, 2, 2, 3], "Int64"), "y": [1, 2, None, 3, 4]}, list("pqrst"))
    data = larsref.read(frame, "y")
    assert (list(data.X), list(data.X.index)) == (["sizemid", "sizehigh", "7"], list("pqst"))
    assert rows(data) == [[0, 0, 1, 1], [0, 1, 5, 2], [1, 0, 2, 3], [1, 0, 3, 4]]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["1", "2", "1", "2", "l"], "line 6: 'l' is not a finite number"),
        (["1", "<5", "<5", "<5"], "line 3: '<5' is not a finite number"),
        (["5%", "10%"] * 3, "line 2: '5%' is not a finite number"),
        (["$1", "$2"] * 3, "is not a finite number"),
        (["5 mg", "10 mg"] * 3, "is not a finite number"),
        (["1 200", "2 400"] * 3, "is not a finite number"),
        (["−1", "−2"] * 3, "is not a finite number"),
        (["TRUE", "FALSE", "TRUE", "FASLE", "FALSE"], "line 5: 'FASLE' looks misspelt"),
        (["north", "south", "north", "North", "south"], "line 5: 'North' looks misspelt"),
        *(
            (["north", "south", "north", slip, "south"], "line 5: .* misspelt")
            for slip in ("north.", "ｎorth", "*north*")
        ),
        (["Ann", "Bo", "Cy", "Di", "Ann"], "looks like names of rows"),
        (["north"] * 4, "only one level"),
        (["north", "south", "", "north", "south"], "line 4: a value is missing.*--drop-missing"),
        *(
            ([date, date.replace("4", "5")] * 3, "line 2: .* is a date or a time")
            for date in ("2024-03-01", "3/1/24", "01.03.2024", "1 Mar 2024", "Mar-24", "2024-03-01T10:00", "14:30")
        ),
    ],
)
def test_text_that_is_no_factor_is_refused(cells, message):
    with pytest.raises(ValueError, match=message):
        read(column(cells))


@pytest.mark.parametrize(
    ("name", "values", "is_refused"),
    [
        ("height", range(58, 73), False),
        ("Year", range(1947, 1963), False),
        ("setting", range(0, 380, 20), False),
        ("x1", [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5], False),
        ("Proband", range(101, 120), True),
        ("Proband", [104, 101, 107, 103, 102, 106, 105], True),
        ("plot", [4, 1, 7, 3, 2, 6, 5], True),
        ("time_id", range(1, 9), True),
    ],
)
def test_row_numbers_are_told_from_measurements(name, values, is_refused):
    if is_refused:
        with pytest.raises(ValueError, match="looks like row numbers"):
            read(column(values, name))
    assert read(column(values, name), keep=[name] * is_refused).X[name].tolist() == list(values)


def test_rows_with_missing_values():
    content = PLANE.replace("5,2,17", "NA,oops,NA\n5,2,17") + "Source: the 2024 trial\n"
    data = read(content)
    assert (rows(data), list(data.y.index), data.note) == (ROWS, [1, 2, 4, 5, 6], "2 rows with no y were left out.")
    with pytest.warns(UserWarning, match="2 rows with no y"):
        X, y = read_data("data.csv", "y")
    assert list(X.index) == list(y.index) == [0, 1, 2, 3, 4]

    content = PLANE + "4,,9\n4,4,\n"
    data = read(content, drop_missing=True)
    assert (rows(data), data.note) == (
        ROWS,
        "1 row with no y was left out. 1 row with a missing predictor was left out.",
    )
    assert len(read(content, formula="y ~ .", exclude="b").X) == 6
    assert len(read(content, formula="y ~ . - b", drop_missing=True).X) == 5
    with pytest.raises(ValueError, match=r"column 'b', line 7: a value is missing.*R leaves out that row"):
        read(content, formula="y ~ . - b")


@pytest.mark.parametrize("subset", ["train", "train=T", "train=TRUE", "train==1", "train!=F"])
@pytest.mark.parametrize(("yes", "no"), [("T", "F"), ("TRUE", "FALSE"), ("1", "0")])
def test_a_subset(subset, yes, no):
    data = read(SPLIT.replace("T", yes).replace(",F", f",{no}"), subset=subset)
    assert (rows(data), list(data.X.index)) == (ROWS, [1, 2, 4, 5, 6])


def test_test_rows_weights_and_folds():
    for options in ({"test": "train=F"}, {"subset": "train", "test": "train=F"}):
        data = read(SPLIT, **options)
        assert (rows(data), rows(data.test), list(data.test.y.index)) == (ROWS, [[4, 4, 30], [1, 1, 2]], [3, 7])
    content = ",a,w,g,year,y\np,1,2,u,2020,3\nq,4,1,v,2021,2\nr,2,3,u,2022,5\ns,7,5,v,2023,1\n"
    data = DataOptions(Path(saved(content)), ["y"], "w", test="year=2021,2022").load(folds="g")
    assert (list(data.X), data.folds.to_dict()) == (["a"], {"p": "u", "s": "v"})
    assert (data.weights.to_dict(), data.test.weights.to_dict()) == ({"p": 2, "s": 5}, {"q": 1, "r": 3})


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (SITES, {"subset": "site"}, "--subset 'site=north'"),
        (SITES, {"subset": "site=west"}, "no value 'west'. Its values are: 'north', 'south'"),
        (SITES, {"baseline": "site=west"}, "no value 'west'"),
        (SITES, {"baseline": "site"}, "COL=LEVEL"),
        (SITES, {"factor": "y"}, "'y' is not a predictor"),
        (SITES, {"test": "site=north,south"}, "no row is left to fit"),
        (SITES, {"sheet": "1"}, "not a workbook"),
        (SITES, {"formula": "y ~ .", "columns": "dose"}, "leave out --y and --columns"),
        (SITES, {"formula": "y ~ dose", "exclude": "dose"}, "--exclude leaves it out"),
        (SITES + "9,west,2\n9,west,3\n", {"test": "dose=9"}, "'site', line 8: 'west' is not among the levels"),
        (SITES.replace("2,south", "2,"), {"folds": "site"}, "column 'site', line 3: a value is missing"),
        (SPLIT.replace("30,F", "30,"), {"subset": "train"}, "column 'train', line 4: a value is missing"),
        ("f,fb,y\na,1,1\nb,5,2\na,2,3\nb,1,1\n", {}, "both be named 'fb'"),
    ],
)
def test_options_that_do_not_fit_the_file(content, options, message):
    with pytest.raises(ValueError, match=message):
        read(content, **options)


def test_new_rows_are_coded_as_the_fitted_ones():
    data = read(SITES, formula="y ~ log(dose) * site")
    new = data.read_new(saved(";site;dose\nfirst;south;1,0\n", "new.csv"))
    assert new.loc["first"].to_dict() == {"log(dose)": 0, "sitesouth": 1, "log(dose):sitesouth": 0}
    for content, message in [
        ("dose,site\n1,north\n2,west\n", "new.csv: 'site', line 3: 'west' is not among"),
        ("dose,site\nNA,north\n", "column 'dose', line 2: a value is missing"),
        ("dose\n1\n", "no column is named 'site'"),
    ]:
        with pytest.raises(ValueError, match=message):
            data.read_new(saved(content, "new.csv"))
    spectra = read("900,902,y\n1,5,2\n3,1,4\n")
    assert spectra.read_new(saved("902,900\n7,8\n", "new.csv")).loc[1].tolist() == [8, 7]


@pytest.mark.parametrize(
    "content",
    [
        PLOTS + "Total,11,12,63\n",
        PLOTS + "\nGrand total:,11,12,63\nMean,2.2,2.4,12.6\n",
        PLOTS + "Average,2,2,13\n",
        PLOTS + "Sum,,12,63\n",
        PLOTS.replace("north", "Total,11,12,63\nnorth"),
        PLOTS.replace("south", "Subtotal,3,4,20\nsouth") + "Subtotal,8,8,43\nTotal,11,12,63\n",
    ],
)
def test_a_row_whose_label_and_numbers_say_total_is_left_out(content):
    data = read(content, exclude="plot")
    assert rows(data) == ROWS
    assert "of totals" in data.note


@pytest.mark.parametrize("last", [",11,12,63", "All,2.2,2.4,12.6", "Total,4,4,21", "SD,1.92,1.67,7.13"])
def test_a_row_that_may_be_a_total_is_asked_about(last):
    with pytest.raises(ValueError, match="line 7 looks like a summary"):
        read(PLOTS + last, exclude="plot")
    assert rows(read(PLOTS + last, exclude="plot", totals="drop")) == ROWS
    assert len(read(PLOTS + last, exclude="plot", totals="keep").X) == 6


@pytest.mark.parametrize("end", ["Total,11,12,63\nTotal,22,24,126\n", ",11,12,63\nSource: the trial\n"])
def test_a_total_need_not_be_the_last_line(end):
    with pytest.raises(ValueError, match="line 7 looks like a summary"):
        read(PLOTS + end, exclude="plot")
    assert rows(read(PLOTS + end, exclude="plot", totals="drop")) == ROWS


def test_rows_that_only_resemble_totals_are_data():
    assert len(read("a,b,y\n-1,-1,3\n1,-1,5\n-1,1,4\n1,1,9\n0,0,5\n").X) == 5  # the centre of a design
    assert len(read("a,y\n3,1\n1,5\n2,3\n2,3\n5,4\n").X) == 5  # the fourth row is the mean of the first three
    assert len(read(column(["good", "average", "good", "average"])).X) == 4
    assert len(read(column(["partial", "total", "partial", "total"])).X) == 4


@pytest.mark.parametrize(
    "content",
    [
        PLOTS + "Min,0,1,4\nMax,5,5,22\n",
        PLOTS + "Mean,2.2,2.4,12.6\nSD,1.9,1.7,7.1\nSE,0.9,0.7,3.2\nCV%,87,70,57\n",
        PLOTS + "Mean,2.2,2.4,12.6\nSkewness,0.6,1.1,0.2\n",
        PLOTS + ",11,12,63\n,2.2,2.4,12.6\n",
        PLOTS + "\n,2.2,2.4,12.6\n,1.92,1.67,7.13\n",
        PLOTS.replace("south", "Mean,1.5,2,10\nSD,0.7,1.4,2.8\nsouth") + "Mean,2.67,2.67,14.33\nSD,2.5,2.1,9.3\n",
    ],
)
def test_other_statistics_under_the_data_are_not_fitted(content):
    with pytest.raises(ValueError, match="looks like a summary"):
        read(content, exclude="plot")
    assert rows(read(content, exclude="plot", totals="drop")) == ROWS


def test_the_rows_between_two_totals_are_data():
    content = PLOTS.replace("hill", "Low total,11,11,59\nhill") + "top,2,2,11\nHigh total,2,3,15\n"
    assert rows(read(content, exclude="plot", totals="drop")) == [*ROWS, [2, 2, 11]]
    assert len(read(PLOTS.replace("south", "Max"), exclude="plot").X) == 5


def test_a_single_column_with_decimal_commas_is_not_cut_in_two():
    content = "a;y\n1,5;2\n2,25;3\n4;1\n"
    assert read(content).read_new(saved("a\n3,5\n7,25\n", "new.csv"))["a"].tolist() == [3.5, 7.25]
    counting = saved("a\n1,5\n2,5\n", "new.csv")
    assert read(content, decimal=",").read_new(counting)["a"].tolist() == [1.5, 2.5]
    with pytest.raises(ValueError, match="'1,5' could be one number"):
        read(content).read_new(counting)


PARTS = SPLIT.replace(",T", ",fit").replace(",F", ",test").replace("train", "part")


@pytest.mark.parametrize("options", [{"test": "part=test"}, {"subset": "part=test"}, {"folds": "part"}])
def test_a_slip_in_a_label_does_not_move_its_row(options):
    content = PARTS.replace("2,test", "2,Test")
    with pytest.raises(ValueError, match="line 8: 'Test' looks misspelt"):
        read(content, **options)
    assert len(read(content, factor="part", **options).X) == {"test": 6, "subset": 1, "folds": 7}[next(iter(options))]


def test_a_row_of_neither_set_is_not_fitted():
    with pytest.raises(ValueError, match="column 'part', line 8: a value is missing"):
        read(PARTS.replace("2,test", "2,NA"), test="part=test")
    assert rows(read(PARTS.replace("fit", ""), test="part=test")) == ROWS
    assert rows(read(PARTS + "Source: the trial\n", test="part=test")) == ROWS


@pytest.mark.parametrize("subset", ["a<5", "a >= 5", "1:4"])
def test_rows_are_not_chosen_by_number_or_comparison(subset):
    with pytest.raises(ValueError, match="add a column of T and F"):
        read(PLANE, subset=subset)


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("names", [["007", "008"], ["+0", "1"], ["1.10", "1.1"], ["1e3", "2e3"], [0, 12]])
def test_row_names_keep_their_spelling(names, exact):
    data = read(f",a,y\n{names[0]},1,2\n{names[1]},3,5\n", exact=exact)
    assert list(data.X.index) == list(data.read_new("data.csv").index) == names


def test_settings_above_the_table_may_name_the_response():
    settings, table = [["Constituent", "y"], ["Samples", 5], []], [["", "a", "b", "y"]]
    table += [[f"s{k}", *row] for k, row in enumerate(ROWS)]
    assert rows(larsref.read(workbook(s=settings + table), "y")) == ROWS
    assert rows(read("".join(",".join(map(str, row)) + "\n" for row in settings + table))) == ROWS


def test_names_as_r_and_other_programs_spell_them():
    content = "900.0,902.50,Life Exp\n1,5,2\n3,1,4\n"
    assert list(read(content, formula="Life.Exp ~ X900.0").X) == ["900.0"]
    data = read(content, "life exp", columns="900:902.5")
    assert data.read_new(saved("902.5,900\n7,8\n", "new.csv")).loc[1].to_dict() == {"900.0": 8, "902.50": 7}
    with pytest.raises(ValueError, match="used by columns 1 and 2"):
        read("CD4+,CD4-,y\n1,5,2\n3,1,4\n", columns="CD4.")


def test_new_spectra_may_cover_more_wavelengths():
    spectra = pd.DataFrame(np.random.default_rng(0).normal(size=(3, 90)), columns=range(900, 990))
    spectra.to_csv("new.csv", index=False)
    data = larsref.read(spectra.iloc[:, 10:40].assign(y=[1, 4, 2]), "y")
    assert np.array_equal(data.read_new("new.csv"), data.X)


def test_units_and_a_footnote_are_left_out_and_counted():
    data = read("y,a,b\n%,mg/L,g\n" + "".join(f"{y},{a},{b}\n" for a, b, y in ROWS) + "\nSource: the trial\n")
    assert (rows(data), data.note) == (ROWS, "2 rows with no y were left out.")
    for content in (PLANE.replace("5,2,17", "b,a,y\n5,2,17"), PLANE + "<1,<1,<3\n", "f,y\nu,1\nv,2\nu,3\nv,4.O\n"):
        with pytest.raises(ValueError, match="is not a finite number"):
            read(content)


def test_an_open_document_spreadsheet():
    def cell(value):
        kind = (
            'office:value-type="string"'
            if isinstance(value, str)
            else f'office:value-type="float" office:value="{value}"'
        )
        return f"<table:table-cell {kind}><text:p>{value}</text:p></table:table-cell>"

    lines = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in ["aby", *ROWS])
    with zipfile.ZipFile("book.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f'<table:table table:name="data">{lines}</table:table>')
    assert rows(larsref.read("book.ods", "y")) == ROWS


def test_text_in_a_workbook_is_not_blamed_on_the_decimal_mark():
    with pytest.raises(ValueError, match=r"row 3: '12,5' is not a finite number. Correct it"):
        larsref.read(workbook(s=[["a", "y"], [1.5, 2], ["12,5", 3]]), "y")
