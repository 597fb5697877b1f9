"""Odds, worked out from the very dice tables that firing rolls."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import floor, prod

from bot.rules.catalogue import KINDS, WEAPONS
from bot.rules.kinds import Aim
from bot.rules.scoring import Die
from bot.rules.sheet import Frame, System
from bot.rules.ship import Ship

# Rerolls have no end, so what is rarer than this is left out. The mean leaves out nothing.
NEGLIGIBLE = 1e-15
# The chance of each pair: the damage that armour may take, and the damage that it may not.
Spread = dict[tuple[int, int], float]


@dataclass(frozen=True, slots=True)
class Odds:
    mean: Fraction
    chances: tuple[float, ...]  # of each total damage, from 0 up
    strike: float  # of hitting the system aimed at
    check: float | None = None  # that the target completes a row and lives to roll for it
    destroy: float | None = None

    @property
    def mean_text(self) -> str:
        return two_decimals(self.mean)


def two_decimals(value: Fraction) -> str:
    """Halves go up, as they would on paper."""
    return f"{floor(value * 100 + Fraction(1, 2)) / 100:.2f}"


def odds(pool: Sequence[Die], target: Ship | None = None) -> Odds:
    armour = target.armour_left if target else 0
    spreads = {die: _spread(die) for die in set(pool)}
    total: Spread = {(0, 0): 1.0}
    for die in pool:
        total = _add(total, spreads[die], armour)
    chances = [0.0] * (max(map(sum, total)) + 1)
    hull: dict[int, float] = defaultdict(float)
    for (absorbed, through), chance in total.items():
        chances[absorbed + through] += chance
        hull[through] += chance
    strike = 1 - prod(1 - sum(score.strikes for score in die.faces) / 6 for die in pool)
    found = Odds(sum((die.mean for die in pool), Fraction()), tuple(chances), strike)
    if target is None:
        return found
    lethal = target.boxes_left
    return replace(
        found,
        check=sum(p for n, p in hull.items() if n < lethal and _completes_a_row(target, n)),
        destroy=sum(p for n, p in hull.items() if n >= lethal),
    )


def _completes_a_row(ship: Ship, damage: int) -> bool:
    return replace(ship, hull_damage=ship.hull_damage + damage).rows_done > ship.rows_done


def _spread(die: Die, chance: float = 1.0) -> Spread:
    spread: Spread = defaultdict(float)
    for score in die.faces if chance > NEGLIGIBLE else ():
        following = score.following(die)
        rest = _spread(following, chance / 6) if following else {(0, 0): chance / 6}
        for (damage, piercing), p in rest.items():
            spread[damage + score.damage, piercing + score.piercing] += p
    return spread


def _add(total: Spread, spread: Spread, armour: int) -> Spread:
    """What the armour has no room for joins the hull's share, which keeps the pairs few."""
    added: Spread = defaultdict(float)
    for (absorbed, through), p in total.items():
        for (damage, piercing), q in spread.items():
            taken = min(damage, armour - absorbed)
            added[absorbed + taken, through + piercing + damage - taken] += p * q
    return {pair: p for pair, p in added.items() if p > NEGLIGIBLE}


@dataclass(frozen=True, slots=True)
class Armament:
    """Weapons considered apart from any range, always at full power."""

    name: str
    frame: Frame
    systems: tuple[System, ...]

    def mean(self, aim: Aim) -> Fraction:
        return sum((die.mean for die in self._dice(aim)), Fraction())

    def _dice(self, aim: Aim) -> Iterable[Die]:
        for system in self.systems:
            weapon = WEAPONS[system.kind]
            yield from weapon.dice(system, self.frame, aim, weapon.appetite(system, aim)[1])

    def mass(self, aim: Aim) -> Fraction:
        """A weapon that cannot work without a feed is weighed with one of its own class."""
        feeds = [System(feed, s.level) for s in self.systems if (feed := KINDS[s.kind].fed_by)]
        prices = (KINDS[s.kind].price(s, self.frame, aim.rulings) for s in (*self.systems, *feeds))
        return Fraction(sum(price[0] for price in prices if price))


@dataclass(frozen=True, slots=True)
class Curve:
    name: str
    mass: Fraction
    at: tuple[Fraction, ...]  # the mean at each whole range
    between: tuple[Fraction, ...]  # and between that range and the next

    def mean(self, range_: float) -> Fraction:
        means = self.at if range_ == int(range_) else self.between
        return means[int(range_)] if range_ < len(means) else Fraction()


def curves(armaments: Sequence[Armament], aim: Aim) -> list[Curve]:
    """Mean damage out to where none of them scores. Every range band ends on a whole number."""
    reach = 6
    while any(armament.mean(replace(aim, range=reach + 0.5)) for armament in armaments):
        reach += 6
    return [
        Curve(
            armament.name,
            armament.mass(aim),
            tuple(armament.mean(replace(aim, range=r)) for r in range(reach + 1)),
            tuple(armament.mean(replace(aim, range=r + 0.5)) for r in range(reach + 1)),
        )
        for armament in armaments
    ]
