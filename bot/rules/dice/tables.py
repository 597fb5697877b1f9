"""A die as a table of what each face scores. Firing rolls these tables; the odds sum them."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from bot.rules.dice import Dice
from bot.rules.ships.armour import Hit

NO_HIT = Hit()


@dataclass(frozen=True, slots=True)
class Score:
    """What one face of a die does."""

    hit: Hit = NO_HIT
    note: str = ""
    strikes: bool = False  # hits the system aimed at
    then: "Die | None" = None  # a further die to roll
    again: bool = False  # this same die is rolled again

    def following(self, die: "Die") -> "Die | None":
        """The die to roll next because `die` showed this face, if any."""
        return die if self.again else self.then

    @property
    def total(self) -> int:
        """The damage that the face does."""
        return self.hit.damage


@dataclass(frozen=True)
class Die:
    """What each of six faces scores. Weapons reuse theirs, so each mean is found once."""

    faces: tuple[Score, ...]
    modifiers: tuple[tuple[str, int], ...] = ()

    @cached_property
    def can_score(self) -> bool:
        """Whether any face does anything."""
        return any(score.total or score.strikes or score.then for score in self.faces)

    @cached_property
    def mean(self) -> Fraction:
        """The exact mean damage, further dice included."""
        once = sum(s.total + (s.then.mean if s.then else 0) for s in self.faces)
        # mean = (once + agains × mean) / 6, solved for the mean.
        return Fraction(once, 6 - sum(score.again for score in self.faces))

    @cached_property
    def estimate(self) -> tuple[float, float]:
        """Its mean and, roughly, its variance: a further die counts as its mean."""
        mean = float(self.mean)
        totals = (s.total + (float(d.mean) if (d := s.following(self)) else 0) for s in self.faces)
        return mean, sum((total - mean) ** 2 for total in totals) / 6


def die_of(score: Callable[[int], Score], modifiers: tuple[tuple[str, int], ...] = ()) -> Die:
    """A die whose faces 1 to 6 score what `score` says."""
    return Die(tuple(score(face) for face in range(1, 7)), modifiers)


@lru_cache(maxsize=256)
def modified_die(**modifiers: int) -> Die:
    """A die that scores its face plus the modifiers, and never below 0."""
    shift = sum(modifiers.values())
    shown = tuple((name, value) for name, value in modifiers.items() if value)
    return die_of(lambda face: Score(Hit(max(0, face + shift))), shown)


def roll(pool: Iterable[Die], dice: Dice) -> Iterator[tuple[int, Score]]:
    """Roll each die, and then any that follow from them. Yields each face with its score."""
    waiting = deque(pool)
    while waiting:
        die, face = waiting.popleft(), dice.roll()
        score = die.faces[face - 1]
        yield face, score
        if following := score.following(die):
            waiting.append(following)
