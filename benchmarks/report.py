"""Figures, their verdicts, and the table they are printed in."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

Unit = Callable[[float], str]
_VERDICTS = {True: "pass", False: "**miss**", None: ""}


@dataclass(frozen=True)
class Row:
    measure: str
    figure: str
    baseline: str = ""
    ratio: str = ""
    target: str = ""
    passed: bool | None = None  # none where there is no target


def duration(seconds: float) -> str:
    if seconds < 1e-4:
        return f"{seconds * 1e6:.2f} µs"
    return f"{seconds * 1e3:.2f} ms" if seconds < 0.1 else f"{seconds:.2f} s"


def size(count: float) -> str:
    return f"{count / 2**20:.2f} MiB"


def compared(measure: str, figure: float, baseline: float, most: float | None, unit: Unit = duration) -> Row:
    ratio = figure / baseline
    target, passed = (f"{most}× at most", ratio <= most) if most else ("", None)
    return Row(measure, unit(figure), unit(baseline), f"{ratio:.2f}×", target, passed)


def table(rows: Iterable[Row]) -> str:
    lines = [("Measure", "highcard", "Baseline", "Ratio", "Target", "Result"), ("---",) * 6]
    lines += [(r.measure, r.figure, r.baseline, r.ratio, r.target, _VERDICTS[r.passed]) for r in rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
