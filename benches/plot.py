"""The fleet's time and memory as an SVG, on logarithmic axes."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from figures import Curves, duration, size
from measure import Cost

# Told apart also with the common kinds of colour blindness.
COLOURS = ["#0072b2", "#56b4e9", "#d55e00", "#e69f00", "#cc79a7"]
WIDTH, HEIGHT = 860, 380
TOP, BOTTOM, PANEL_WIDTH = 44, 290, 320


@dataclass(frozen=True)
class Axis:
    """From one power of ten to another, between two pixels."""

    low: int
    high: int
    start: float
    end: float

    @staticmethod
    def around(values: list[float], start: float, end: float) -> "Axis":
        low = math.floor(math.log10(min(values)))
        return Axis(low, max(low + 1, math.ceil(math.log10(max(values)))), start, end)

    def place(self, value: float) -> float:
        return round(self.start + (math.log10(value) - self.low) / (self.high - self.low) * (self.end - self.start), 1)

    def ticks(self) -> list[float]:
        return [10.0**power for power in range(self.low, self.high + 1)]


def plot(curves: Curves) -> str:
    frame = f'viewBox="0 0 {WIDTH} {HEIGHT}"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {frame} font-family="sans-serif" font-size="13">',
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>',
        *panel(curves, 70, "Wall time", lambda cost: cost.seconds, duration),
        *panel(curves, 500, "Peak memory", lambda cost: cost.peak_bytes, lambda count: size(int(count))),
        *legend(curves),
        "</svg>\n",
    ]
    return "\n".join(parts)


def panel(
    curves: Curves, left: int, title: str, value: Callable[[Cost], float], label: Callable[[float], str]
) -> Iterator[str]:
    right, middle = left + PANEL_WIDTH, left + PANEL_WIDTH / 2
    x = Axis.around([count for curve in curves.values() for count in curve], left + 20, right - 20)
    y = Axis.around([value(cost) for curve in curves.values() for cost in curve.values()], BOTTOM, TOP)
    yield text(middle, TOP - 18, title, "middle")
    yield text(middle, BOTTOM + 40, "Manifests", "middle")
    for tick in x.ticks():
        yield text(x.place(tick), BOTTOM + 20, f"{tick:,.0f}", "middle")
    for tick in y.ticks():
        yield f'<path d="M{left} {y.place(tick)}H{right}" stroke="#ddd"/>'
        yield text(left - 8, y.place(tick) + 4, label(tick), "end")
    for curve, colour in zip(curves.values(), COLOURS, strict=True):
        points = [(x.place(count), y.place(value(cost))) for count, cost in curve.items()]
        line = " ".join(f"{across},{down}" for across, down in points)
        yield f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>'
        yield from (dot(across, down, colour) for across, down in points)


def legend(curves: Curves) -> Iterator[str]:
    for number, (name, colour) in enumerate(zip(curves, COLOURS, strict=True)):
        left = 40 + number * 168
        yield dot(left, HEIGHT - 22, colour)
        yield text(left + 10, HEIGHT - 18, name, "start")


def dot(x: float, y: float, colour: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="4" fill="{colour}"/>'


def text(x: float, y: float, words: str, anchor: str) -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}">{words}</text>'
