"""The act of firing, and its buttons."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any

from bot.referee.act import Act, ShipOrder, Step
from bot.referee.chance import unseeded
from bot.referee.table import Table
from bot.rules.arcs import NAMES
from bot.rules.battle import Battle, side
from bot.rules.calls import carries, read_calls
from bot.rules.dice import Dice, read_dice
from bot.rules.events import Fired, Report
from bot.rules.fire import fire, prepare
from bot.rules.names import listing
from bot.rules.practice import practise
from bot.rules.pricing import figure
from bot.rules.refusal import Refusal
from bot.rules.sheet import System
from bot.rules.ship import Ship
from bot.rules.sighting import Attack, sight
from bot.rules.thrift import affordable, mean
from bot.rules.volley import NoSharedArc, Shortage, drains, takes_energy


@dataclass(frozen=True, kw_only=True)
class Fire(ShipOrder):
    command = "fire"
    attack: Attack
    confirmed: bool = False  # that a friend is the target

    async def settled(self, table: Table) -> Act:
        act = await super().settled(table)
        assert isinstance(act, Fire)
        if not self.attack.target:
            return act
        battle, ship = table.battle, act.commanded(table)
        target = battle.find(self.attack.target)
        attack = replace(self.attack, target=target.number)
        # With no enemy on the table, a friend can only be meant.
        has_enemy = any(side(other) != side(ship) for other in battle.live)
        if side(target) == side(ship) and has_enemy and not self.confirmed:
            with suppress(Shortage, NoSharedArc):  # these have questions of their own
                systems = [load.system for load in prepare(battle, ship, attack)[1].loads]
                label = f"Confirm: fire at {target.name}"
                faces = "".join(map(str, read_dice(self.dice or "")))[:20]
                confirm = table.offer(*_button(label, battle, ship, attack, systems), faces)
                raise Refusal(
                    f"{target.name} is on {ship.name}'s side. Fire at it?", "", (confirm,)
                )
        return replace(act, attack=attack)

    def unready(self, table: Table) -> set[int]:
        """A shot in set-up starts the battle."""
        in_set_up = table.battle.phase == "setup"
        return set(table.other_captains) - set(table.battle.done) if in_set_up else set()

    def touches(self, table: Table, step: Step) -> set[int]:
        aimed_at = {table.battle.find(self.attack.target).seat} if self.attack.target else set()
        return super().touches(table, step) | aimed_at

    def effect(self, table: Table, rehearsal: Step) -> list[str]:
        lines = (
            ["This ends the set-up, and starts turn 1."] if table.battle.phase == "setup" else []
        )
        entered = len(read_dice(self.dice or ""))
        for fired in (event for event in rehearsal.events if isinstance(event, Fired)):
            entered -= sum(len(shot.rolls) for shot in fired.shots)
            at = f" at {fired.target}" if fired.target else ""
            names = listing(shot.system for shot in fired.shots)
            damage = f", for {fired.damage} damage" if entered >= 0 else ""
            lines.append(f"{fired.ship} fires {names}{at}, range {figure(fired.range)}{damage}.")
            entered = -1  # the checks' dice come between one target's and the next's
        return lines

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
    aim = sight(battle, ship, attack).aim
    for volley in affordable(ship, refusal.systems, aim):
        energy = attack.energy if takes_energy(volley.loads) else None
        capacitor = attack.capacitor if drains(ship, volley.loads, aim) else None
        smaller = replace(attack, energy=energy, capacitor=capacitor)
        systems = [load.system for load in volley.loads]
        label = f"Fire {listing((s.id for s in systems), most=3)} (mean {float(mean(volley)):.1f})"
        ways.append(_button(label, battle, ship, smaller, systems))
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
    number, shots, target, mask, range_, screens, energy, capacitor, arc, aimed, *dice = args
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
        target=int(target) if target else None,
        energy=int(energy) if energy else None,
        capacitor=systems[int(capacitor)].id if capacitor else None,
        arc=arc or None,
        system=table.battle.ship(int(target)).systems[int(aimed)].id if aimed else None,
    )
    return Fire(attack=attack, ship=int(number), confirmed=bool(dice), dice="".join(dice) or None)
