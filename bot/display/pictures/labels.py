"""Finds each label a place near its ship, clear of every ship and every other label."""

from collections.abc import Iterator, Sequence
from math import cos, radians, sin

from bot.display.pictures.canvas import Box, Point

GAP = 3


def overlap(a: Box, b: Box) -> bool:
    return a[0] < b[2] + GAP and b[0] < a[2] + GAP and a[1] < b[3] + GAP and b[1] < a[3] + GAP


def place_labels(
    points: Sequence[Point],
    sizes: Sequence[Point],
    within: Box,
    clear: float,
    avoid: Sequence[Box] = (),
) -> list[Box]:
    """`clear` is how far a ship's symbol reaches from its point."""
    taken = [*avoid, *{(x - clear, y - clear, x + clear, y + clear) for x, y in points}]
    placed = []
    for point, size in zip(points, sizes, strict=True):
        near = (box for box in _candidates(point, size, clear) if _inside(box, within))
        free = (box for box in near if not any(overlap(box, other) for other in reversed(taken)))
        box = next(free, next(_candidates(point, size, clear)))
        taken.append(box)
        placed.append(box)
    return placed


def _inside(box: Box, within: Box) -> bool:
    return (
        within[0] <= box[0] and within[1] <= box[1] and box[2] <= within[2] and box[3] <= within[3]
    )


def _candidates(point: Point, size: Point, clear: float) -> Iterator[Box]:
    """Nearest first: beside, above and below, then in ever wider rings."""
    (x, y), (width, height) = point, size
    for ring in range(48):
        reach = clear + GAP + 1 + ring * 14
        between = range(0, 360, 45 if ring < 2 else 15)
        for angle in (0, 180, 90, 270, *(a for a in between if a % 90)):
            dx, dy = cos(radians(angle)), sin(radians(angle))
            edge = max(abs(dx), abs(dy))
            left = x + dx / edge * (reach + width / 2) - width / 2
            top = y + dy / edge * (reach + height / 2) - height / 2
            yield left, top, left + width, top + height
