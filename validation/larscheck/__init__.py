"""Judge implementations of least angle regression, the lasso path, PLS and PCR."""

from larscheck.definitions.verify import Verdict, verify
from larscheck.grading.model import Grade
from larscheck.grading.run import as_tests, check

__all__ = ["Grade", "Verdict", "as_tests", "check", "verify"]
