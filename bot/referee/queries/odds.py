"""Sets up the shot that `/odds` is asked about. Nothing is spent or stored."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from bot.referee.context import Context, only_ship
from bot.rules.catalogue import KINDS, WEAPONS, with_clause
from bot.rules.combat.attack import check_fire_control
from bot.rules.combat.odds import Armament, two_decimals
from bot.rules.combat.practice import gun_platform, primed
from bot.rules.combat.trial import Trial, read_trial, retuned, with_stores_retuned
from bot.rules.combat.volley import Load, Volley, check_options, choose, plan, supply
from bot.rules.combat.weapon_parser import Call, answering, carries_enough, read_calls
from bot.rules.dice.tables import Batch
from bot.rules.names import counted, listing
from bot.rules.ordnance import tabletop
from bot.rules.ordnance.defence import Raid, allocate, batches
from bot.rules.ordnance.hangars import embark
from bot.rules.refusal import Refusal
from bot.rules.ships.design import System
from bot.rules.ships.ship import Ship
from bot.rules.ships.tuning import tuned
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
    supplies: list[str]  # for each armament, what sustains it
    notes: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Gunner:
    ship: Ship
    calls: list[Call] | None
    notes: tuple[str, ...] = ()
    stores: tuple[Call, ...] = ()  # those named beside the weapons


def _aboard(ship: Ship, trial: Trial) -> Gunner:
    return Gunner(with_stores_retuned(ship, trial.stores), trial.calls, stores=tuple(trial.stores))


def _carrying(ship: Ship, trial: Trial) -> bool:
    has_stores = all(any(map(call.fits, ship.systems)) for call in trial.stores)
    return not trial.is_standard and has_stores and carries_enough(ship, trial.calls)


def _gunner(
    context: Context, typed: str, named: str | None, by_range: bool, any_will_do: bool = False
) -> Gunner:
    """The ship named; or the caller's that carries the weapons; or else a stand-in."""
    trial = read_trial(typed)
    if named:
        if trial.is_standard:
            raise Refusal(
                "A ship has its own edition and race. Leave those out, or leave ship out."
            )
        return _aboard(context.battle.find(named), trial)
    notes: tuple[str, ...] = ()
    if context.fleet and not trial.is_standard:
        if ships := [ship for ship in context.fleet if _carrying(ship, trial)]:
            # At a given range, sister ships in the same state have the same odds.
            alike = by_range and len({(ship.frame, ship.systems) for ship in ships}) == 1
            return _aboard(ships[0] if alike or any_will_do else only_ship(ships), trial)
        notes = (f"No ship of yours carries {typed[:60]}, so these are the standard figures.",)
    ship, bare = gun_platform(typed)
    return Gunner(ship, read_calls(bare), notes, tuple(trial.stores))


def _plan(ship: Ship, calls: list[Call] | None, aim: Aim, arcs: tuple[str, ...]) -> Volley:
    if calls is None:
        return plan(ship, None, aim, arcs)
    # The settings may raise an emitter's limit, so they come before the energy is checked.
    is_tuned = any(call.settings for call in calls)
    ids = choose(ship, calls, replace(aim, energy=None) if is_tuned else aim, arcs)
    return plan(retuned(ship, zip(map(ship.system, ids), calls, strict=True)), ids, aim, arcs)


def _title(system: System) -> str:
    return KINDS[system.kind].describe(system) + with_clause(system)


def _name(volley: Volley, stores: Sequence[System] = ()) -> str:
    ship, race = volley.ship, (volley.ship.frame.b5 or "").capitalize()
    titles = counted([_title(load.system) for load in volley.loads])
    words = ["FB" if ship.frame.edition == "FB" else "", race]
    name = " + ".join(titles) if len(titles) < 4 else f"{len(volley.loads)} weapons"
    powered = f"on {listing(counted(map(_title, stores)), most=2)}" if stores else ""
    return " ".join(filter(None, [*([f"{ship.name}'s"] if ship.id else words), name, powered]))


@dataclass(frozen=True, slots=True)
class RaidStudy:
    name: str
    sighting: Sighting
    batches: list[Batch]
    notes: tuple[str, ...]


def study_raid(context: Context, attack: Attack, ship_name: str | None) -> RaidStudy | None:
    """The odds of salvoes, bolts or attack runs that reach their target. None for guns."""
    if read_trial(attack.weapon).is_guns:
        return None
    gunner = _gunner(context, attack.weapon, ship_name, by_range=True, any_will_do=True)
    ship, battle = gunner.ship, context.battle
    if not tabletop.names_ordnance(ship, gunner.calls):
        return None
    for call in gunner.calls or ():
        tuned(answering(ship, call)[0], call.settings)  # a price changes no odds, but is checked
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
        # As it stands, without any settings that the first weapons gave its stores.
        own = context.battle.ship(first.ship.id) if first.ship.id else None
        trial = read_trial(versus)
        gunners.append(
            _aboard(own, trial)
            if own and trial.calls and _carrying(own, trial)
            else _gunner(context, versus, None, True, any_will_do=True)
        )
    armaments = []
    supplies = []
    loads: list[Load] = []
    notes: list[str] = []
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
        systems = tuple(load.system for load in volley.loads)
        named = tuple(s for s in ship.systems if any(call.fits(s) for call in gunner.stores))
        armaments.append(Armament(_name(volley, named), ship.frame, systems, ship, named))
        supplies.append(_sustained_by(ship, volley, aim))
        loads += volley.loads
        notes += [*gunner.notes, *volley.left_out, *_beyond_capacity(gunner.ship, volley, aim)]
    check_options(first.ship, loads, aim)
    return Comparison(armaments, aim, supplies, tuple(notes))


def _sustained_by(ship: Ship, volley: Volley, aim: Aim) -> str:
    """The stores and the charging that the sustained figures count on, if there are any."""
    supplies = dict.fromkeys(
        tuple(WEAPONS[x.system.kind].filled_from(x.system, ship)) or supply(ship, x.system, aim)
        for x in volley.loads
        if x.energy
    )
    parts = counted(_charging(ship, stores) for stores in supplies if stores)
    whose = ship.name if ship.id else "a standard cruiser"
    return f"Sustained on {whose}: {listing(parts, most=3)}." if parts else ""


def _charging(ship: Ship, stores: Sequence[System]) -> str:
    count, sides, bonus = KINDS[stores[0].kind].energy_roll(stores[0], ship)
    roll = f"{count if count > 1 else ''}d{sides}" + (f"+{bonus}" if bonus else "")
    titles = map(_store_title, stores)
    return f"{listing(counted(titles), most=3)}, gaining {roll if count else bonus} a turn"


def _store_title(store: System) -> str:
    if store.free:
        return f"free {_title(store)}"
    return f"damaged {_title(store)}" if store.state == "damaged" else _title(store)


def _beyond_capacity(ship: Ship, volley: Volley, aim: Aim) -> Iterator[str]:
    """Notes for where a real ship could never store the energy that its curve assumes."""
    if not ship.id:
        return
    needs: Counter[tuple[System, ...]] = Counter()
    for load in volley.loads:
        needs[supply(ship, load.system, aim)] += load.energy
    for stores, need in needs.items():
        holds = sum(KINDS[store.kind].capacity(store) for store in stores)
        if need > holds and not any(store.kind in WEAPONS for store in stores):
            where = listing(store.id for store in stores)
            yield f"This takes {need} energy, and {where} can hold only {holds}."
