"""Jumps, the table's edge and terrain."""

from dataclasses import dataclass
from typing import Literal

from bot.rules.events import ShipEvent


@dataclass(frozen=True, slots=True)
class JumpBegun(ShipEvent):
    """A ship began to warm up its FTL."""

    type: Literal["jump_begun"] = "jump_begun"


@dataclass(frozen=True, slots=True)
class JumpFailed(ShipEvent):
    """A ship's FTL was lost before it could jump."""

    type: Literal["jump_failed"] = "jump_failed"


@dataclass(frozen=True, slots=True)
class Left(ShipEvent):
    """A ship jumped, or crossed the table's edge."""

    by: str  # `jump`, or the edge
    type: Literal["left"] = "left"


@dataclass(frozen=True, slots=True)
class MetRock(ShipEvent):
    """A ship's track crossed a rock."""

    need: int
    faces: tuple[int, ...]  # none if it could not fail, or could not succeed
    survived: bool
    type: Literal["met_rock"] = "met_rock"


@dataclass(frozen=True, slots=True)
class MetField(ShipEvent):
    """A ship's track went through a field, too fast."""

    speed: int
    faces: tuple[int, ...]
    type: Literal["met_field"] = "met_field"
