"""What each option could be, for autocomplete: a value and a few words about it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from bot.referee import library
from bot.referee.table import Table
from bot.rules import rulings
from bot.rules.arcs import ARCS, NAMES
from bot.rules.catalogue import WEAPONS, describe, weapons
from bot.rules.names import plural
from bot.rules.repairs import jobs
from bot.rules.sheet import Design, System
from bot.rules.ship import Ship

Hints = Iterator[tuple[str, str]]
Options = Mapping[str, Any]  # those already filled in


def _ships(table: Table, options: Options) -> list[Ship]:
    return [table.battle.find(options["ship"])] if options.get("ship") else table.fleet


def _condition(ship: Ship) -> str:
    return "destroyed" if ship.destroyed else f"hull {ship.boxes_left}/{ship.frame.boxes}"


def any_ship(table: Table, options: Options) -> Hints:
    ships = (table.last or table.record).battle.present
    for ship in sorted(ships, key=lambda ship: ship.seat != table.seat):
        yield ship.name, _condition(ship)


def own_ship(table: Table, options: Options) -> Hints:
    for ship in table.battle.live if table.is_referee else table.fleet:
        yield ship.name, _condition(ship)


def target(table: Table, options: Options) -> Hints:
    firers = _ships(table, options)
    own = table.battle.side_of(table.seat)
    for ship in sorted(table.battle.live, key=lambda ship: table.battle.side_of(ship.seat) == own):
        if [ship] != firers:
            yield ship.name, f"{_condition(ship)}, screens {ship.screens}"


def weapon(table: Table, options: Options) -> Hints:
    ships = _ships(table, options)
    if not ships:
        yield from any_weapon(table, options)
        return
    yield "all", "every weapon that can take the shot"
    # Each name typed so far stays, so that a volley can be built up one pick at a time.
    *earlier, _ = str(options.get("weapon") or "").lower().split(" ")
    for ship in ships:
        for system in weapons(ship):
            if system.working and not system.fired and system.id not in earlier:
                yield " ".join([*earlier, system.id]), f"{describe(system)} on {ship.name}"


def capacitor(table: Table, options: Options) -> Hints:
    for ship in _ships(table, options):
        for cap in ship.working("capacitor"):
            yield cap.id, f"holds {cap.charge}"


def shares(table: Table, options: Options) -> Hints:
    for ship in _ships(table, options):
        capacitors = ship.working("capacitor")
        fresh = sum(cap.fresh for cap in capacitors)
        for first in capacitors if fresh else ():
            left, parts = fresh, []
            for cap in sorted(capacitors, key=lambda cap: cap is not first):
                if points := min(left, cap.level - cap.charge + cap.fresh):
                    parts.append(f"{cap.id}={points}")
                    left -= points
            yield " ".join(parts), f"{plural(fresh, 'new point')}, {first.id} first"


def arc(table: Table, options: Options) -> Hints:
    for edition in {ship.frame.edition for ship in _ships(table, options)} or ARCS:
        yield from ((arc, NAMES[arc]) for arc in ARCS[edition])


def _design_hint(design: Design) -> tuple[str, str]:
    kinds = dict.fromkeys(s.kind for s in design.systems if s.kind in WEAPONS)
    race = [f"b5 {design.frame.b5}"] if design.frame.b5 else []
    frame = design.frame
    return design.name, ", ".join([f"{frame.edition} {frame.energy_size}", *race, *kinds])


async def design(table: Table, options: Options) -> Hints:
    return map(_design_hint, await library.available(table.db, table.caller.user.id))


async def own_design(table: Table, options: Options) -> Hints:
    return map(_design_hint, await library.own(table.db, table.caller.user.id))


def ruling(table: Table, options: Options) -> Hints:
    for name in rulings.MEANINGS:
        yield name, f"now {getattr(table.battle.rulings, name)}"


def ruling_value(table: Table, options: Options) -> Hints:
    for value in rulings.choices(rulings.read_ruling(options.get("ruling") or "")):
        yield value, ""


def _system_hints(systems: Iterable[System]) -> Hints:
    return ((system.id, f"{describe(system)}, {system.state}") for system in systems)


def any_system(table: Table, options: Options) -> Hints:
    return _system_hints(system for ship in _ships(table, options) for system in ship.systems)


def aimed_system(table: Table, options: Options) -> Hints:
    ship = table.battle.find(options.get("target") or "")
    return _system_hints(system for system in ship.systems if system.working)


def job(table: Table, options: Options) -> Hints:
    return _system_hints(system for ship in _ships(table, options) for system in jobs(ship))


def any_weapon(table: Table, options: Options) -> Hints:
    for kind in WEAPONS.values():
        for level in kind.levels[:4] or ("",):
            yield f"{kind.name}{level}", ""
    yield "fb battery3", "fb first gives any weapon its Fleet Book rules"


def weapon_for_odds(table: Table, options: Options) -> Hints:
    yield from weapon(table, options)
    yield from any_weapon(table, options)
