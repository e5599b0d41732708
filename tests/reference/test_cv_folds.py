"""The ways to say which rows each fold holds out."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn import model_selection as splitters
from sklearn.cross_decomposition import PLSRegression

import larsref

DATA = Path(__file__).with_name("data")
RANDOM = np.random.default_rng(0)
X, Y = RANDOM.normal(size=(11, 3)), RANDOM.normal(size=11)
GROUPS = list("ccaabbbddae")


def held_out(rows=11, **arguments):
    return [fold.tolist() for fold in larsref.cv(X[:rows], Y[:rows], "pls", ncomp=1, **arguments).folds]


def test_the_default_is_ten_folds_or_leave_one_out():
    assert held_out(9) == [[row] for row in range(9)]
    assert sorted(map(len, held_out())) == [1] * 9 + [2]
    assert len(held_out(weights=[0, 0, *[1] * 9])) == 9
    with pytest.raises(ValueError, match="from 2 to 9, not 10"):
        held_out(9, folds=10)


def test_the_segment_types_are_those_of_rs_cvsegments():
    assert held_out(folds=4, segment_type="consecutive") == [[0, 1, 2], [3, 4, 5], [6, 7, 8], [9, 10]]
    assert held_out(folds=4, segment_type="interleaved") == [[0, 4, 8], [1, 5, 9], [2, 6, 10], [3, 7]]


@pytest.mark.parametrize(
    "folds",
    [
        [[0, 3], [2, 1]],
        [[1, 4], [3, 2]],
        [np.array([1.0, 4.0]), np.array([3.0, 2.0])],
        {"V1": [1, 4], "V2": [3, 2]},
        [([1, 2], [0, 3]), ([0, 3], [2, 1])],
    ],
)
def test_rows_may_be_counted_from_0_or_from_1(folds):
    assert held_out(4, folds=folds) == [[0, 3], [2, 1]]


@pytest.mark.parametrize("folds", [[[1, 2], [3]], [[0, 1], [2, 4]], [[1, 2], [2, 3, 4]], [[0, 1.5], [2, 3]]])
def test_rows_that_are_no_partition_are_refused(folds):
    with pytest.raises(ValueError, match="exactly once"):
        held_out(4, folds=folds)


def test_rs_segments_as_an_rpy2_object():
    code = """
import numpy as np, larsref
from rpy2.robjects import r
def show(expression):
    try:
        print([fold.tolist() for fold in larsref.cv(np.eye(4), np.arange(4), "pls", folds=r(expression)).folds])
    except ValueError as error:
        print(error)
show("pls::cvsegments(4, 2, type = 'interleaved')")
show("list(c(1, 2, 4), 3)")
show("factor(c('b', 'a', 'a', 'b'))")
show("c(1L, NA, 2L, 2L)")
"""
    lines = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.splitlines()
    assert lines[:3] == ["[[0, 2], [1, 3]]", "[[0, 1, 3], [2]]", "[[1, 2], [0, 3]]"]
    assert "missing label in row 2" in lines[3]


@pytest.mark.parametrize(
    ("splitter", "groups"),
    [
        (splitters.KFold(3, shuffle=True, random_state=1), None),
        (splitters.LeaveOneOut(), None),
        (splitters.PredefinedSplit(np.arange(11) % 2), None),
        (splitters.GroupKFold(3), GROUPS),
        (splitters.LeaveOneGroupOut(), GROUPS),
    ],
)
def test_a_splitter_gives_the_predictions_of_scikit_learn(splitter, groups):
    expected = splitters.cross_val_predict(PLSRegression(2), X, Y, cv=splitter, groups=groups).ravel()
    for folds in ({"folds": splitter, "groups": groups}, {"folds": splitter.split(X, Y, groups)}):
        assert_allclose(larsref.cv(X, Y, "pls", **folds).predictions_at(2), expected)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"folds": splitters.TimeSeriesSplit(3)}, "split 1 of folds does not train on exactly the rows"),
        ({"folds": splitters.ShuffleSplit(3, random_state=0)}, "held out twice, or never"),
        ({"folds": splitters.RepeatedKFold(n_splits=2, n_repeats=2, random_state=0)}, "held out twice, or never"),
        ({"folds": splitters.PredefinedSplit([-1] * 5 + [0, 1] * 3)}, "held out twice, or never"),
        ({"folds": splitters.GroupKFold(2)}, "groups"),
        ({"folds": np.arange(11) % 2, "groups": GROUPS}, "parts row 2 .* from other rows of its group"),
        ({"folds": GROUPS, "segment_type": "interleaved"}, "segment_type is for a number of folds"),
        ({"folds": iter([])}, "0 labels for 11 rows"),
        ({"groups": ["a"] * 11}, "at least 2 groups"),
        ({"groups": GROUPS[1:]}, "groups has 10 labels for 11 rows"),
        ({"groups": "specimen"}, "groups must be a label for each row"),
        ({"groups": GROUPS, "folds": 6}, "from 2 to 5"),
    ],
)
def test_folds_that_would_mislead_are_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        held_out(**arguments)


def test_a_number_of_folds_keeps_groups_whole():
    assert (
        held_out(groups=GROUPS) == held_out(groups=GROUPS, folds="loo") == [[0, 1], [2, 3, 9], [4, 5, 6], [7, 8], [10]]
    )
    labels = [{GROUPS[row] for row in fold} for fold in held_out(groups=pd.Series(GROUPS), folds=2)]
    assert (sorted(map(len, labels)), labels[0] & labels[1]) == ([2, 3], set())


def test_replicates_stay_together_when_a_column_gives_the_folds(command):
    words = ["larsref", "cv", DATA / "replicates.csv", "--y", "y", "--method", "pls", "--ncomp", 5, "--format", "json"]
    assert round(json.loads(command(*words, "--folds", "specimen")[1])["rmsep"][5], 2) == 1.49


def test_eight_rows_are_left_out_one_at_a_time():
    table = pd.read_csv(DATA / "eight_rows.csv")
    assert larsref.cv(table.drop(columns="y"), table.y, "pls").rmsep[1:3].round(4).tolist() == [1.2452, 1.3557]
