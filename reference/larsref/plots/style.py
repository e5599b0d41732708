"""The colours of all plots, and users' names as labels."""

from larsref.output import printable

# Dark enough to be read as text on white.
COLOURS = "#1f6fb4 #d96a00 #23862b #cc2529 #8455b5 #8c564b #c2439b #7d7d00 #008b9e #1b2a6b #00594c #7a0a45".split()  # noqa: SIM905
GREY = "#b4b4b4"


def as_label(name: str) -> str:
    """A column name that matplotlib will not read as mathematics."""
    text = printable(name)
    return (text if len(text) <= 16 else f"{text[:15]}…").replace("$", r"\$")
