"""The symbols of a status sheet, and the marks that damage puts on them."""

from collections.abc import Sequence
from dataclasses import replace

from bot.display.pictures.canvas import BODY, Canvas, Point
from bot.rules.catalogue import KINDS, WEAPONS
from bot.rules.ships.arcs import ARCS
from bot.rules.ships.design import Condition, Edition, System
from bot.rules.systems.standard import thrust

PAPER, INK, FAINT, RED, OCHRE, CHARGE = (
    "#f7f4ec",
    "#1b2230",
    "#a9a79f",
    "#c8261e",
    "#b96a00",
    "#1668b8",
)
RADIUS = 36


def symbol(
    canvas: Canvas, at: Point, system: System, edition: Edition, arcs: Sequence[str]
) -> None:
    """`arcs` are those through which a weapon may fire."""
    ink = INK if system.working else FAINT
    if system.state == "damaged":  # underneath, so that what is left of it can be read
        mark(canvas, at, system.state, reach=36)
    shape = KINDS[system.kind].symbol
    if shape == "dial":
        _dial(canvas, at, replace(system, arcs=tuple(arcs)), edition, ink)
    else:
        _SHAPES[shape](canvas, at, system, ink)
    if system.state != "damaged":
        mark(canvas, at, system.state, system.fired)


def _dial(canvas: Canvas, at: Point, system: System, edition: Edition, ink: str) -> None:
    sweep = 360 / len(ARCS[edition])
    for place, arc in enumerate(ARCS[edition]):
        start = (place - 0.5) * sweep
        covered = arc in system.arcs
        canvas.sector(
            at, RADIUS, start, start + sweep, ink if covered else PAPER, PAPER if covered else FAINT
        )
    canvas.circle(at, RADIUS, None, ink)
    canvas.circle(at, 19, PAPER, ink)
    canvas.text(at, WEAPONS[system.kind].dial_text(system), BODY, ink, "mm")


def _drive(canvas: Canvas, at: Point, system: System, ink: str) -> None:
    x, y = at
    house = [(x, y - 34), (x + 30, y - 10), (x + 30, y + 30), (x - 30, y + 30), (x - 30, y - 10)]
    canvas.polygon(house, None, ink, 3)
    canvas.circle((x, y + 6), 16, PAPER)
    canvas.text((x, y + 6), str(thrust(system)), BODY + 4, ink, "mm")


def _frame(canvas: Canvas, at: Point, ink: str, half_width: float = 28) -> None:
    canvas.box((at[0] - half_width, at[1] - 28, at[0] + half_width, at[1] + 28), None, ink, 3)


def _ftl(canvas: Canvas, at: Point, system: System, ink: str) -> None:
    x, y = at
    _frame(canvas, at, ink)
    canvas.arc((x - 10, y), 12, 270, 450, ink, 4)
    canvas.arc((x + 10, y), 12, 90, 270, ink, 4)


def _firecon(canvas: Canvas, at: Point, system: System, ink: str) -> None:
    _frame(canvas, at, ink, 20)
    canvas.circle(at, 10, ink)


def _screen(canvas: Canvas, at: Point, system: System, ink: str) -> None:
    canvas.circle(at, 10, ink)
    for start in (-55, 125):
        canvas.arc(at, 28, start, start + 110, ink, 5)


def _defence(canvas: Canvas, at: Point, system: System, ink: str) -> None:
    canvas.circle(at, 26, None, ink, 3)
    for start in (60, 240):
        canvas.sector(at, 26, start, start + 60, ink)


def _other(canvas: Canvas, at: Point, system: System, ink: str) -> None:
    _frame(canvas, at, ink)
    canvas.text(at, "?", BODY, ink, "mm")


_SHAPES = {
    "drive": _drive,
    "ftl": _ftl,
    "eye": _firecon,
    "screen": _screen,
    "defence": _defence,
    "unknown": _other,
}


def mark(
    canvas: Canvas, at: Point, state: Condition, fired: bool = False, reach: float = 30
) -> None:
    """Each state has a shape of its own, so that colour is never all there is to go by."""
    x, y = at
    if state == "lost":
        canvas.cross(at, reach, RED, reach / 5)
    elif state == "damaged":
        canvas.line([(x - reach, y + reach), (x + reach, y - reach)], OCHRE, reach / 5)
    elif state == "spent":
        canvas.line([(x - 1.3 * reach, y), (x + 1.3 * reach, y)], INK, reach / 5)
    elif fired:
        x, y = (x + 1.4 * reach, y - 0.8 * reach) if reach > 20 else at
        canvas.line([(x - 9, y), (x - 2, y + 8), (x + 11, y - 11)], CHARGE, 5)
