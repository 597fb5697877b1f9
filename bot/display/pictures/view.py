"""The part of space that the map shows."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.display.pictures.canvas import WIDTH, Point

HEAD, PADDING = 52, 76
LEAST_SPAN = 24


@dataclass(frozen=True, slots=True)
class View:
    """Turns places in space into pixels."""

    centre: Point
    scale: float  # pixels to the MU
    height: int

    @classmethod
    def framing(cls, points: Sequence[Point], padding: int = PADDING) -> "View":
        (left, right), (low, high) = ((min(axis), max(axis)) for axis in zip(*points, strict=True))
        wide, tall = max(right - left, LEAST_SPAN), max(high - low, LEAST_SPAN * 0.6)
        scale = (WIDTH - 2 * padding) / max(wide, tall)
        height = max(520, round(tall * scale) + 2 * padding)
        return cls(((left + right) / 2, (low + high) / 2), scale, height)

    def pixel(self, point: Point) -> Point:
        x, y = (self.scale * (at - middle) for at, middle in zip(point, self.centre, strict=True))
        return WIDTH / 2 + x, HEAD + self.height / 2 - y

    @property
    def bottom(self) -> int:
        return HEAD + self.height
