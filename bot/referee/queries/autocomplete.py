"""What each option could be, for autocomplete: a value and a few words about it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from bot.referee import designs
from bot.referee.campaigns import lookup, muster
from bot.referee.consent import is_referee
from bot.referee.context import Context
from bot.rules import choices, rulings
from bot.rules.battle import side
from bot.rules.catalogue import (
    KINDS,
    LAUNCHERS,
    WEAPONS,
    armament,
    describe,
    is_ordnance,
    launchers,
    weapons,
)
from bot.rules.combat.openings import enemies
from bot.rules.combat.practice import ARMS
from bot.rules.combat.weapon_parser import carries, read_calls
from bot.rules.map.movement import fault, limits_of
from bot.rules.names import plural, without_notes
from bot.rules.ordnance.flight import in_words
from bot.rules.ordnance.group import LAND
from bot.rules.ordnance.order_parser import named_group
from bot.rules.refusal import Refusal
from bot.rules.ships.arcs import ARCS, NAMES
from bot.rules.ships.design import Design, System
from bot.rules.ships.pricing import figure, fleet_points
from bot.rules.ships.repairs import jobs
from bot.rules.ships.ship import Ship
from bot.rules.sighting import measure
from bot.rules.systems.shroud import Shroud
from bot.rules.weapons.beam import LONG_BEAMS, Beam
from bot.rules.weapons.pulser import Pulser
from bot.shipyard.builtin import built_in_fleet_summary
from bot.shipyard.builtin_scenarios import NONE, built_in_scenarios

Hints = Iterator[tuple[str, str]]
Options = Mapping[str, Any]  # those already filled in


def _ships(context: Context, options: Options) -> list[Ship]:
    typed = options.get("ship")
    return [context.battle.find(typed)] if typed and not context.means_all(typed) else context.fleet


def _whole_fleet(context: Context) -> Hints:
    if len(context.fleet) > 1 and context.means_all("all"):
        yield "all", f"your {len(context.fleet)} ships"


def firer(context: Context, options: Options) -> Hints:
    yield from _whole_fleet(context)
    yield from own_ship(context, options)


def _condition(ship: Ship) -> str:
    return "destroyed" if ship.destroyed else f"hull {ship.boxes_left}/{ship.frame.boxes}"


def any_ship(context: Context, options: Options) -> Hints:
    ships = (context.last or context.record).battle.present
    for ship in sorted(ships, key=lambda ship: ship.seat != context.seat):
        yield ship.name, _condition(ship)


def own_ship(context: Context, options: Options) -> Hints:
    for ship in context.battle.live if is_referee(context) else context.fleet:
        yield ship.name, _condition(ship)


def fleet(context: Context, options: Options) -> Hints:
    yield from _whole_fleet(context)
    for ship in context.fleet:
        yield ship.name, limits_of(ship) if ship.position else _condition(ship)
    for group in context.battle.groups:
        if group.fighters and context.battle.ship(group.carrier).seat == context.seat:
            yield group.name, f"{plural(group.fighters, 'fighter')}, endurance {group.endurance}"


def target(context: Context, options: Options) -> Hints:
    """Enemies first, and on a map the nearest of them first."""
    firers, own = _ships(context, options), context.battle.side_of(context.seat)
    with suppress(Refusal):
        calls = read_calls(options.get("weapon") or "")
        firers = [firer for firer in firers if carries(firer, calls)] or firers
    found = []
    for ship in (ship for ship in context.battle.live if [ship] != firers):
        friend, detail = side(ship) == own, f"{_condition(ship)}, screens {ship.screens}"
        seen = ((measure(firer, ship), firer.name) for firer in firers if firer is not ship)
        if nearest := min(((m, name) for m, name in seen if m), default=None):
            (range_, arcs), name = nearest
            detail = f"range {figure(range_)}, arc {'/'.join(arcs)}"
            detail += f" from {name}" if len(firers) > 1 else ""
        rank = (friend, range_ if nearest else 0)
        found.append((rank, ship.name, f"{detail}, your side" if friend else detail))
    return ((name, detail) for _, name, detail in sorted(found, key=lambda hint: hint[0]))


def order(context: Context, options: Options) -> Hints:
    """Legal orders and where they lead. Never what has been written."""
    battle = context.battle
    if group := named_group(battle, options.get("ship") or ""):
        missions = choices.missions(battle, group) if battle.map else [LAND]
        yield from ((in_words(battle, mission), "") for mission in missions)
        return
    ship, *others = context.ships(options.get("ship"))
    typed = without_notes(str(options.get("order") or ""))
    move, comma, _ = typed.rpartition(",")
    further = [
        (f"{move}, {text}" if comma else text, "")
        for text in dict.fromkeys(t for own in (ship, *others) for t in _further(context, own))
    ]
    yield from further if comma else ()
    for legal in choices.orders(ship) if ship.position else ():
        assert ship.position
        course, speed = ship.position.turned(legal.steer).course, ship.position.speed + legal.thrust
        if not any(fault(other, legal) for other in others):
            yield str(legal), "" if others else f"course {course}, speed {speed}"
    yield from () if comma else further


def _further(context: Context, ship: Ship) -> Iterator[str]:
    """The orders other than moves for which the ship is fitted."""
    battle = context.battle
    foes = enemies(battle, ship)[:5] if battle.map else []
    for word in dict.fromkeys(
        "launch" if LAUNCHERS[s.kind].in_launch else s.kind for s in launchers(ship)
    ):
        yield from (f"{word} at {foe.name}" for foe in foes)
    if battle.groups_of(ship):
        yield from (f"fighters attack {foe.name}" for foe in foes)
        yield from ["fighters escort", "fighters land"] if battle.map else ["fighters land"]
    yield from ["shroud"] if ship.working(Shroud.name) else []
    yield from ["jump"] if battle.map and ship.working("ftl") else []
    if any(is_ordnance(system) for foe in enemies(battle, ship) for system in foe.systems):
        yield "defend" if ship.keeps_guns else "keep guns"


async def campaign(context: Context, options: Options) -> Hints:
    return ((campaign.name, "") for campaign in await lookup.here(context))


def scenario(context: Context, options: Options) -> Hints:
    yield from ((name, found.blurb) for name, (found, _) in built_in_scenarios().items())
    yield NONE, "play without a scenario"


def side_name(context: Context, options: Options) -> Hints:
    battle = context.battle
    names = (*(known.name for known in battle.scenario.sides), *(s.side for s in battle.ships))
    return ((name, "") for name in names if name)


async def roster_ship(context: Context, options: Options) -> Hints:
    found = await lookup.find(context, options.get("campaign"))
    entries = (await muster.hulls(context, found.id)).values()
    return ((entry.ship.name, _condition(entry.ship)) for entry in entries)


async def shown_ship(context: Context, options: Options) -> Hints:
    """The battle's ships, and between battles or in set-up the roster's too."""
    found = dict(any_ship(context, options))
    with suppress(Refusal):
        if not context.record.id or (context.battle.campaign and not context.battle.turn):
            roster = dict(await roster_ship(context, options))
            found = found | roster | (found if context.record.id else {})
    return iter(found.items())


async def veteran(context: Context, options: Options) -> Hints:
    return (
        (ship.name, f"from the roster, {_condition(ship)}, {fleet_points([ship]):,} points")
        for ship in await muster.available(context)
    )


async def recruit(context: Context, options: Options) -> Hints:
    veterans = dict(await veteran(context, options))
    designs = [hint for hint in await design(context, options) if hint[0] not in veterans]
    return iter([*veterans.items(), *designs])


def weapon(context: Context, options: Options) -> Hints:
    ships = _ships(context, options)
    if not ships:
        yield from any_weapon(context, options)
        return
    yield "all", "every weapon that can take the shot"
    # Each name typed so far stays, so that a volley can be built up one pick at a time.
    *before, _ = without_notes(str(options.get("weapon") or "")).lower().split(" ")
    earlier = list(filter(None, before))
    mounts: dict[str, list[tuple[System, Ship]]] = defaultdict(list)
    for ship in ships:
        for system in weapons(ship) if context.battle.map else armament(ship):
            if system.working and not system.fired and system.id not in earlier:
                mounts[system.id].append((system, ship))
    for id_, ((system, ship), *others) in mounts.items():
        where = f"{describe(system)} on {ship.name}"
        yield " ".join([*earlier, id_]), f"on {len(others) + 1} ships" if others else where
    if context.battle.secret_fire:
        yield "none", "hold fire, and clear the plan"


def capacitor(context: Context, options: Options) -> Hints:
    for ship in _ships(context, options):
        for cap in ship.working("capacitor"):
            yield cap.id, f"holds {cap.charge}"


def shares(context: Context, options: Options) -> Hints:
    for ship in _ships(context, options):
        for split in choices.splits(ship):
            fresh = plural(sum(points for _, points in split.shares), "new point")
            shared = " ".join(f"{id_}={points}" for id_, points in split.shares)
            yield shared, f"{fresh}, {split.shares[0][0]} first"


def arc(context: Context, options: Options) -> Hints:
    for edition in {ship.frame.edition for ship in _ships(context, options)} or ARCS:
        yield from ((arc, NAMES[arc]) for arc in ARCS[edition])


def _design_hint(design: Design) -> tuple[str, str]:
    kinds = dict.fromkeys(s.kind for s in design.systems if s.kind in WEAPONS)
    race = [f"b5 {design.frame.b5}"] if design.frame.b5 else []
    frame = design.frame
    return design.name, ", ".join([f"{frame.edition} {frame.energy_size}", *race, *kinds])


async def _with_fleets(context: Context, found: list[Design], built_in: bool) -> Hints:
    own = await designs.fleet_names(context.db, context.caller.user.id)
    fleets = [(name, "your fleet") for name in own]
    if built_in:
        names = designs.built_in_fleet_names([*own, *(design.name for design in found)])
        fleets += [(name, built_in_fleet_summary(name, context.battle.rulings)) for name in names]
    return iter([*fleets, *map(_design_hint, found)])


async def design(context: Context, options: Options) -> Hints:
    found = await designs.available(context.db, context.caller.user.id)
    return await _with_fleets(context, found, built_in=True)


async def own_design(context: Context, options: Options) -> Hints:
    found = await designs.own(context.db, context.caller.user.id)
    return await _with_fleets(context, found, built_in=False)


def ruling(context: Context, options: Options) -> Hints:
    for name in rulings.MEANINGS:
        yield name, f"now {context.battle.ruled(name)}"


async def campaign_ruling(context: Context, options: Options) -> Hints:
    now = (await lookup.find(context, options.get("campaign"))).rulings
    unset = {"fire": "simultaneous on a map", "deadline": "off"}
    return ((name, f"now {getattr(now, name) or unset[name]}") for name in rulings.MEANINGS)


def ruling_value(context: Context, options: Options) -> Hints:
    for value in rulings.choices(rulings.read_ruling(options.get("ruling") or "")):
        yield value, ""


def _system_hints(systems: Iterable[System]) -> Hints:
    return ((system.id, f"{describe(system)}, {system.state}") for system in systems)


def any_system(context: Context, options: Options) -> Hints:
    return _system_hints(system for ship in _ships(context, options) for system in ship.systems)


def pulser(context: Context, options: Options) -> Hints:
    return _system_hints(s for ship in _ships(context, options) for s in ship.working(Pulser.name))


def aimed_system(context: Context, options: Options) -> Hints:
    ship = context.battle.find(options.get("target") or "")
    return _system_hints(system for system in ship.systems if system.working)


def job(context: Context, options: Options) -> Hints:
    return _system_hints(system for ship in _ships(context, options) for system in jobs(ship))


def any_weapon(context: Context, options: Options) -> Hints:
    for name, word in ARMS.items():
        for level in KINDS[name].levels[:4] or ("",):
            yield f"{word}{level}", ""
    yield "fb battery3", "fb first gives any weapon its Fleet Book rules"
    for race in LONG_BEAMS:
        yield from ((f"{race} beam{level}", "Babylon 5") for level in reversed(Beam.levels))
    yield "b5 minbari beam3", "or shadow, or shadow+2"
    yield "beam3 with step=9 bonus=1", "with tunes a weapon"
    yield "bps3 with generates=4, emitter3", "a tuned store changes sustained fire"


def weapon_for_odds(context: Context, options: Options) -> Hints:
    yield from weapon(context, options)
    yield from any_weapon(context, options)
