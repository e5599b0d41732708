"""Judge implementations of least angle regression, the lasso path, PLS and PCR."""

from larscheck.properties.verify import Verdict, verify

__all__ = ["Verdict", "verify"]
