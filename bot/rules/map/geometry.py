"""The map: courses, ranges and arcs. Course 12 is +y, and 3 is +x."""

from dataclasses import dataclass, replace
from math import atan2, cos, degrees, floor, hypot, radians, sin

from bot.rules.ships.arcs import ARCS
from bot.rules.ships.design import Edition

Point = tuple[float, float]
# Far below anything that play can tell apart, and far above rounding error.
HAIR = 1e-6


@dataclass(frozen=True, slots=True)
class Position:
    """Where a ship is, and how it is moving. A course is a clock point, 1 to 12."""

    x: float
    y: float
    course: int
    speed: int

    @property
    def point(self) -> Point:
        """Its x and y."""
        return self.x, self.y

    def turned(self, points: int) -> "Position":
        """Starboard is positive."""
        return replace(self, course=(self.course + points - 1) % 12 + 1)

    def moved(self, ahead: float, starboard: float = 0) -> "Position":
        """The position so far ahead and to starboard, on the same course."""
        dx, dy = heading(self.course)
        # Rounding keeps a straight run on whole numbers; adding 0 turns -0.0 into 0.0.
        x = round(self.x + ahead * dx + starboard * dy, 12) + 0.0
        y = round(self.y + ahead * dy - starboard * dx, 12) + 0.0
        return replace(self, x=x, y=y)

    def offset(self, other: "Position") -> Point:
        """How far `other` lies ahead, and to starboard."""
        (dx, dy), x, y = heading(self.course), other.x - self.x, other.y - self.y
        return x * dx + y * dy, x * dy - y * dx


def heading(course: int) -> Point:
    """One MU along a course, as x and y."""
    return sin(radians(30 * course)), cos(radians(30 * course))


def range_between(a: Position, b: Position) -> float:
    """To the nearest 0.1 MU, halves up: the figure shown is the figure scored."""
    return floor(hypot(b.x - a.x, b.y - a.y) * 10 + 0.5 + HAIR) / 10


def arcs_toward(a: Position, b: Position, edition: Edition) -> tuple[str, ...]:
    """The arcs of `a` in which `b` lies: two on an edge, and all of them on the same spot."""
    ahead, starboard = a.offset(b)
    if hypot(ahead, starboard) < HAIR:
        return ARCS[edition]
    bearing, sweep = degrees(atan2(starboard, ahead)), 360 / len(ARCS[edition])
    return tuple(
        arc
        for place, arc in enumerate(ARCS[edition])
        if abs((bearing - place * sweep + 180) % 360 - 180) <= sweep / 2 + HAIR
    )


def in_path(a: Position, b: Position, width: float) -> bool:
    """Whether `b` is in a strip of this width that runs dead ahead from `a`."""
    ahead, starboard = a.offset(b)
    return width > 0 and ahead >= -HAIR and abs(starboard) <= width / 2 + HAIR
