"""A die as a table of what each face scores. Firing rolls these tables."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from bot.rules.dice import Dice


@dataclass(frozen=True, slots=True)
class Score:
    damage: int = 0  # armour takes this first
    piercing: int = 0  # straight to the hull
    note: str = ""

    @property
    def total(self) -> int:
        return self.damage + self.piercing


@dataclass(frozen=True, slots=True)
class Die:
    faces: tuple[Score, ...]
    modifiers: tuple[tuple[str, int], ...] = ()

    @property
    def can_score(self) -> bool:
        return any(score.total for score in self.faces)

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(score.total for score in self.faces), 6)


def die_of(score: Callable[[int], Score], modifiers: tuple[tuple[str, int], ...] = ()) -> Die:
    return Die(tuple(score(face) for face in range(1, 7)), modifiers)


def modified_die(**modifiers: int) -> Die:
    """A die that scores its face plus the modifiers, and never below 0."""
    shift = sum(modifiers.values())
    shown = tuple((name, value) for name, value in modifiers.items() if value)
    return die_of(lambda face: Score(max(0, face + shift)), shown)


def roll(pool: Iterable[Die], dice: Dice) -> Iterator[tuple[int, Score]]:
    waiting = deque(pool)
    while waiting:
        face = dice.roll()
        yield face, waiting.popleft().faces[face - 1]
