"""The act of firing, and its buttons."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any

from bot.referee.act import ShipOrder, Step
from bot.referee.chance import unseeded
from bot.referee.table import Table
from bot.rules.arcs import NAMES
from bot.rules.battle import Battle
from bot.rules.calls import carries, read_calls
from bot.rules.dice import Dice, read_dice
from bot.rules.events import Report
from bot.rules.fire import fire, prepare
from bot.rules.names import listing
from bot.rules.practice import practise
from bot.rules.refusal import Refusal
from bot.rules.sheet import System
from bot.rules.ship import Ship
from bot.rules.sighting import Attack, sight
from bot.rules.thrift import affordable, mean
from bot.rules.volley import NoSharedArc, Shortage


@dataclass(frozen=True, kw_only=True)
class Fire(ShipOrder):
    command = "fire"
    attack: Attack

    def fits(self, ship: Ship) -> bool:
        return carries(ship, read_calls(self.attack.weapon))

    def aside(self, table: Table) -> Report | None:
        if (
            self.ship
            or self.attack.target
            or any(s.seat == table.seat for s in table.battle.present)
        ):
            return None
        dice = Dice(read_dice(self.dice or ""), unseeded())
        events = practise(self.attack, table.battle.rulings, dice)
        dice.refuse_spare()
        return Report("practice", 0, None, tuple(events), None, tuple(dice.used), dice.entered)

    def options(self) -> dict[str, object]:
        return asdict(self.attack) | {"ship": self.ship, "dice": self.dice}

    async def play(self, table: Table, dice: Dice) -> Step:
        ship = self.commanded(table)
        try:
            battle, events = fire(table.battle, ship, self.attack, dice)
        except (Shortage, NoSharedArc) as refusal:
            ways = _ways_out(table.battle, ship, self.attack, refusal)
            refusal.offers = tuple(table.offer(*way) for way in ways)
            raise
        shown = table.battle.find(self.attack.target) if self.attack.target else ship
        offers = [
            *_the_rest(battle, ship, self.attack),
            (f"{shown.name}'s sheet", "sheet", shown.number),
        ]
        return Step(battle, events, "fire", [*offers, ("Done", "done")])


def _ways_out(
    battle: Battle, ship: Ship, attack: Attack, refusal: Shortage | NoSharedArc
) -> list[tuple[Any, ...]]:
    if isinstance(refusal, NoSharedArc):
        if read_calls(attack.weapon) is not None:
            return []
        return [
            _button(f"Target is {NAMES[arc]}", battle, ship, replace(attack, arc=arc))
            for arc in refusal.arcs
        ]
    ways = []
    for volley in affordable(ship, refusal.systems, sight(battle, ship, attack).aim):
        systems = [load.system for load in volley.loads]
        label = f"Fire {listing((s.id for s in systems), most=3)} (mean {float(mean(volley)):.1f})"
        ways.append(_button(label, battle, ship, attack, systems))
    return ways


def _the_rest(battle: Battle, before: Ship, attack: Attack) -> list[tuple[Any, ...]]:
    if read_calls(attack.weapon) is None and attack.energy is None:
        return []
    ship = battle.ship(before.number)
    fired = [
        new for old, new in zip(before.systems, ship.systems, strict=True) if new.fired > old.fired
    ]
    shared = set.intersection(*(set(system.arcs) for system in fired)) if fired else set()
    arc = attack.arc or (shared.pop() if len(shared) == 1 and not battle.map else None)
    rest = replace(attack, weapon="all", energy=None, capacitor=None, arc=arc, system=None)
    with suppress(Refusal):
        try:
            prepare(battle, ship, rest)
        except Shortage as shortage:
            return _ways_out(battle, ship, rest, shortage)[:1]
        except NoSharedArc:
            pass
        return [_button("Fire the rest", battle, ship, rest)]
    return []


def _button(
    label: str, battle: Battle, ship: Ship, attack: Attack, systems: Sequence[System] = ()
) -> tuple[Any, ...]:
    """A whole attack in a button's 100 characters: ships by number, weapons as a bit each."""
    sighting, ids = sight(battle, ship, attack), {system.id for system in systems}
    return (
        label,
        "fire",
        ship.number,
        _shots(ship),
        sighting.target.number if sighting.target else None,
        f"{sum(1 << place for place, system in enumerate(ship.systems) if system.id in ids):x}",
        attack.range,
        attack.screens,
        attack.energy,
        _place(ship, sighting.aim.capacitor),
        sighting.arcs[0] if attack.arc and not battle.map else None,
        _place(sighting.target, sighting.aim.system),
    )


def _shots(ship: Ship) -> int:
    return sum(system.fired for system in ship.systems)


def _place(ship: Ship | None, system_id: str) -> int | None:
    return ship.systems.index(ship.system(system_id)) if ship and system_id else None


def pressed_fire(table: Table, *args: str) -> Fire:
    number, shots, target, mask, range_, screens, energy, capacitor, arc, aimed = args
    names = {str(ship.number): ship.name for ship in table.battle.present}
    if number not in names or (target and target not in names):
        raise Refusal("A ship that this button names has left the battle.", "/status")
    firer = table.battle.ship(int(number))
    if _shots(firer) != int(shots):
        raise Refusal(
            f"{firer.name} has already fired since that was offered, so nothing was done."
        )
    systems = firer.systems
    attack = Attack(
        " ".join(s.id for place, s in enumerate(systems) if int(mask, 16) >> place & 1) or "all",
        range=float(range_) if range_ else None,
        screens=int(screens) if screens else None,
        target=names.get(target),
        energy=int(energy) if energy else None,
        capacitor=systems[int(capacitor)].id if capacitor else None,
        arc=arc or None,
        system=table.battle.ship(int(target)).systems[int(aimed)].id if aimed else None,
    )
    return Fire(attack=attack, ship=names[number])
