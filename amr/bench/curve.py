"""Reach against load, drawn in text and as an SVG."""

import math
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import pairwise

from amr.bench.results import CurvePoint
from amr.bench.summary import ALL
from amr.plan.depth import BUDGETS
from amr.report.escaping import visible

Curves = Mapping[str, Sequence[CurvePoint]]

_COLUMNS, _ROWS = 60, 20
_COLOURS = {"python": "#0072b2", "js/ts": "#d55e00", "other": "#009e73"}
_LEFT, _TOP, _WIDTH, _HEIGHT = 64, 44, 600, 340


def _groups(curves: Curves) -> Curves:
    return {group: points for group, points in curves.items() if group != ALL and points}


def _axis_end(curves: Curves) -> float:
    """The highest load, rounded up to a tenth."""
    return max([1, *(math.ceil(10 * point.load) for points in curves.values() for point in points)]) / 10


def plot(curves: Curves) -> list[str]:
    curves = _groups(curves)
    if not curves:
        return []
    end = _axis_end(curves)
    cells: dict[tuple[int, int], str] = {}
    for points in curves.values():
        for a, b in pairwise(points):
            for step in range(_COLUMNS):
                load, reach = (
                    s + (t - s) * step / _COLUMNS for s, t in ((a.load, b.load), (a.reach, b.reach))
                )
                cells[round(reach * _ROWS), round(load / end * _COLUMNS)] = "."
    for group, points in curves.items():
        for point in points:
            cell = round(point.reach * _ROWS), round(point.load / end * _COLUMNS)
            mark = group[0].upper()
            cells[cell] = mark if cells.get(cell, ".") in (".", mark) else "*"
    key = ", ".join(f"{group[0].upper()} {group}" for group in curves)
    lines = [f"Reach against load: {key}, * several"]
    for row in range(_ROWS, -1, -1):
        tick = f"{row / _ROWS:.0%}" if row % 5 == 0 else ""
        lines.append(f"{tick:>5} |{''.join(cells.get((row, c), ' ') for c in range(_COLUMNS + 1))}".rstrip())
    ticks = "".join(f"{end * step / 5:.0%}".ljust(_COLUMNS // 5) for step in range(6))
    return [*lines, f"{'+':>7}{'-' * (_COLUMNS + 1)}", f"{'':7}{ticks}".rstrip() + " load"]


def svg(curves: Curves, tool: str) -> str:
    curves = _groups(curves)
    end = _axis_end(curves)
    width, height = _LEFT + _WIDTH + 36, _TOP + _HEIGHT + 56
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" role="img"'
        ' font-family="sans-serif" font-size="12" fill="#333">',
        f"<title>Reach against load: {escape(visible(tool))}</title>",
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
        *_axes(end),
    ]
    for number, (group, points) in enumerate(curves.items()):
        parts += _series(group, points, end, number)
    return "\n".join([*parts, "</svg>\n"])


def _text(x: float, y: float, words: str, anchor: str = "middle", extra: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"{extra}>{escape(words)}</text>'


def _axes(end: float) -> Iterator[str]:
    bottom = _TOP + _HEIGHT
    for step in range(6):
        x, y = _LEFT + _WIDTH * step / 5, bottom - _HEIGHT * step / 5
        shade = "#e4e4e4" if step else "#888"
        yield f'<path d="M{x} {_TOP}v{_HEIGHT}M{_LEFT} {y}h{_WIDTH}" stroke="{shade}"/>'
        yield _text(x, bottom + 18, f"{end * step / 5:.0%}")
        yield _text(_LEFT - 8, y + 4, f"{step / 5:.0%}", "end")
    yield _text(_LEFT + _WIDTH / 2, bottom + 42, "Load: share of source lines sent to a model")
    yield _text(-_TOP - _HEIGHT / 2, 18, "Reach: share of flaws sent", extra=' transform="rotate(-90)"')
    yield _text(_LEFT + _WIDTH, 24, f"Large dots: {', '.join(BUDGETS)}", "end")


def _series(group: str, points: Sequence[CurvePoint], end: float, number: int) -> Iterator[str]:
    colour = _COLOURS[group]
    places = [(_LEFT + _WIDTH * p.load / end, _TOP + _HEIGHT * (1 - p.reach)) for p in points]
    line = " ".join(f"{x:.1f},{y:.1f}" for x, y in places)
    yield f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>'
    for point, (x, y) in zip(points, places, strict=True):
        hint = escape(f"{group}, {visible(point.name)}: {point.reach:.0%} at {point.load:.1%}")
        radius = 5 if point.name in BUDGETS or len(points) == 1 else 2.5
        yield f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{colour}"><title>{hint}</title></circle>'
    x = _LEFT + 90 * number
    yield f'<path d="M{x} 20h18" stroke="{colour}" stroke-width="3"/>'
    yield _text(x + 24, 24, group, "start")
