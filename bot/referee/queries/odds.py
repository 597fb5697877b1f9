"""Sets up the shot that `/odds` is asked about. Nothing is spent or stored."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from bot.referee.context import Context, only_ship
from bot.rules.catalogue import KINDS, WEAPONS
from bot.rules.combat.attack import check_fire_control
from bot.rules.combat.odds import Armament, two_decimals
from bot.rules.combat.practice import gun_platform, named_edition, primed
from bot.rules.combat.volley import Load, Volley, check_options, choose, plan, supply
from bot.rules.combat.weapon_parser import Call, carries_enough, read_calls
from bot.rules.dice.tables import Batch
from bot.rules.names import counted, fold, listing
from bot.rules.ordnance import tabletop
from bot.rules.ordnance.defence import Raid, allocate, batches
from bot.rules.ordnance.hangars import embark
from bot.rules.refusal import Refusal
from bot.rules.ships.design import System
from bot.rules.ships.ship import Ship
from bot.rules.sighting import Attack, Sighting, read_aim, sight
from bot.rules.systems.base import Aim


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


def _gunner(
    context: Context, typed: str, named: str | None, by_range: bool, any_will_do: bool = False
) -> Gunner:
    """The ship named; or the caller's that carries the weapons; or else a stand-in."""
    if named:
        return Gunner(context.battle.find(named), read_calls(typed))
    notes: tuple[str, ...] = ()
    if context.fleet and not named_edition(typed):
        calls = read_calls(typed)
        if ships := [ship for ship in context.fleet if carries_enough(ship, calls)]:
            # At a given range, sister ships in the same state have the same odds.
            alike = by_range and len({(ship.frame, ship.systems) for ship in ships}) == 1
            return Gunner(ships[0] if alike or any_will_do else only_ship(ships), calls)
        notes = (f"No ship of yours carries {typed[:60]}, so these are the standard figures.",)
    ship, bare = gun_platform(typed)
    return Gunner(ship, read_calls(bare), notes)


def _plan(ship: Ship, calls: list[Call] | None, aim: Aim, arcs: tuple[str, ...]) -> Volley:
    return plan(ship, None if calls is None else choose(ship, calls, aim, arcs), aim, arcs)


def _name(volley: Volley) -> str:
    ship = volley.ship
    titles = counted([KINDS[load.system.kind].describe(load.system) for load in volley.loads])
    whose = f"{ship.name}'s " if ship.id else "FB " if ship.frame.edition == "FB" else ""
    return whose + (" + ".join(titles) if len(titles) < 4 else f"{len(volley.loads)} weapons")


@dataclass(frozen=True, slots=True)
class RaidStudy:
    name: str
    sighting: Sighting
    batches: list[Batch]
    notes: tuple[str, ...]


def study_raid(context: Context, attack: Attack, ship_name: str | None) -> RaidStudy | None:
    """The odds of salvoes, bolts or attack runs that reach their target. None for guns."""
    with suppress(Refusal):
        calls = read_calls(fold(attack.weapon).removeprefix(named_edition(attack.weapon)))
        if all(set(call.kinds) & set(WEAPONS) for call in calls or ()):
            return None
    gunner = _gunner(context, attack.weapon, ship_name, by_range=True, any_will_do=True)
    ship, battle = gunner.ship, context.battle
    if not tabletop.names_ordnance(ship, gunner.calls):
        return None
    battle = battle if ship.id else embark(battle.with_new(ship), ship)
    if battle.map:  # it would arrive in the next move, when every mount is ready again
        battle = battle.with_pieces(*map(_rested, battle.ships))
    action = read_aim(battle, ship, replace(attack, range=0, arc=None))
    seen = sight(battle, ship.but(position=None), action)
    raids = [
        Raid(
            tabletop.threat_of(battle, ship, ship.system(id_)),
            ship,
            id_,
            (seen.target,) if seen.target else (),
            (seen.aim.screens,),
        )
        for id_ in tabletop.choose(battle, ship, gunner.calls or (), action.target)
    ]
    duties = allocate(battle, raids)
    thrown = batches(raids, duties)
    guards = counted(
        KINDS[d.guard.system.kind].describe(d.guard.system) for ds in duties for d in ds
    )
    defence = f"Against {listing(guards)}" if guards else "Against no point defence"
    through = two_decimals(sum((batch.mean_count for batch in thrown), Fraction()))
    titles = counted(
        KINDS[ship.system(r.system).kind].describe(ship.system(r.system)) for r in raids
    )
    name = (f"{ship.name}'s " if ship.id else "") + listing(titles, most=3)
    return RaidStudy(
        name, seen, thrown, (*gunner.notes, f"{defence}, {through} get through on average.")
    )


def _rested(ship: Ship) -> Ship:
    """Its charges stay as they are, since a full Wave Gun keeps its guns out of the defence."""
    fired = (system.but(fired=False) for system in ship.systems if system.fired)
    return ship.with_systems(*fired).but(shrouded=False)


def has_range(context: Context, attack: Attack) -> bool:
    """Whether the question is about one shot: it gives a range, or the map measures one."""
    return attack.range is not None or bool(attack.target and context.battle.map)


def study(context: Context, attack: Attack, ship_name: str | None) -> Study:
    gunner = _gunner(context, attack.weapon, ship_name, by_range=attack.range is not None)
    ship, calls, notes = gunner.ship, gunner.calls, gunner.notes
    if attack.range is not None:  # a what-if, whatever the map says
        ship = replace(ship, position=None)
    sighting = sight(context.battle, ship, read_aim(context.battle, ship, attack))
    aim = replace(sighting.aim, hopeful=calls is not None)
    try:
        check_fire_control(context.battle, ship, sighting.target)
        volley = _plan(ship, calls, aim, sighting.arcs)
    except Refusal as refusal:
        volley = _plan(primed(ship), calls, aim, sighting.arcs)
        notes += (f"As if ready and fully powered. Just now: {refusal.message.partition('. ')[0]}",)
    check_options(ship, volley.loads, aim)
    return Study(_name(volley), volley, sighting, (*notes, *volley.left_out))


def compare(
    context: Context, attack: Attack, versus: str | None, ship_name: str | None
) -> Comparison:
    """The weapons to draw over range."""
    first = _gunner(context, attack.weapon, ship_name, by_range=True)
    gunners = [first]
    if versus:
        calls = None if named_edition(versus) else read_calls(versus)
        same = first.ship.id and calls and carries_enough(first.ship, calls)
        gunners.append(
            Gunner(first.ship, calls)
            if same
            else _gunner(context, versus, None, True, any_will_do=True)
        )
    armaments, loads, notes = [], list[Load](), list[str]()
    for gunner in gunners:
        if tabletop.names_ordnance(gunner.ship, gunner.calls):
            raise Refusal("Range does not change a salvo, a bolt or fighters. Ask for those alone.")
        ship = primed(replace(gunner.ship, position=None))
        sighting = sight(
            context.battle,
            ship,
            read_aim(context.battle, ship, replace(attack, range=attack.range or 0)),
        )
        aim = replace(sighting.aim, hopeful=True)
        volley = _plan(ship, gunner.calls, aim, sighting.arcs)
        armaments.append(Armament(_name(volley), ship.frame, tuple(x.system for x in volley.loads)))
        loads += volley.loads
        notes += [*gunner.notes, *volley.left_out, *_beyond_capacity(gunner.ship, volley, aim)]
    check_options(first.ship, loads, aim)
    return Comparison(armaments, aim, tuple(notes))


def _beyond_capacity(ship: Ship, volley: Volley, aim: Aim) -> Iterator[str]:
    """Notes for where a real ship could never store the energy that its curve assumes."""
    needs: Counter[tuple[System, ...]] = Counter()
    for load in volley.loads if ship.id else ():
        needs[supply(ship, load.system, aim)] += load.energy
    for stores, need in needs.items():
        holds = sum(KINDS[store.kind].capacity(store) for store in stores)
        if need > holds and not any(store.kind in WEAPONS for store in stores):
            where = listing(store.id for store in stores)
            yield f"This takes {need} energy, and {where} can hold only {holds}."
