"""How far a system's figures can be tuned."""

from dataclasses import dataclass

from bot.rules import limits


@dataclass(frozen=True, slots=True)
class Bounds:
    """What a figure can be tuned to."""

    least: int
    most: int
    quarters: bool = False  # or else it is a whole number


# Every kind takes these. A ship of 100 such systems still costs less than the limit on points.
PRICE_BOUNDS = {"mass": Bounds(0, limits.MASS, quarters=True), "points": Bounds(0, 5000)}
# A gun's range step, and what it adds to each die. Together they keep it within `limits.REACH`.
STEP_BOUNDS, BONUS_BOUNDS = Bounds(1, 24), Bounds(-3, 3)
