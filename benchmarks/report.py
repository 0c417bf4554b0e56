"""Figures, their verdicts, and the table they are printed in."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Measured:
    measure: str
    figure: str
    baseline: str
    target: str
    passed: bool
    ratio: str = ""


def duration(seconds: float) -> str:
    return f"{seconds * 1e3:.1f} ms" if seconds < 1 else f"{seconds:.2f} s"


def size(byte_count: float) -> str:
    return f"{byte_count / 2**20:.1f} MiB"


def compared(
    measure: str, figure: float, baseline: float, *, most: float, unit: Callable[[float], str] = duration
) -> Measured:
    """Judge a figure that may be `most` times its baseline."""
    ratio = figure / baseline
    return Measured(
        measure=measure,
        figure=unit(figure),
        baseline=unit(baseline),
        ratio=f"{ratio:.2f}×",
        target=f"{most}× at most",
        passed=ratio <= most,
    )


def markdown_table(rows: Iterable[Measured]) -> str:
    lines = [["Measure", "highcard", "Baseline", "Ratio", "Target", "Result"], ["---"] * 6]
    for row in rows:
        verdict = "pass" if row.passed else "**miss**"
        lines.append([row.measure, row.figure, row.baseline, row.ratio, row.target, verdict])
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
