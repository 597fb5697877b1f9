"""Hits, and how each kind goes through armour. Marking damage and the odds both use this."""

from dataclasses import dataclass
from typing import Literal

HitKind = Literal["plain", "half", "piercing", "direct"]


@dataclass(frozen=True, slots=True)
class Hit:
    """Some damage, and the way in which it meets armour."""

    damage: int = 0
    kind: HitKind = "plain"


def through_armour(armour: int, hit: Hit) -> tuple[int, int]:
    """How much of the hit `armour` boxes take, and how much goes on to the hull."""
    match hit.kind:
        case "plain":
            share = hit.damage
        case "half":
            share = hit.damage - hit.damage // 2
        case "piercing":
            share = min(1, hit.damage)
        case "direct":
            share = 0
    taken = min(armour, share)
    return taken, hit.damage - taken
