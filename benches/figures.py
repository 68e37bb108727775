"""Measured figures, their targets, and the tables that show them."""

from dataclasses import dataclass, field

from measure import Cost


@dataclass(frozen=True)
class Figure:
    what: str
    measured: str
    target: str = ""
    met: bool | None = None

    def cells(self) -> list[str]:
        return [self.what, self.measured, self.target, {True: "met", False: "MISSED", None: ""}[self.met]]


# The cost of each program, by its name and then by the number of manifests.
Curves = dict[str, dict[int, Cost]]


@dataclass
class Results:
    figures: list[Figure]
    curves: Curves = field(default_factory=dict)


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def size(count: int) -> str:
    return f"{count / 1e6:.3g} MB" if count < 999.5e6 else f"{count / 1e9:.3g} GB"


def time_and_memory(cost: Cost) -> str:
    return f"{duration(cost.seconds)}, {size(cost.peak_bytes)}"


def within(what: str, cost: Cost, seconds: float) -> Figure:
    return Figure(what, time_and_memory(cost), f"≤ {duration(seconds)}", cost.seconds <= seconds)


def at_most_times(what: str, cost: Cost, other: Cost, most: float) -> Figure:
    ratio = cost.seconds / other.seconds
    return Figure(what, f"{ratio:.2f}× ({both(cost, other)})", f"≤ {most:g}×", ratio <= most)


def faster(what: str, cost: Cost, peer: Cost, least: float) -> Figure:
    ratio = peer.seconds / cost.seconds
    return Figure(what, f"{ratio:.1f}× faster ({both(cost, peer)})", f"≥ {least:g}×", ratio >= least)


def both(cost: Cost, other: Cost) -> str:
    return f"{duration(cost.seconds)} against {duration(other.seconds)}"


def figure_table(figures: list[Figure], with_targets: bool) -> str:
    header = ["What", "Measured", *(["Target", "Result"] if with_targets else [])]
    return table(header, [figure.cells()[: len(header)] for figure in figures])


def curve_table(curves: Curves) -> str:
    counts = sorted({count for curve in curves.values() for count in curve})
    rows = [
        [name, *(time_and_memory(curve[count]) if count in curve else "not run" for count in counts)]
        for name, curve in curves.items()
    ]
    return table(["Manifests", *(f"{count:,}" for count in counts)], rows)


def table(header: list[str], rows: list[list[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in [header, *rows]]
    return "\n".join([lines[0], "|---" * len(header) + "|", *lines[1:]])
