"""Sets up the shot that `/odds` is asked about. Nothing is spent or stored."""

from dataclasses import dataclass, replace

from bot.referee.table import Table
from bot.rules.calls import carries, read_calls
from bot.rules.catalogue import KINDS
from bot.rules.kinds import Aim
from bot.rules.names import counted, fold
from bot.rules.odds import Armament
from bot.rules.practice import gun_platform, named_edition, primed
from bot.rules.refusal import Refusal
from bot.rules.ship import Ship
from bot.rules.sighting import Attack, Sighting, sight
from bot.rules.volley import Volley, plan


@dataclass(frozen=True, slots=True)
class Study:
    name: str
    volley: Volley
    sighting: Sighting
    note: str = ""


def _gunner(table: Table, typed: str, ship: str | None, own: bool) -> tuple[Ship, str]:
    """The ship named; or with `own`, the caller's that carries the weapons; or a stand-in."""
    if ship:
        return table.battle.find(ship), typed
    if own and not named_edition(typed):
        calls = read_calls(typed)
        if any(carries(ship, calls) for ship in table.fleet):
            return table.ship(None, lambda ship: carries(ship, calls)), typed
    return gun_platform(typed)


def _name(volley: Volley) -> str:
    ship = volley.ship
    titles = counted([KINDS[load.system.kind].describe(load.system) for load in volley.loads])
    whose = f"{ship.name}'s " if ship.number else "FB " * (ship.frame.edition == "FB")
    return whose + (" + ".join(titles) if len(titles) < 4 else f"{len(volley.loads)} weapons")


def study(table: Table, attack: Attack, ship_name: str | None) -> Study:
    try:
        return _study(table, attack, *_gunner(table, attack.weapon, ship_name, own=True))
    except Refusal:
        # A question that the caller's own ships cannot answer may still be a good one.
        if ship_name or attack.range is None or _is_all(attack):
            raise
        return _study(table, attack, *gun_platform(attack.weapon))


def _is_all(attack: Attack) -> bool:
    return fold(attack.weapon).startswith("all")


def _study(table: Table, attack: Attack, ship: Ship, weapon: str) -> Study:
    if attack.range is not None:  # a what-if, whatever the map says
        ship = replace(ship, position=None)
    sighting, calls = sight(table.battle, ship, attack), read_calls(weapon)
    aim, note = replace(sighting.aim, hopeful=calls is not None), ""
    try:
        volley = plan(ship, calls, aim, sighting.arcs)
    except Refusal as refusal:
        volley = plan(primed(ship), calls, aim, sighting.arcs)
        note = f"As if ready and fully powered. Just now: {refusal.message.partition('. ')[0]}"
    return Study(_name(volley), volley, sighting, note)


def armaments(
    table: Table, attack: Attack, versus: str | None, ship_name: str | None
) -> tuple[list[Armament], Aim]:
    """The weapons to draw over range. Only the first is looked for on a ship."""
    gunners = [_gunner(table, attack.weapon, ship_name, own=_is_all(attack))]
    gunners += [gun_platform(versus)] if versus else []
    found = []
    for ship, weapon in gunners:
        at_hand = replace(attack, weapon=weapon, range=attack.range or 0)
        sighting = sight(table.battle, replace(ship, position=None), at_hand)
        aim = replace(sighting.aim, hopeful=True)
        volley = plan(primed(ship), read_calls(weapon), aim, sighting.arcs)
        found.append(Armament(_name(volley), ship.frame, tuple(x.system for x in volley.loads)))
    return found, aim
