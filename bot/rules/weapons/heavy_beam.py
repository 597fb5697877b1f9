"""Heavy beams (Sean Schoonmaker, 2000): the Beam Power System and its emitters."""

from collections.abc import Iterator

from bot.rules import limits
from bot.rules.dice import Dice
from bot.rules.dice.tables import Die, modified_die
from bot.rules.events import Charged, Event
from bot.rules.refusal import Refusal
from bot.rules.rulings import Rulings
from bot.rules.ships.design import Frame, System
from bot.rules.ships.ship import Ship
from bot.rules.systems.base import Aim, Kind, Price, Weapon, most_arcs

RANGE_STEP = 6


class Bps(Kind):
    """The Beam Power System, which makes and stores the emitters' energy."""

    name = "bps"
    title = "BPS"
    repair_priority = 2
    aliases = ("beam power system",)
    levels = range(1, limits.CLASS + 1)

    def price(self, system: System, frame: Frame, rulings: Rulings) -> Price:
        printed = max(9, 6 * system.level)
        return 3 * system.level, printed if rulings.bps_prices == "printed" else 9 * system.level

    def capacity(self, system: System) -> int:
        return system.level if system.state == "damaged" else 2 * system.level

    def income(self, system: System, ship: Ship) -> int:
        return self.capacity(system) // 2

    def recharge(self, ship: Ship, dice: Dice) -> tuple[Ship, list[Event]]:
        before = ship.working(self.name)
        gains = [self.income(bps, ship) for bps in before]
        after = [
            bps.but(charge=min(self.capacity(bps), bps.charge + gain))
            for bps, gain in zip(before, gains, strict=True)
        ]
        gauges = tuple(map(self.gauge, before, after))
        return ship.with_systems(*after), [
            Charged(ship.name, ship.id, self.title, gauges, sum(gains))
        ]

    def sturdy(self, system: System) -> bool:
        return True

    def blast(self, system: System) -> int:
        return system.charge

    def beyond_repair(self, system: System) -> str:
        return "" if system.working else f"{system.id} is destroyed, and beyond repair."


class Emitter(Weapon):
    """A d6 less screens and range for each energy point from its BPS."""

    name = "emitter"
    title = "Emitter"
    aliases = ("beam emitter", "heavy beam")
    levels = range(1, limits.CLASS + 1)
    fed_by = Bps.name
    unit = "EP"
    adjustable = True

    def price(self, system: System, frame: Frame, rulings: Rulings) -> Price:
        return system.level, 3 * system.level

    def faults(self, count: int, system: System, frame: Frame) -> Iterator[str]:
        return most_arcs(1, self.title, system)

    def sources(self, system: System, ship: Ship, aim: Aim) -> list[System]:
        return [bps for bps in ship.working(Bps.name) if bps.id == system.feed]

    def appetite(self, system: System, aim: Aim) -> tuple[int, int]:
        most = 2 * system.level
        if aim.energy is None:
            return 1, most
        if aim.energy > most:
            raise Refusal(f"{system.id} takes {most} EP a shot at most, not {aim.energy}.")
        return aim.energy, aim.energy

    def dice(self, system: System, frame: Frame, aim: Aim, energy: int) -> list[Die]:
        return [modified_die(screens=-aim.screens, range=-int(aim.range // RANGE_STEP))] * energy
