"""From the judge's word and the quantities to the finding of one comparison."""

from typing import Any

from larscheck.conformance.counterparts import COUNTERPARTS, peer_in_words
from larscheck.conformance.datasets import Dataset
from larscheck.conformance.judging import R_DIGITS, Hearing, finding_on_larsref, in_words
from larscheck.conformance.ledger import Ledger, Remark
from larscheck.conformance.model import FINDINGS, Comparison, Finding, Quantity, Side
from larscheck.implementations.r import Reply
from larscheck.verdicts.verdict import WRONG

TIE = "a tie leaves a choice, and the two sides chose differently"


def conclude(data: Dataset, label: str, hearing: Hearing, reply: Reply, ledger: Ledger) -> Comparison:
    quantities = [_beta(hearing), *ledger.quantities.values()]
    findings: list[Finding] = [hearing.finding, *(q.finding for q in quantities if q.finding)]
    gravest = min(findings, key=FINDINGS.index)
    ours = Side(
        outcome=hearing.ours.outcome,
        meets_definition=finding_on_larsref(hearing.ours) != "larsref is wrong",
        correct_digits=hearing.ours.digits,
        evidence=in_words(hearing.ours),
    )
    return Comparison(
        **_heading(data, label),
        finding=gravest,
        larsref=ours,
        r=_r_side(hearing, reply),
        digits_needed=R_DIGITS,
        established=hearing.ours.established,
        quantities=quantities,
    )


def stopped(data: Dataset, label: str, error: Exception) -> Comparison:
    """A broken reference must turn the report red, not end it."""
    ours = Side(meets_definition=False, evidence=f"The comparison stopped: {type(error).__name__}: {error}")
    return Comparison(
        **_heading(data, label),
        finding="larsref is wrong",
        larsref=ours,
        r=Side(meets_definition=None),
        digits_needed=R_DIGITS,
        quantities=[],
    )


def heard_in(place: str, hearing: Hearing) -> Remark | None:
    """What the judge's word on a fold means for a cross-validation, unless it is that the two sides agree."""
    assert hearing.theirs is not None
    if hearing.finding != "agree":
        ours_is_cause = finding_on_larsref(hearing.ours) != "agree"
        side, verdict = ("larsref's", hearing.ours) if ours_is_cause else ("R's", hearing.theirs)
        cause = "a tie leaves a choice" if verdict.ok else f"{side} fit: {in_words(verdict)}"
        return hearing.finding, f"in {place}, {cause}"
    if not hearing.unique:
        return "undecided", f"in {place} several β are right, and they predict the other rows differently"
    return None


def _heading(data: Dataset, label: str) -> dict[str, Any]:
    """What was compared."""
    c = COUNTERPARTS[label]
    options = {name: data.option_in_words(name) for name in data.options}
    return {"dataset": data.name, "method": label, "peer": peer_in_words(c), "variant": c.variant, "options": options}


def _beta(hearing: Hearing) -> Quantity:
    ours, finding = finding_on_larsref(hearing.ours), hearing.finding
    quantity = Quantity(name="beta", digits=hearing.shared)
    quantity.meets_definition = None if ours == "undecided" else ours == "agree"
    quantity.matches = None if finding in ("undecided", "R fails") or hearing.shared is None else finding == "agree"
    if finding == "undecided" and hearing.parted_at_a_tie and hearing.ours.ok:
        quantity.finding, quantity.note = finding, TIE
    elif not hearing.unique:
        quantity.note = "several β are right, so only what they have in common is compared"
    return quantity


def _r_side(hearing: Hearing, reply: Reply) -> Side:
    verdict, warnings = hearing.theirs, list(reply.warnings)
    if verdict is None:
        evidence = reply.error or "Its coefficients are not all finite."
        return Side(meets_definition=None, evidence=evidence, warnings=warnings)
    return Side(
        outcome=verdict.outcome,
        meets_definition=verdict.outcome != WRONG,
        correct_digits=verdict.digits,
        evidence=verdict.message,
        warnings=warnings,
    )
