"""Tell when a fit has coded a factor otherwise than the data has. A file does not keep the order of the levels."""

import shlex
from collections.abc import Mapping, Sequence

from larsref.tables.spellings import find_names


def check_baselines(levels: Mapping[str, Sequence[str]], names: Sequence[str], labels: Sequence[str]) -> None:
    """`levels` are those of each factor in the data, `names` the data's predictors, and `labels` those of the fit."""
    found = find_names(names, labels) if levels else {}
    shared, taken = {names[i] for i in found}, set(found.values())
    only_in_fit = [label for j, label in enumerate(labels) if j not in taken]
    options = []
    for factor, (baseline, *others) in levels.items():
        if f"{factor}.L" in only_in_fit:
            raise ValueError(
                f"it has {factor!r} as an ordered factor, whose order the data file does not keep. "
                "Save the columns that were fitted, with write.csv(cbind(X, y)), and give that file"
            )
        if not find_names([f"{factor}{baseline}"], only_in_fit):
            continue
        absent = [level for level in others if f"{factor}{level}" not in shared]
        if not absent:
            raise ValueError(f"it has a column for every level of {factor!r}. Use a --formula that ends with - 1")
        if len(absent) == 1:
            options.append(f"--baseline {shlex.quote(f'{factor}={absent[0]}')}")
    if options:
        raise ValueError(
            f"it has another baseline, the level of a factor that gets no column. Pass {' '.join(options)}"
        )
