"""Judge implementations of least angle regression, the lasso path, PLS and PCR."""

from larscheck.grading.model import Grade
from larscheck.grading.run import as_tests, check
from larscheck.identify.finding import Finding
from larscheck.identify.verify import verify
from larscheck.saved.reproduce import Reproduction, read_fit, reproduce
from larscheck.verdicts.verdict import Verdict

__all__ = ["Finding", "Grade", "Reproduction", "Verdict", "as_tests", "check", "read_fit", "reproduce", "verify"]
