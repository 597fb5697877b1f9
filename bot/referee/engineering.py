"""The acts of the engine room: dividing energy, the Wave Gun's supply, and repairs."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.referee.act import ShipOrder, Step
from bot.referee.table import Table
from bot.rules.catalogue import find_system
from bot.rules.dice import Dice
from bot.rules.names import quote, without_notes
from bot.rules.refusal import Refusal
from bot.rules.repairs import assign, jobs
from bot.rules.sheet import System
from bot.rules.ship import Ship, WaveMode
from bot.rules.weapons.beam import divide
from bot.rules.weapons.wave_gun import WaveGun, order_wave

_SHARE = re.compile(r"([a-z]+ ?\d(?:-[a-z]+)?) ?[=: ] ?(\d{1,4})(?: and |[ ,;]+|$)")


@dataclass(frozen=True, kw_only=True)
class Split(ShipOrder):
    command = "power split"
    to: str

    def fits(self, ship: Ship) -> bool:
        return any(system.fresh for system in ship.systems)

    async def play(self, table: Table, dice: Dice) -> Step:
        ship = self.commanded(table)
        text = " ".join(without_notes(self.to).lower().split())
        if not text or _SHARE.sub("", text[:2000]):
            raise Refusal(
                f"{quote(self.to)} does not say how many points go to which capacitor.",
                "to:cap4=2 cap6=1",
            )
        shares: dict[str, int] = {}
        for typed, points in _SHARE.findall(text):
            capacitor = find_system(ship, typed, "capacitor")
            if not capacitor.working or capacitor.id in shares:
                fault = "named twice" if capacitor.working else "lost"
                raise Refusal(f"{capacitor.id} is {fault}. Name each working capacitor once.")
            shares[capacitor.id] = int(points)
        ship, event = divide(ship, shares)
        return Step(table.battle.with_ships(ship), [event], "split")


@dataclass(frozen=True, kw_only=True)
class OrderWave(ShipOrder):
    command = "power wavegun"
    changes_terms = False
    mode: WaveMode
    amount: int | None = None

    def fits(self, ship: Ship) -> bool:
        return bool(ship.working(WaveGun.name))

    async def play(self, table: Table, dice: Dice) -> Step:
        ship, event = order_wave(self.commanded(table), self.mode, self.amount)
        return Step(table.battle.with_ships(ship), [event], "wavegun")


@dataclass(frozen=True, kw_only=True)
class Repair(ShipOrder):
    command = "repair"
    system: str
    parties: int | None = None

    def fits(self, ship: Ship) -> bool:
        try:
            return self._job(ship) in jobs(ship)
        except Refusal:
            return False

    def _job(self, ship: Ship) -> System:
        # `beam2` means the one that is broken.
        with suppress(Refusal):
            return find_system(replace(ship, systems=tuple(jobs(ship))), self.system)
        return find_system(ship, self.system)

    async def play(self, table: Table, dice: Dice) -> Step:
        ship = self.commanded(table)
        return Step(*assign(table.battle, ship, self._job(ship), self.parties), "repair")
