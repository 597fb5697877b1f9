"""What each option could be, for autocomplete: a value and a few words about it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from bot.referee import campaigns, library
from bot.referee.consent import is_referee
from bot.referee.table import Table
from bot.rules import rulings
from bot.rules.arcs import ARCS, NAMES
from bot.rules.battle import side
from bot.rules.calls import carries, read_calls
from bot.rules.catalogue import WEAPONS, describe, weapons
from bot.rules.movement import Order, fault, helm, limits_of
from bot.rules.names import plural, without_notes
from bot.rules.pricing import figure
from bot.rules.refusal import Refusal
from bot.rules.repairs import jobs
from bot.rules.sheet import Design, System
from bot.rules.ship import Ship
from bot.rules.sighting import measure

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
    for ship in table.battle.live if is_referee(table) else table.fleet:
        yield ship.name, _condition(ship)


def fleet(table: Table, options: Options) -> Hints:
    for ship in table.fleet:
        yield ship.name, limits_of(ship) if ship.position else _condition(ship)


def target(table: Table, options: Options) -> Hints:
    """Enemies first, and on a map the nearest of them first."""
    firers, own = _ships(table, options), table.battle.side_of(table.seat)
    with suppress(Refusal):
        calls = read_calls(options.get("weapon") or "")
        firers = [firer for firer in firers if carries(firer, calls)] or firers
    found = []
    for ship in (ship for ship in table.battle.live if [ship] != firers):
        friend, detail = side(ship) == own, f"{_condition(ship)}, screens {ship.screens}"
        seen = ((measure(firer, ship), firer.name) for firer in firers if firer is not ship)
        if nearest := min(((m, name) for m, name in seen if m), default=None):
            (range_, arcs), name = nearest
            detail = f"range {figure(range_)}, arc {'/'.join(arcs)}" + f" from {name}" * (
                len(firers) > 1
            )
        rank = (friend, range_ if nearest else 0)
        found.append((rank, ship.name, detail + ", your side" * friend))
    return ((name, detail) for _, name, detail in sorted(found, key=lambda hint: hint[0]))


def order(table: Table, options: Options) -> Hints:
    """Legal orders and where they lead. Never what has been written."""
    ship = table.ship(options.get("ship"))
    total, turning = helm(ship)
    orders = [Order(), *(Order(n * way, 0) for n in range(1, turning + 1) for way in (-1, 1))]
    orders += [Order(0, n * way) for n in range(total, 0, -1) for way in (1, -1)]
    orders += [
        Order(s, t)
        for s in range(-min(6, turning), min(6, turning) + 1)
        for t in range(-total, total + 1)
    ]
    for legal in (order for order in orders if ship.position and not fault(ship, order)):
        assert ship.position
        course, speed = ship.position.turned(legal.steer).course, ship.position.speed + legal.thrust
        yield str(legal), f"course {course}, speed {speed}"


async def campaign(table: Table, options: Options) -> Hints:
    return ((campaign.name, "") for campaign in await campaigns.here(table))


async def roster_ship(table: Table, options: Options) -> Hints:
    found = await campaigns.find(table, options.get("campaign"))
    berths = (await campaigns.hulls(table, found.id)).values()
    return ((berth.ship.name, _condition(berth.ship)) for berth in berths)


async def recruit(table: Table, options: Options) -> Hints:
    berths = await campaigns.hulls(table, table.battle.campaign)
    ships = [
        b.ship for b in berths.values() if not b.captain or b.captain.id == table.caller.user.id
    ]
    veterans = [(ship.name, f"from the roster, {_condition(ship)}") for ship in ships if ship.live]
    designs = [hint for hint in await design(table, options) if hint[0] not in dict(veterans)]
    return iter(veterans + designs)


def weapon(table: Table, options: Options) -> Hints:
    ships = _ships(table, options)
    if not ships:
        yield from any_weapon(table, options)
        return
    yield "all", "every weapon that can take the shot"
    # Each name typed so far stays, so that a volley can be built up one pick at a time.
    *before, _ = without_notes(str(options.get("weapon") or "")).lower().split(" ")
    earlier = list(filter(None, before))
    mounts: dict[str, list[tuple[System, Ship]]] = defaultdict(list)
    for ship in ships:
        for system in weapons(ship):
            if system.working and not system.fired and system.id not in earlier:
                mounts[system.id].append((system, ship))
    for id_, ((system, ship), *others) in mounts.items():
        where = f"{describe(system)} on {ship.name}"
        yield " ".join([*earlier, id_]), f"on {len(others) + 1} ships" if others else where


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
        yield name, f"now {table.battle.ruled(name)}"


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
