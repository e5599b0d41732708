"""Fits to what R's model.matrix gives, checked against the data as write.csv saves it."""

import shlex
import shutil
import subprocess

import pytest

WRITTEN_BY_R = """
suppressMessages(library(glmnet))
keep <- function(name, X, y) {
  fit <- glmnet(X, y, lambda = 0.2, control = list(thresh = 1e-22))
  saveRDS(fit, paste0(name, ".rds"))
  write.csv(as.matrix(coef(fit)), paste0(name, ".csv"))
}
d <- transform(warpbreaks, wool = relevel(wool, "B"))
levels(d$tension)[1] <- "low, it's"
write.csv(d, "data.csv")
keep("baselines", model.matrix(breaks ~ ., d)[, -1], d$breaks)
keep("ones", model.matrix(breaks ~ ., read.csv("data.csv", row.names = 1)), d$breaks)
keep("ordered", model.matrix(breaks ~ ., transform(d, tension = ordered(tension)))[, -1], d$breaks)
keep("all_levels", model.matrix(breaks ~ . - 1, d), d$breaks)
"""


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model_matrix")
    subprocess.run(["Rscript", "-"], input=WRITTEN_BY_R, text=True, cwd=folder, check=True)
    return folder


@pytest.fixture(params=["verify", "report"])
def check(request, command, files):
    shutil.copytree(files, ".", dirs_exist_ok=True)

    def run(name, *options):
        fit = ["--coef", f"{name}.csv"] if request.param == "verify" else ["--fit", f"{name}.rds"]
        status, output, error = command("larscheck", request.param, "data.csv", "--y", "breaks", *fit, *options)
        return status, output + error

    return run


def test_other_baselines_are_named_and_the_advice_makes_it_pass(check):
    status, output = check("baselines")
    options = shlex.split(output.split(". Pass ")[1])
    assert (status, options) == (2, ["--baseline", "wool=B", "--baseline", "tension=low, it's"])
    assert check("baselines", *options)[0] == 0


@pytest.mark.parametrize(
    ("name", "said"), [("ordered", "as an ordered factor"), ("all_levels", "every level of 'wool'")]
)
def test_another_coding_is_named(check, name, said):
    status, output = check(name)
    assert (status, said in output) == (2, True), output


def test_the_column_of_ones_may_be_left_in(check):
    status, output = check("ones")
    assert status == 0, output
