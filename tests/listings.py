"""Copy functions of larsref.text into the pages that list them: python tests/listings.py

A listing is a block marked `py` under a comment such as <!-- listing: lar.update lar.step_length -->.
"""

import inspect
import re
import textwrap
from operator import attrgetter
from pkgutil import resolve_name

from support import ROOT

PAGES = [ROOT / "docs/specification.md"]
LISTING = re.compile(r"^(<!-- listing: (.+?) -->\n)```py\n.*?^```$", re.M | re.S)


def source(name):
    """The function's code, without its docstring: the page says the same in its own words."""
    module, _, path = name.partition(".")
    code = textwrap.dedent(inspect.getsource(attrgetter(path)(resolve_name(f"larsref.text.{module}"))))
    return re.sub(r'^ +""".*?"""\n', "", code, count=1, flags=re.M | re.S)


def refreshed(page):
    def listing(match):
        code = "\n".join(map(source, match[2].split()))
        return f"{match[1]}```py\n{code}```"

    return LISTING.sub(listing, page.read_text(encoding="utf-8"))


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(refreshed(page), encoding="utf-8")
