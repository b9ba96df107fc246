"""Print the table of docs/speed.md: `python -m benchmarks.run [AREA ...]`."""

import sys
from importlib import import_module

from benchmarks.harness import REFERENCE_DIR, NoReference, Row

AREAS = ("scoring", "loading", "commands", "evaluation", "exploring", "server", "cluster")


def _figure(number: float) -> str:
    return f"{float(f'{number:.3g}'):,g}"


def _seconds(seconds: float) -> str:
    return f"{_figure(seconds * 1000)} ms" if seconds < 1 else f"{_figure(seconds)} s"


def _line(row: Row) -> str:
    target = f"{_figure(row.target)}{'' if row.ratio >= row.target else ' (missed)'}" if row.target else ""
    cells = (
        row.work,
        _seconds(row.ours),
        row.baseline_name,
        _seconds(row.baseline),
        _figure(row.ratio),
        target,
    )
    return f"| {' | '.join(cells)} |"


def main(areas: list[str]) -> None:
    if not REFERENCE_DIR:
        print("GOSIM_REFERENCE_DIR is not set, so the human files are the example's trimmed ones.")
    for area in areas or AREAS:
        print(f"\n## {area.capitalize()}\n")
        print("| Work | gosim | Baseline | Its time | Ratio | Target |\n|---|--:|---|--:|--:|--:|")
        try:
            for row in import_module(f"benchmarks.{area}").run():
                print(_line(row), flush=True)
        except NoReference as reason:
            print(f"\nSkipped. {reason}")


if __name__ == "__main__":
    main(sys.argv[1:])
