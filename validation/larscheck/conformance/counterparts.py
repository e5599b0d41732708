"""The comparisons that a report makes on each dataset, by label and in the order of its columns."""

from larscheck.definitions.lar import LAR
from larscheck.definitions.registry import DEFINITIONS

# LAR comes first, since the other paths are changes to it.
_IN_ORDER = [LAR, *(definition for definition in DEFINITIONS.values() if definition is not LAR)]

COUNTERPARTS = {c.label: c for definition in _IN_ORDER for c in definition.counterparts}
DEFINITION_OF = {c.label: definition for definition in _IN_ORDER for c in definition.counterparts}
