"""A ship on the map. Each side has a shape as well as a colour, and every shape has a bow."""

from bot.display.pictures.canvas import AMBER, DIM, NIGHT, SKY, Canvas, Point
from bot.rules.map.geometry import heading

# Seven colours against six shapes, so that 42 sides differ.
COLOURS = (SKY, AMBER, "#3fd0a0", "#e58ac0", "#f0e442", "#ff7a59", "#b9a7ff")
# Corners as (starboard, ahead), in units of the token's reach.
SHAPES = (
    ((0, 1), (0.75, -0.85), (0, -0.4), (-0.75, -0.85)),
    ((0, 1), (0.58, 0.25), (0.58, -0.8), (-0.58, -0.8), (-0.58, 0.25)),
    ((0, 1), (0.62, -0.35), (0, -0.9), (-0.62, -0.35)),
    (
        (0, 1),
        (0.24, -0.15),
        (0.85, -0.3),
        (0.85, -0.75),
        (-0.85, -0.75),
        (-0.85, -0.3),
        (-0.24, -0.15),
    ),
    ((0, 1), (0.8, 0.1), (0.25, 0.1), (0.25, -0.9), (-0.25, -0.9), (-0.25, 0.1), (-0.8, 0.1)),
    ((0, 1), (0.25, -0.2), (0.8, 0.45), (0.65, -0.8), (-0.65, -0.8), (-0.8, 0.45), (-0.25, -0.2)),
)


def colour(side: int) -> str:
    return COLOURS[side % len(COLOURS)]


def token(
    canvas: Canvas, at: Point, side: int, course: int, reach: float, ghost: bool = False
) -> None:
    dx, dy = heading(course)

    def spot(starboard: float, ahead: float) -> Point:
        return at[0] + reach * (ahead * dx + starboard * dy), at[1] - reach * (
            ahead * dy - starboard * dx
        )

    corners = [spot(*corner) for corner in SHAPES[side % len(SHAPES)]]
    if ghost:
        canvas.polygon(corners, NIGHT, colour(side), 2)
    else:
        canvas.polygon(corners, colour(side), NIGHT, 1)
    canvas.line([spot(0, 0.9), spot(0, 1.6)], colour(side), 2)


def wreck(canvas: Canvas, at: Point, reach: float) -> None:
    canvas.circle(at, reach * 0.8, None, DIM, 1.5)
    canvas.cross(at, reach * 0.6, DIM, 3.5)
