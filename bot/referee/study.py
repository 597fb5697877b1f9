"""Sets up the shot that `/odds` is asked about. Nothing is spent or stored."""

from dataclasses import dataclass, replace

from bot.referee.table import Table, only_ship
from bot.rules.calls import Call, carries_enough, read_calls
from bot.rules.catalogue import KINDS
from bot.rules.fire import check_fire_control
from bot.rules.kinds import Aim
from bot.rules.names import counted
from bot.rules.odds import Armament
from bot.rules.practice import gun_platform, named_edition, primed
from bot.rules.refusal import Refusal
from bot.rules.ship import Ship
from bot.rules.sighting import Attack, Sighting, sight
from bot.rules.volley import Load, Volley, check_options, plan


@dataclass(frozen=True, slots=True)
class Study:
    name: str
    volley: Volley
    sighting: Sighting
    notes: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Comparison:
    armaments: list[Armament]
    aim: Aim
    notes: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Gunner:
    ship: Ship
    calls: list[Call] | None
    notes: tuple[str, ...] = ()


def _gunner(table: Table, typed: str, named: str | None, by_range: bool) -> Gunner:
    """The ship named; or the caller's that carries the weapons; or else a stand-in."""
    if named:
        return Gunner(table.battle.find(named), read_calls(typed))
    notes: tuple[str, ...] = ()
    if table.fleet and not named_edition(typed):
        calls = read_calls(typed)
        if ships := [ship for ship in table.fleet if carries_enough(ship, calls)]:
            # At a given range, sister ships in the same state have the same odds.
            alike = by_range and len({(ship.frame, ship.systems) for ship in ships}) == 1
            return Gunner(ships[0] if alike else only_ship(ships), calls)
        notes = (f"No ship of yours carries {typed[:60]}, so these are the standard figures.",)
    ship, bare = gun_platform(typed)
    return Gunner(ship, read_calls(bare), notes)


def _name(volley: Volley) -> str:
    ship = volley.ship
    titles = counted([KINDS[load.system.kind].describe(load.system) for load in volley.loads])
    whose = f"{ship.name}'s " if ship.number else "FB " * (ship.frame.edition == "FB")
    return whose + (" + ".join(titles) if len(titles) < 4 else f"{len(volley.loads)} weapons")


def has_range(table: Table, attack: Attack) -> bool:
    """Whether the question is about one shot: it gives a range, or the map measures one."""
    return attack.range is not None or bool(attack.target and table.battle.map)


def study(table: Table, attack: Attack, ship_name: str | None) -> Study:
    gunner = _gunner(table, attack.weapon, ship_name, by_range=attack.range is not None)
    ship, calls, notes = gunner.ship, gunner.calls, gunner.notes
    if attack.range is not None:  # a what-if, whatever the map says
        ship = replace(ship, position=None)
    sighting = sight(table.battle, ship, attack)
    aim = replace(sighting.aim, hopeful=calls is not None)
    try:
        check_fire_control(table.battle, ship, sighting.target)
        volley = plan(ship, calls, aim, sighting.arcs)
    except Refusal as refusal:
        volley = plan(primed(ship), calls, aim, sighting.arcs)
        notes += (f"As if ready and fully powered. Just now: {refusal.message.partition('. ')[0]}",)
    check_options(ship, volley.loads, aim)
    return Study(_name(volley), volley, sighting, (*notes, *volley.left_out))


def compare(table: Table, attack: Attack, versus: str | None, ship_name: str | None) -> Comparison:
    """The weapons to draw over range."""
    first = _gunner(table, attack.weapon, ship_name, by_range=True)
    gunners = [first]
    if versus:
        calls = None if named_edition(versus) else read_calls(versus)
        same = first.ship.number and calls and carries_enough(first.ship, calls)
        gunners.append(Gunner(first.ship, calls) if same else _gunner(table, versus, None, True))
    armaments, loads, notes = [], list[Load](), list[str]()
    for gunner in gunners:
        ship = primed(replace(gunner.ship, position=None))
        sighting = sight(table.battle, ship, replace(attack, range=attack.range or 0))
        aim = replace(sighting.aim, hopeful=True)
        volley = plan(ship, gunner.calls, aim, sighting.arcs)
        armaments.append(Armament(_name(volley), ship.frame, tuple(x.system for x in volley.loads)))
        loads += volley.loads
        notes += [*gunner.notes, *volley.left_out]
    check_options(first.ship, loads, aim)
    return Comparison(armaments, aim, tuple(notes))
