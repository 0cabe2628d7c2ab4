"""Prints results as Markdown on standard output, and progress on standard error."""

import statistics
import sys
from collections.abc import Mapping, Sequence

GEOMETRIC_MEAN = "**geometric mean**"


def progress(message: str) -> None:
    print(f"[{message}]", file=sys.stderr, flush=True)


def paragraph(text: str) -> None:
    print(text, end="\n\n", flush=True)


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Prints a table whose first column is aligned left and the others right."""
    widths = [max(3, *map(len, column)) for column in zip(header, *rows, strict=True)]
    rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]
    lines = []
    for row in [header, rule, *rows]:
        cells = [row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]
        lines.append(f"| {' | '.join(cells)} |")
    paragraph("\n".join(lines))


def comparison(seconds: Mapping[str, Mapping[str, float]], subject: str) -> dict[str, float]:
    """Prints `seconds[workload][tool]` with each tool's ratio to the tool `subject`.

    Returns the geometric mean of each other tool's ratios; above 1, the subject is faster.
    """
    tools = list(next(iter(seconds.values())))
    others = [tool for tool in tools if tool != subject]
    means = {
        tool: statistics.geometric_mean(row[tool] for row in seconds.values()) for tool in tools
    }
    table(
        ["workload", *(f"{tool} (s)" for tool in tools), *(f"{o} / {subject}" for o in others)],
        [
            [
                name,
                *(f"{row[tool]:.4f}" if row[tool] < 1 else f"{row[tool]:.2f}" for tool in tools),
                *(f"{row[other] / row[subject]:.2f}" for other in others),
            ]
            for name, row in {**seconds, GEOMETRIC_MEAN: means}.items()
        ],
    )
    return {other: means[other] / means[subject] for other in others}


def target(goal: str, measured: str, met: bool) -> None:
    paragraph(f"Target: {goal}. Measured: {measured}, **{'met' if met else 'missed'}**.")


def speedup_target(ratio: float, wanted: float, peer: str) -> None:
    times = "" if wanted == 1 else f"{wanted:g} times "
    target(f"at least {times}as fast as {peer}", f"{ratio:.2f} times", ratio >= wanted)


def extra_cost_target(ratio: float, allowed_percent: float, baseline: str) -> None:
    percent = 100 * (ratio - 1)
    goal = f"at most {allowed_percent:g}% more than {baseline}"
    target(goal, f"{percent:+.1f}%", percent <= allowed_percent)
