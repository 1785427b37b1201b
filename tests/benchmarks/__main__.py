"""`python build.py bench [PART ...]`: prints each figure beside its baseline and its target."""

import argparse
import os
import platform
from importlib import import_module

from strokewise.study.tables import format_table
from tests.benchmarks.ink import CORPUS
from tests.benchmarks.rig import Figure, Rig

PARTS = ("start", "live", "pages", "trees", "frames", "features", "recognise", "read", "files")
HEADER = ("measure", "result", "baseline", "its result", "ratio", "target", "met")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python build.py bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)} (default: all)")
    parts = parser.parse_args().parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"no part is called {', '.join(unknown)}; the parts are {', '.join(PARTS)}")
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print(f"Ink: {'the dev sets of the corpus' if CORPUS.is_dir() else 'generated, for want of ../shared'}")
    with Rig() as rig:
        for part in parts:
            module = import_module(f"tests.benchmarks.{part}")
            print(f"\n{part}: {module.__doc__}\n", flush=True)
            print(format_table(HEADER, map(_row, getattr(module, part)(rig))), flush=True)


def _row(figure: Figure) -> list[str]:
    baseline = figure.baseline
    ratio = figure.value / baseline.value if baseline else float("nan")
    targets = {}
    if figure.most is not None:
        targets[f"≤ {figure.most:g} {figure.unit}"] = figure.value <= figure.most
    if figure.most_ratio is not None:
        targets[f"ratio ≤ {figure.most_ratio:g}"] = ratio <= figure.most_ratio
    comparison = [baseline.name, _amount(baseline), f"{ratio:.2f}"] if baseline else ["", "", ""]
    met = ("yes" if all(targets.values()) else "NO") if targets else ""
    return [figure.name, _amount(figure), *comparison, ", ".join(targets), met]


def _amount(figure: Figure) -> str:
    digits = 0 if figure.value >= 100 else 1 if figure.value >= 10 else 2
    return f"{figure.value:,.{digits}f} {figure.unit}"


if __name__ == "__main__":
    main()
