import json
import os
import subprocess
from io import StringIO
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from support import case_file

import larscheck.cli
import larsref.cli
from larscheck.cases.corpus import corpus
from larscheck.definitions.registry import METHODS
from larsref import methods
from larsref.methods import TRACED
from larsref.output import write_whole

COMMANDS = [
    (m.__name__.split(".")[0], c.callback.__name__)
    for m in (larsref.cli, larscheck.cli)
    for c in m.app.registered_commands
]


@pytest.mark.parametrize(("program", "name"), COMMANDS)
def test_every_command_has_help_with_an_example(command, program, name):
    status, output, _ = command(program, name, "--help")
    assert status == 0
    assert f": {program} {name}" in output.partition("Example")[2]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("options", [[], ["--no-normalize", "--no-intercept"]])
def test_verify_reads_back_what_fit_prints(command, method, options):
    Path("path.csv").write_text(command("larsref", "fit", "--method", method, "--format", "csv", *options)[1])
    assert command("larscheck", "verify", "--coef", "path.csv", "--method", method, *options)[0] == 0
    other = "pcr" if method == "pls" else "pls" if method in ("pcr", "lasso") else "lasso"
    status, output, _ = command("larscheck", "verify", "--coef", "path.csv", "--method", other, *options)
    assert status == 1
    assert "breaks" in output


@pytest.mark.parametrize("name", ["(Intercept)", "intercept", "X.Intercept."])
def test_verify_checks_a_column_of_intercepts(command, diabetes, tmp_path, name):
    path = larsref.lars(*diabetes)
    for intercepts, status, said in ((path.intercept, 0, "all that it prints"), (999, 1, "the intercept")):
        table = path.to_frame().assign(**{name: intercepts}).rename_axis("Unnamed: 0")
        table.to_csv(tmp_path / "coef.csv", float_format="%.7g")
        found = command("larscheck", "verify", "--coef", "coef.csv")
        assert (found[0], said in found[1]) == (status, True)


@pytest.mark.parametrize("write", ["write.csv", "write.csv2"])
def test_verify_reads_rs_coefficients(command, diabetes, write):
    X, y = diabetes
    X.rename(columns={"age": "age (years)"}).assign(y=y).to_csv("data.csv", index=False)
    script = f"d <- read.csv('data.csv'); {write}(coef(lars::lars(as.matrix(d[-11]), d$y)), 'coef.csv')"
    subprocess.run(["Rscript", "-e", script], check=True)
    assert command("larscheck", "verify", "data.csv", "--y", "y", "--coef", "coef.csv")[0] == 0
    assert command("larscheck", "verify", "data.csv", "--y", "y", "--coef", "coef.csv", "--no-normalize")[0] == 1
    status, _, error = command("larscheck", "verify", "data.csv", "--y", "y", "--coef", "coef.csv", "--exclude", "bmi")
    assert status == 2
    assert "'bmi' is not a predictor" in error


def test_formats_hold_the_same_numbers(command, diabetes, tmp_path):
    path = larsref.lars(*diabetes, t=1000)
    table, text, content = (command("larsref", "fit", "--t", 1000, "--format", f)[1] for f in ("table", "csv", "json"))
    assert "456.53" not in table  # coefficients are in the original units
    assert f"{path.beta[-1, 2]:.7g}" in table
    assert_array_equal(pd.read_csv(StringIO(text), index_col=0), json.loads(content)["beta"])
    assert_allclose(json.loads(content)["beta"], path.beta)
    assert (
        json.loads(command("larsref", "fit", case_file("wide_4x6", tmp_path), "--y", "y", "--format", "json")[1])["cp"][
            0
        ]
        is None
    )


@pytest.mark.parametrize("method", methods.ALL)
@pytest.mark.parametrize("name", ["fit", "cv", "explain"])
def test_each_method_prints_and_plots(command, name, method, tmp_path):
    base = [case_file("base_6x3", tmp_path), "--y", "y"]
    folds = ["--folds", "loo"] * (name == "cv")
    for options in (["--plot", "plot.png"], ["--format", "csv"], ["--format", "json"]):
        status, output, _ = command("larsref", name, *base, "--method", method, *folds, *options)
        assert status == (2 if name == "explain" and method in ("ridge", "lar.ols", "lasso.ols") else 0)
    if not status:
        assert json.loads(output)["version"] == 1
        assert Path("plot.png").read_bytes().startswith(b"\x89PNG")


def test_explain_shows_each_quantity_under_its_equation(command):
    lines = command("larsref", "explain", "--method", "lar", "--step", 1)[1].splitlines()
    assert ["Notes", "2.5", "γ̂", "=", "60.12148"] in [line.split() for line in lines]
    trace = json.loads(command("larsref", "explain", "--format", "json", "--digits", 30)[1])
    assert len(trace["steps"]) == 12
    assert len(trace["steps"][0]["u_A"]) == 442
    assert trace["equations"]["gamma_tilde"] == "Efron 3.5"


@pytest.mark.parametrize(
    ("line", "sentences"),
    [
        ("--step 10 --step 11", ["at γ̃, where the coefficient of hdl reaches 0", "hdl is dropped", "opposite sign"]),
        ("--case lasso/tie-must-not-enter", ["A tie: x1, x2 and x3 are", "x2 and x3 enter", "x1 stays out"]),
        ("--case lasso/double-drop", ["data as given", "the coefficients of x2 and x3 reach 0", "x3 stays in"]),
        ("--case lasso/duplicate-column", ["would add nothing"]),
        ("--case lasso/entry-with-drop", ["where x4 catches up, and at γ̃, where the coefficient of x2 reaches 0"]),
        ("--case forward.stagewise/tie-in-cone", ["x1 stops moving"]),
        ("--method lar --max-steps 1", ["bmi enters", "where ltg catches up"]),
        ("--t 1000", ["it has reached the bound t"]),
    ],
)
def test_explain_says_what_happens_in_a_step(command, line, sentences):
    status, output, _ = command("larsref", "explain", *line.split(), "--plot", "step.png")
    assert status == 0
    assert [sentence for sentence in sentences if sentence not in output] == []


def test_explain_works_through_every_case_as_the_corpus_poses_it(command):
    for case in corpus():
        if case.method in TRACED and len(case.expected.beta) < 20 and case.expected.unique and len(case.y) < 10:
            assert command("larsref", "explain", "--case", case.id)[0] == 0
            steps = json.loads(command("larsref", "explain", "--case", case.id, "--format", "json")[1])["steps"]
            end = np.array(case.expected.beta[-1])
            if case.penalty_factor:  # the working is that of the reduced problem, whose coefficients are f_j β_j
                end = end * np.where(end != 0, case.penalty_factor, 0)
            assert_allclose(steps[-1]["beta"] if steps else 0, end, rtol=1e-6, atol=1e-9 * abs(end).max())


def test_equations_are_listed_and_shown(command):
    assert "Notes 2.5" in command("larsref", "equations")[1]
    assert "def entry_time(" in command("larsref", "equations", "Notes", "2.5")[1]


def test_column_names_stay_text(command, diabetes):
    X, y = diabetes
    names = {"bmi": "=cmd|' /c calc'!A0", "ltg": "<script>$\\x$\x1b[2J", "age": '"); quit(); ("'}
    X.rename(columns=names).assign(y=y)[:60].to_csv("data.csv", index=False)
    data = ["data.csv", "--y", "y"]
    text = command("larsref", "fit", *data, "--format", "csv", "--plot", "plot.svg")[1]
    assert ",'=cmd" in text
    Path("path.csv").write_text(text)
    assert command("larscheck", "verify", *data, "--coef", "path.csv")[0] == 0
    for arguments in (["larsref", "fit"], ["larsref", "explain"], ["larscheck", "report"]):
        status, output, _ = command(*arguments, *data)
        assert status == 0
        assert "\x1b" not in output + text
    assert "<script>" not in Path("plot.svg").read_text() + Path("larscheck-report/report.html").read_text()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("larsref fit missing.csv --y y", "cannot read missing.csv"),
        ("larsref fit . --y y", "cannot read ."),
        ("larsref fit data.csv", "--y COL"),
        ("larsref fit --y weight", "no column is named 'weight'"),
        ("larsref fit --method elastic", "--method must be one of"),
        ("larsref fit --method pls --t 3", "--t does not apply to --method pls"),
        ("larsref fit --t many", "--t"),
        ("larsref fit --encoding klingon", "unknown encoding"),
        ("larsref fit --plot path.docx", "must end in .png"),
        ("larsref fit --colour", "No such option"),
        ("larsref fit --y y,bmi", "takes one response. For several, use pls, simpls or pcr"),
        ("larsref cv --y y,bmi --method ridge", "takes one response"),
        ("larsref fit --method pls --l2 1", "--l2 does not apply"),
        ("larsref fit --method lar --l2 1", "l2 is defined for method='lasso' only"),
        ("larsref fit --l2 -1", "l2 must be a number of at least 0"),
        ("larsref fit --method pcr --penalty-factor bmi=0", "--penalty-factor does not apply"),
        ("larsref fit --penalty-factor bmi", "takes one NAME=VALUE"),
        ("larsref fit --penalty-factor bmi=0,age=2", "takes one NAME=VALUE"),
        ("larsref fit --penalty-factor y=0", "'y', which is not a predictor"),
        ("larsref fit --penalty-factor bmi=nan", "at least 0, not 'nan'"),
        ("larsref fit --penalty-factor bmi=0 --penalty-factor BMI=2", "twice"),
        ("larsref fit --lambdas 1", "--lambdas does not apply"),
        ("larsref fit --method ridge --lambdas 1,x", "--lambdas takes numbers of at least 0, not 'x'"),
        ("larsref fit --method ridge --lambdas 1 --df 3", "only one of them"),
        ("larsref fit --method ridge --df 12", "df"),
        ("larsref fit --method pcr --vip", "--vip does not apply"),
        ("larsref explain --case lar/base --penalty-factor x1=0", "leave out --penalty-factor"),
        ("larsref cv --folds 1", "folds"),
        ("larsref explain --step 40", "no step 40"),
        ("larsref explain --case double-drop", "the nearest are lasso/double-drop"),
        ("larsref explain --case lar/base --method lasso", "leave out --method"),
        ("larsref equations 9.9", "no equation"),
        ("larsref frobnicate", "No such command"),
        ("larscheck check", "give either a TARGET"),
        ("larscheck check nosuch", "FILE.py:FUNCTION"),
        ("larscheck check nosuch.py:fit", "cannot load nosuch.py:fit"),
        ("larscheck check --exec ./nosuch", "cannot run './nosuch'"),
        ("larscheck check sklearn --method pls", "--method for sklearn"),
        ("larscheck check sklearn --case nope", "no case"),
        ("larscheck check sklearn --known nope.toml", "cannot read nope.toml"),
        ("larscheck verify", "--coef"),
        ("larscheck report --y y --r recorded", "need live R"),
    ],
)
def test_a_mistake_gets_one_line_and_status_2(command, line, message):
    status, output, error = command(*line.split())
    assert (status, output, error.count("\n")) == (2, "", 1)
    assert message in error


def test_a_file_is_replaced_whole_or_not_at_all(tmp_path, monkeypatch):
    def disk_full(path, content):
        Path.write_text(path, "half")
        raise OSError(28, "No space left on device")

    write_whole(tmp_path / "out.txt", "old")
    monkeypatch.setattr(Path, "write_bytes", disk_full)
    with pytest.raises(ValueError, match="No space left"):
        write_whole(tmp_path / "out.txt", "new")
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"out.txt": "old"}


@pytest.mark.parametrize("earlier", [{}, {"report.json": "old"}])
def test_the_two_files_of_a_report_are_replaced_together(command, tmp_path, earlier):
    (tmp_path / "report.html").mkdir()  # so it cannot be replaced, though report.json can
    for name, text in earlier.items():
        (tmp_path / name).write_text(text)
    status, _, error = command("larscheck", "report", "--r", "recorded", "--out", ".")
    assert (status, "cannot write report.html" in error) == (2, True)
    assert {file.name: file.read_text() for file in tmp_path.iterdir() if file.is_file()} == earlier


def test_progress_shows_on_a_terminal_only():
    ours, theirs = os.openpty()
    environment = os.environ | {"TERM": "xterm"}
    subprocess.run(
        ["larsref", "cv", "--folds", "2"], stdout=subprocess.DEVNULL, stderr=theirs, env=environment, check=True
    )
    assert b"cross-validating" in os.read(ours, 2**16)
    assert subprocess.run(["larsref", "cv", "--folds", "2"], capture_output=True).stderr == b""
