"""The charts of `/odds`."""

from collections.abc import Callable, Sequence
from math import ceil

from bot.display.pictures.canvas import (
    AMBER,
    BODY,
    DIM,
    GRID,
    LIGHT,
    SKY,
    SMALL,
    WIDTH,
    Canvas,
    fitted,
    tidy_step,
)
from bot.rules.combat.odds import Curve, Odds

LEFT, RIGHT = 84, WIDTH - 28
# Chances below this draw no visible bar, so the chart does not make room for them.
VISIBLE = 0.0005


def _axis(
    canvas: Canvas, top: float, bottom: float, most: float, unit: str = ""
) -> Callable[[float], float]:
    """Draws the horizontal rules, and returns where a value goes."""
    step = tidy_step(most or 1, 4)
    rules = max(1, ceil(most / step))

    def y(value: float) -> float:
        return bottom - (bottom - top) * value / (rules * step)

    for value in (n * step for n in range(rules + 1)):
        canvas.line([(LEFT, y(value)), (RIGHT, y(value))], GRID)
        canvas.text((LEFT - 10, y(value)), f"{value:g}{unit}", SMALL, DIM, "rm")
    return y


def spread_chart(odds: Odds) -> bytes:
    shown = [n for n, chance in enumerate(odds.chances) if chance >= VISIBLE]
    first, last = (0 if shown[0] < 10 else shown[0]), max(shown[-1], 3)
    canvas, top, bottom = Canvas(460), 100, 380
    canvas.text((24, 32), "Chance of each damage", BODY, LIGHT)
    y = _axis(canvas, top, bottom, 100 * max(odds.chances), "%")
    slot = (RIGHT - LEFT) / (last - first + 1)
    every = max(1, round(tidy_step(last - first, 14 if last < 100 else 8)))
    for damage in range(first, last + 1):
        x = LEFT + (damage - first + 0.5) * slot
        percent = 100 * odds.chances[damage] if damage < len(odds.chances) else 0
        if percent:
            canvas.box((x - 0.42 * slot, y(percent), x + 0.42 * slot, bottom), SKY)
        if slot > 44 and percent >= 0.5:
            canvas.text((x, y(percent) - 16), f"{percent:.0f}", SMALL, LIGHT, "mm")
        if damage % every == 0:
            canvas.text((x, bottom + 22), str(damage), SMALL, DIM, "mm")
    mean = LEFT + (float(odds.mean) - first + 0.5) * slot
    canvas.line([(mean, bottom), (mean, bottom + 8)], AMBER, 4)
    canvas.text((max(mean, LEFT), bottom + 56), "▲ mean", SMALL, AMBER, "mm")
    canvas.text((RIGHT, 32), f"mean {odds.mean_text}", BODY, AMBER, "rm")
    return canvas.png()


def range_chart(curves: Sequence[Curve]) -> bytes:
    head = 20 + 38 * len(curves)
    canvas = Canvas(head + 720)
    for place, curve in enumerate(curves):
        y = 34 + 38 * place
        _stroke(canvas, [(24, y), (74, y)], place)
        name = fitted(curve.name, BODY, WIDTH - 290)
        canvas.text((88, y), f"{name}, mass {float(curve.mass):g}", BODY, LIGHT)
    _panel(canvas, head, "Mean damage", [[float(m) for m in c.between] for c in curves])
    per_mass = [[float(mean / curve.mass) for mean in curve.between] for curve in curves]
    _panel(canvas, head + 340, "Mean damage per mass", per_mass)
    canvas.text(((LEFT + RIGHT) / 2, head + 692), "Range in MU", SMALL, DIM, "mm")
    return canvas.png()


def _panel(canvas: Canvas, top: float, title: str, series: list[list[float]]) -> None:
    canvas.text((24, top + 24), title, BODY, LIGHT)
    bottom, reach = top + 296, len(series[0])
    y = _axis(canvas, top + 64, bottom, max(map(max, series)))

    def x(range_: int) -> float:
        return LEFT + (RIGHT - LEFT) * range_ / reach

    for range_ in range(0, reach, 6 if reach < 64 else 12):
        canvas.text((x(range_), bottom + 22), str(range_), SMALL, DIM, "mm")
    for place, means in enumerate(series):
        _stroke(
            canvas, [(x(r + side), y(m)) for r, m in enumerate(means) for side in (0, 1)], place
        )


def _stroke(canvas: Canvas, points: list[tuple[float, float]], place: int) -> None:
    """The first series is a broad line and the second a thin one, so both show where they meet."""
    canvas.line(points, *((SKY, 8), (AMBER, 3))[place])
