"""Tells whether the points on a sheet or in a file count the ship's fighters."""

from dataclasses import replace

from bot.rules.rulings import Rulings
from bot.rules.ships.design import Design
from bot.rules.ships.pricing import bill
from bot.rules.weapons.fighters import fighter_points


def without_fighters(design: Design) -> tuple[Design, list[str]]:
    """The design with stated points that leave its fighters out, and any note on that.

    The books leave them out, and newer versions of the ship builder count them.
    """
    frame = design.frame
    if not (frame.points and (fighters := fighter_points(design.systems, frame))):
        return design, []
    over = frame.points - bill(design, Rulings()).priced
    if design.has_other_system or (frame.unplayed and over != fighters):
        # What is not played has no known price, so the sum does not show which is meant.
        doubt = f"Its {frame.points} points are taken to leave out the {fighters} for its fighters."
        return design, [doubt] if over >= fighters else []
    # The builder's rounding can put a file a few points off either figure.
    is_counted = 2 * over > fighters if frame.imported else over == fighters
    if not is_counted or frame.points <= fighters:
        return design, []
    note = f"Its {frame.points} points include {fighters} for fighters, which its fleet pays."
    return replace(design, frame=replace(frame, points=frame.points - fighters)), [note]
