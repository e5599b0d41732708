"""The report turns red when larsref is broken, whatever R does and whatever larsref says of itself."""

import json
import re
import sys
from dataclasses import fields, is_dataclass, replace
from functools import cached_property, partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from support import printed_entry_time

import larsref
from larscheck.conformance import datasets, run
from larscheck.conformance.counterparts import COUNTERPARTS
from larscheck.conformance.ledger import Ledger
from larscheck.conformance.run import compare, compare_all
from larscheck.conformance.study import Study
from larscheck.conformance.witness import Live, Recorded
from larscheck.implementations.r import Reply
from larscheck.report.conformance import as_html, as_text
from larscheck.verdicts.truth import forget_truths
from larsref import Action, ComponentFit, CrossValidation, HybridFit, LarsPath, RidgeFit, Stop
from larsref.methods import path_result
from larsref.results.path_trace import LarsStep
from larsref.text import criteria, hybrid, lar, penalties, pls, ridge, simpls, standardise, stop, vip

DIABETES, SERUM = datasets.shipped()[:2]
QUICK, SEVERAL = (replace(data, every_option=False) for data in (DIABETES, SERUM))
USED_BY_LARSREF = {"beta", "span", "steps", "ncomp", "components"}  # so the fault may show elsewhere first
ONLY_IN_VARIANTS = {"row_weights", "response_names"}
NOT_QUANTITIES = {"plot", "explain", "headline"}  # they only show the quantities


def public_names(kind):
    names = {*dir(kind), *(field.name for field in fields(kind))}
    return sorted(name for name in names - NOT_QUANTITIES if not name.startswith("_"))


def spoilt(value):
    """The same kind of value, slightly wrong."""
    if isinstance(value, Stop):
        return Stop.MAX_STEPS
    if isinstance(value, bool):
        return not value
    if isinstance(value, str) or value is None:
        return {"lasso": "lar", "pls": "pcr", "simpls": "pls", "fraction": "norm"}.get(value, "spoilt")
    if isinstance(value, tuple) and any(isinstance(each, Stop) for each in value):
        return tuple(map(spoilt, value))
    if isinstance(value, np.ndarray) and value.dtype == bool:
        return np.append(value[:-1], not value[-1])
    if isinstance(value, tuple):
        return value[::-1]
    if isinstance(value, larsref.Fit):
        return replace(value, rss=spoilt(value.rss))
    if is_dataclass(value):
        return replace(value, intercept=not value.intercept)
    if isinstance(value, pd.DataFrame):
        return value.assign(**{value.columns[-1]: spoilt(value.iloc[:, -1])})
    return value - 1 if np.asarray(value).dtype.kind == "i" else value * (1 - 1e-7)


def spoil(monkeypatch, kind, name):
    """Make one field, property or method of a result wrong, and leave the rest as it is."""
    if name in {field.name for field in fields(kind)}:
        monkeypatch.setattr(kind, "__post_init__", lambda self: vars(self).update({name: spoilt(vars(self)[name])}))
    elif isinstance(sound := getattr(kind, name), property | cached_property):
        getter = sound.fget if isinstance(sound, property) else sound.func
        monkeypatch.setattr(kind, name, property(lambda self: spoilt(getter(self))))
    else:
        monkeypatch.setattr(kind, name, lambda *arguments, **options: spoilt(sound(*arguments, **options)))


@pytest.mark.parametrize(
    ("kind", "data", "label", "name"),
    [
        pytest.param(kind, data, label, name, id=f"{label}-{kind.__name__}.{name}")
        for kind, data, label in [
            (LarsPath, QUICK, "lasso"),
            (LarsPath, QUICK, "all three at λ"),
            (ComponentFit, QUICK, "pls kernelpls"),
            (ComponentFit, SEVERAL, "weighted simpls"),
            (CrossValidation, QUICK, "lasso"),
            (CrossValidation, SEVERAL, "weighted pcr"),
            (HybridFit, QUICK, "weighted lasso.ols"),
            (RidgeFit, QUICK, "weighted ridge"),
        ]
        for name in public_names(kind)
        if COUNTERPARTS[label].variant or name not in ONLY_IN_VARIANTS
    ],
)
def test_every_public_quantity_is_checked(monkeypatch, kind, data, label, name):
    """A new attribute or method gets a case here by itself, which fails until the report checks it."""
    spoil(monkeypatch, kind, name)
    comparison = compare(Study(data, Recorded()), label)
    assert comparison.finding == "larsref is wrong"
    blamed = " ".join(q.name for q in comparison.quantities if q.meets_definition is False)
    if name in USED_BY_LARSREF or (kind is RidgeFit and name in ("lambda_", "options")):
        assert blamed or "ValueError" in comparison.larsref.evidence
    else:
        assert re.search(rf"\b{name}\b", blamed), comparison.reason


@pytest.mark.parametrize("name", [field.name for field in fields(LarsStep)])
def test_every_field_of_a_trace_is_checked(monkeypatch, name):
    def spoil_field(self, *values, **named):
        vars(self).update(named | {name: spoilt(named[name])})

    monkeypatch.setattr(LarsStep, "__init__", spoil_field)
    comparison = compare(Study(DIABETES, Recorded()), "lasso")
    assert comparison.finding == "larsref is wrong"
    assert f"].{name}: " in comparison.reason


def test_the_misprinted_step_length_turns_the_report_red(command, monkeypatch):
    monkeypatch.setattr(lar, "entry_time", printed_entry_time)
    status, output, _ = command("larscheck", "report", "--y", "y")
    assert status == 1
    assert output.startswith("FAIL")
    report = json.loads(Path("larscheck-report/report.json").read_bytes())
    findings = {c["method"]: c["finding"] for c in report["comparisons"]}
    assert (findings["lar"], findings["pcr"]) == ("larsref is wrong", "agree")


def miswrite(monkeypatch, sound, faulty):
    """Replace a function of the text in every module that has imported it. `faulty` is given the sound one first."""
    for module in [module for name, module in sys.modules.items() if name.startswith("larsref.")]:
        if getattr(module, sound.__name__, None) is sound:
            monkeypatch.setattr(module, sound.__name__, partial(faulty, sound))


MISTAKES = {
    "the means ignore the weights": (standardise.column_means, lambda f, X, w=None: f(X), "weighted pcr"),
    "the weights are squared": (standardise.weigh_rows, lambda f, X, w: f(X, w * w), "weighted stepwise"),
    "the weights are rescaled": (standardise.weigh_rows, lambda f, X, w: f(X, w / w.mean()), "weighted lasso at λ"),
    "AIC ignores the weights": (
        criteria.information_criterion,
        lambda f, rss, df, sigma2, w, price: f(rss, df, sigma2, w**0, price),
        "weighted lar",
    ),
    "σ̂² counts the rows of weight 0": (criteria.noise_variance, lambda f, rss, n, df: f(rss, 442, df), "weighted lar"),
    "l2 is squared": (penalties.add_ridge_rows, lambda f, X, y, d, *rest: f(X, y, d * d, *rest), "elastic net"),
    "the factors are squared": (penalties.divide_by_factors, lambda f, X, by: f(X, by * by), "penalty factors at λ"),
    "an unpenalised variable stays as it starts": (
        penalties.unpenalised_coefficients,
        lambda f, b_y, b_X, beta: f(b_y, 0 * b_X, beta),
        "all three at λ",
    ),
    "a refit is shrunk": (hybrid.refit, lambda f, *given: tuple(0.999 * part for part in f(*given)), "lar.ols"),
    "ridge's df has no intercept": (ridge.ridge_df, lambda f, factors, intercept: f(factors, False), "ridge"),
    "VIP weighs the components alike": (vip.variable_importance, lambda f, W, SS: f(W, SS**0), "pls kernelpls"),
}
MISTAKES_WITH_SEVERAL = {
    "PLS follows the first response": (pls.leading_combination, lambda f, S, arithmetic: S[0], "pls kernelpls"),
    "φ has the other sign": (pls.leading_combination, lambda f, *given: -f(*given), "pls kernelpls"),
    "SIMPLS projects out no loading": (simpls.simpls_weights, lambda f, S, V, rest: f(S, V[:, :0], rest), "simpls"),
}


@pytest.mark.parametrize("mistake", MISTAKES | MISTAKES_WITH_SEVERAL)
def test_a_mistake_in_a_variant_fails(monkeypatch, mistake):
    sound, faulty, label = (MISTAKES | MISTAKES_WITH_SEVERAL)[mistake]
    miswrite(monkeypatch, sound, faulty)
    forget_truths()  # the truth comes from the same faulty larsref, so only the definitions can tell
    comparison = compare(Study(QUICK if mistake in MISTAKES else SEVERAL, Recorded()), label)
    assert comparison.finding == "larsref is wrong"
    assert comparison.quantities, comparison.reason  # a check found it, and not a crash


def test_a_df_that_ignores_l2_fails(monkeypatch):
    sound = larsref.lars

    def counting(*given, **options):
        path = sound(*given, **options)
        return replace(path, df=np.arange(len(path.df)) + 1)

    monkeypatch.setattr(larsref, "lars", counting)
    assert compare(Study(QUICK, Recorded()), "elastic net").reason.startswith("df: ")


def test_a_ridge_that_halves_lambda_fails(monkeypatch):
    sound = larsref.ridge

    def halving(X, y, lambdas, **options):
        return replace(sound(X, y, lambdas, **options), beta=sound(X, y, lambdas / 2, **options).beta)

    monkeypatch.setattr(larsref, "ridge", halving)
    assert compare(Study(QUICK, Recorded()), "ridge").reason.startswith("Wrong")


def test_a_cross_validation_that_ignores_the_weights_fails(monkeypatch):
    sound = larsref.cv
    monkeypatch.setattr(larsref, "cv", lambda *given, **options: sound(*given, **options | {"weights": None}))
    assert compare(Study(QUICK, Recorded()), "weighted ridge").reason.startswith("cv.fold")


def test_r_being_wrong_does_not_excuse_us(monkeypatch):
    monkeypatch.setattr(lar, "entry_time", printed_entry_time)
    (tiny,) = [data for data in datasets.shipped() if data.name == "tiny y"]
    assert compare(Study(tiny, Live()), "lasso").finding == "larsref is wrong"


def cut_off(monkeypatch, steps, claim, only=lambda rows, digits: True):
    """Make larsref.lars end after some steps, and give this reason."""
    sound = larsref.lars

    def broken(X, y, *arguments, **options):
        whole = sound(X, y, *arguments, **options)
        if whole.steps <= steps or not only(whole.n, options.get("digits")):
            return whole
        return replace(sound(X, y, *arguments, **options | {"max_steps": steps}), stop=claim, options=whole.options)

    monkeypatch.setattr(larsref, "lars", broken)


@pytest.mark.parametrize("claim", [Stop.LEAST_SQUARES, Stop.ROUNDING, Stop.MAX_STEPS, Stop.SIZE])
@pytest.mark.parametrize("with_more_digits_too", [False, True])
@pytest.mark.parametrize("shape", [(30, 60), (60, 1000)])  # the second is too large for more digits
def test_lar_cut_off_on_wide_data_fails(monkeypatch, claim, with_more_digits_too, shape):
    rng = np.random.default_rng([list(Stop).index(claim), with_more_digits_too])  # so no truth is remembered
    X, y = pd.DataFrame(rng.standard_normal(shape)), pd.Series(rng.standard_normal(shape[0]))
    monkeypatch.setattr(run, "SLOW_TO_JUDGE", np.inf)  # another process would have a sound larsref
    cut_off(monkeypatch, 20, claim, lambda rows, digits: with_more_digits_too or not digits)
    report, _ = compare_all([replace(datasets.from_frame("wide", "", X, y), labels=("lar",))], Live())
    (comparison,) = report.comparisons
    assert (report.ok, comparison.finding, comparison.larsref.meets_definition) == (False, "larsref is wrong", False)
    assert comparison.r.meets_definition


def test_rounding_is_no_excuse_in_a_well_conditioned_fold(monkeypatch):
    cut_off(monkeypatch, 3, Stop.ROUNDING, lambda rows, digits: rows < len(QUICK.y) and not digits)
    monkeypatch.setattr(larsref, "cv", partial(larsref.cv, max_steps=3))
    comparison = compare(Study(QUICK, Live()), "lar")
    assert comparison.finding == "larsref is wrong"
    assert "in fold 1: Wrong" in comparison.reason


@pytest.mark.parametrize(("function", "label"), [("lars", "lasso"), ("pls", "pls kernelpls"), ("pcr", "pcr")])
def test_a_whole_fit_may_not_blame_rounding(monkeypatch, function, label):
    sound = getattr(larsref, function)
    monkeypatch.setattr(
        larsref, function, lambda *given, **options: replace(sound(*given, **options), stop=Stop.ROUNDING)
    )
    assert compare(Study(QUICK, Recorded()), label).reason.startswith("stop: ")


@pytest.mark.parametrize("witness", [Live, Recorded])
@pytest.mark.parametrize("label", ["lar", "lasso", "forward.stagewise", "stepwise"])
def test_misnamed_entering_variables_fail(monkeypatch, witness, label):
    sound = path_result._actions
    monkeypatch.setattr(path_result, "_actions", lambda active, names: sound(active, names[1:] + names[:1]))
    comparison = compare(Study(QUICK, witness()), label)
    assert comparison.finding == "larsref is wrong"
    assert comparison.reason == f"actions: at [0] it is {Action(('map',), ())}, and should be +bmi"


@pytest.mark.parametrize("label", ["lar", "L1 stop", "forward.stagewise", "stepwise"])
def test_the_l1_stop_is_checked_on_every_path(monkeypatch, label):
    sound = stop.cut_short
    monkeypatch.setattr(stop, "cut_short", lambda step, t: sound(step, t * (1 - 1e-7)))
    assert compare(Study(QUICK, Recorded()), label).reason.startswith("beta, with t: ")


def test_a_positive_lasso_that_is_not_positive_fails(monkeypatch):
    sound = larsref.lars
    monkeypatch.setattr(larsref, "lars", lambda *given, **options: sound(*given, **options | {"positive": False}))
    assert "positive=True" in compare(Study(QUICK, Recorded()), "lasso").reason


def test_a_broken_property_shows_on_the_first_screen(monkeypatch):
    sound = larsref.lars

    def drifting(*given, **options):
        path = sound(*given, **options)
        return replace(path, beta=path.beta * (1 + 1e-6 * np.arange(10)))

    monkeypatch.setattr(larsref, "lars", drifting)
    report, studies = compare_all([replace(QUICK, labels=("lar", "pls kernelpls"))], Recorded())
    assert [result.holds for result in report.properties] == [False, True, False, True]
    assert re.search("the active correlations are equal .* FAIL", as_text(report))
    assert "Fail: larsref against R" in as_html(report, studies)


class Meddled(Recorded):
    """An R whose replies are changed by a function."""

    def __init__(self, change):
        super().__init__()
        self.replies = {key: change(key.split()[0], reply) for key, reply in self.replies.items()}


@pytest.mark.parametrize(
    ("function", "name", "label"),
    [
        ("lars_path", "r2", "lar"),
        ("pls_components", "y_loadings", "pcr"),
        ("pls_components", "intercept", "pcr"),
        ("pls_components", "vip", "weighted pls"),
        ("lm_ridge", "df", "ridge"),
        ("lm_refits", "rss", "lasso.ols"),
        ("lm_noise", "aic", "weighted lar"),
    ],
)
def test_a_value_that_r_defines_otherwise_is_a_disagreement(function, name, label):
    def halve(called, reply):
        return Reply(reply.value | {name: reply.value[name] / 2}) if called == function and reply.value else reply

    comparison = compare(Study(QUICK, Meddled(halve)), label)
    assert (comparison.finding, comparison.ok) == ("disagree", False)
    assert [q.name for q in comparison.quantities if q.matches is False] == [name]


@pytest.mark.parametrize(("function", "name", "label"), [("lars_cv_in_folds", "se", "lar"), ("pls_cv", "rmsep", "pcr")])
@pytest.mark.parametrize("witness", [Live, Recorded])
def test_so_is_a_cross_validation_that_the_folds_do_not_explain(witness, function, name, label):
    class Halving(witness):
        def call(self, called, **arguments):
            reply = super().call(called, **arguments)
            return Reply(reply.value | {name: reply.value[name] / 2}) if called == function else reply

    assert compare(Study(QUICK, Halving()), label).finding == "disagree"


def test_when_r_fails_throughout_there_is_no_pass():
    report, studies = compare_all([QUICK], Meddled(lambda function, reply: Reply(error="out of order")))
    assert not report.ok
    assert as_text(report).startswith("NOT COMPARED: R gave no result at all")
    assert "out of order" in as_text(report)
    assert "PASS" not in as_html(report, studies)


@pytest.mark.parametrize("excuse", [None, "R is less accurate"])
def test_values_that_share_no_digit_neither_agree_nor_are_excused(excuse):
    ledger = Ledger()
    ledger.compare("cp", 0.4, lambda: (excuse, "an excuse"))
    assert (ledger.quantities["cp"].finding, ledger.quantities["cp"].matches) == ("undecided", None)
