"""Build an environment in the given folder, with exactly the lowest Python and libraries that pyproject.toml allows."""

import asyncio
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

import rattler

ROOT = Path(__file__).resolve().parents[1]


def pinned(requirement: str) -> str:
    """Turns numpy>=1.24 into numpy==1.24. An upper bound may follow."""
    if not re.fullmatch(r"[\w.-]+>=[\d.]+(,<[\d.]+)?", requirement):
        sys.exit(f"pyproject.toml: cannot tell the lowest version of {requirement!r}; write it as NAME>=VERSION")
    return requirement.replace(">=", "==")


async def install_python(version: str, prefix: Path) -> None:
    machine = rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], [f"python={version}", "pip"], virtual_packages=machine)
    await rattler.install(records, prefix, show_progress=False)


def main(prefix: Path) -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    python = project["requires-python"].removeprefix(">=")
    pins = [pinned(each) for each in project["dependencies"] + project["optional-dependencies"]["sklearn"]]
    print(f"Python {python} with {' '.join(pins)}", flush=True)
    asyncio.run(install_python(python, prefix))
    with TemporaryDirectory() as copy:  # pip builds in the source folder, where stale files could supply missing ones
        shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info"), dirs_exist_ok=True)
        pip = [prefix / "bin/python", "-m", "pip", "install", "-qq", "--no-compile", "--only-binary", ":all:"]
        subprocess.run([*pip, copy, *pins], check=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
