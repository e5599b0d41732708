"""The data that ships with larsref. README.md beside this file gives its source."""

from importlib.resources import files
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd


def diabetes() -> "tuple[pd.DataFrame, pd.Series[float]]":
    """Ten baseline measurements of 442 patients, in raw units, and the disease's progress a year later."""
    import pandas as pd

    with files(__name__).joinpath("diabetes.csv").open("rb") as file:
        table = pd.read_csv(file, dtype=float)
    return table.drop(columns="y"), table["y"]
