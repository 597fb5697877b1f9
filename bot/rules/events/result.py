"""The score, the verdict and the end of a battle."""

from dataclasses import dataclass
from typing import Literal

from bot.rules.events import Event


@dataclass(frozen=True, slots=True)
class Fate:
    """How one ship came out of the battle."""

    ship: str
    ship_id: int
    seat: int
    side: str
    fate: str
    points: int
    boxes_left: int
    boxes: int
    damage_dealt: int
    house_rules: bool = False


@dataclass(frozen=True, slots=True)
class Score:
    """One side's points so far."""

    side: str | int  # its name, or the seat of a captain who fights alone
    title: str
    points: float


@dataclass(frozen=True, slots=True)
class Verdict:
    """The result of a battle that is decided."""

    winner: str | int | None  # a side; None for a draw
    why: str
    scores: tuple[Score, ...]


@dataclass(frozen=True, slots=True)
class Scored(Event):
    """The score as a turn ended."""

    scores: tuple[Score, ...]
    type: Literal["scored"] = "scored"


@dataclass(frozen=True, slots=True)
class Decided(Event):
    """The battle was decided, and waits to be ended."""

    verdict: Verdict
    captains: tuple[int, ...]
    type: Literal["decided"] = "decided"


@dataclass(frozen=True, slots=True)
class Ended(Event):
    """The battle ended."""

    name: str
    turn: int
    fates: tuple[Fate, ...]
    campaign: str = ""
    map: bool = False
    verdict: Verdict | None = None  # None if it was ended undecided
    type: Literal["ended"] = "ended"
