"""Ships joining and leaving a battle, and the rulings that change those already there."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Literal

from bot.rules import limits
from bot.rules.battle import Battle
from bot.rules.campaign import mustered
from bot.rules.catalogue import KINDS, describe, gauges, weapons
from bot.rules.deployment import deploy
from bot.rules.events import Joined, Result, Ruled, Withdrew
from bot.rules.names import clean_name, fold, numbered
from bot.rules.pricing import bill, remarks, summary
from bot.rules.refusal import Refusal
from bot.rules.rulings import Rulings, read_ruling, rule
from bot.rules.sheet import Design
from bot.rules.ship import Ship


@dataclass(frozen=True, slots=True)
class Recruit:
    design: Design
    named: bool = False  # the name is this ship's own, not its class's, so it is never numbered
    notes: tuple[str, ...] = ()
    veteran: Ship | None = None  # from a campaign's roster, with its damage


def join(
    battle: Battle,
    recruit: Recruit,
    seat: int,
    side: str | None = None,
    start: Literal["full", "empty"] | None = None,
    reserved: Collection[str] = (),
) -> Result:
    """`reserved` are folded names that numbering must step over."""
    if len(battle.ships) >= limits.SHIPS:
        raise Refusal(f"A battle holds {limits.SHIPS} ships at most.")
    design = recruit.design
    name = _name(recruit, {fold(ship.name) for ship in battle.present}, reserved)
    priced = bill(design, battle.rulings)
    if priced.faults and battle.rulings.designs == "legal":
        raise Refusal(
            "\n".join([f"{name} breaks the design rules.", *priced.faults[:10]])
            + "\nMend the design, or let the table allow it.",
            "/battle set ruling:designs value:any",
        )
    number = battle.launched + 1
    new = Ship(0, name, 0, design.frame, design.systems, armour_left=design.frame.armour)
    ship = mustered(recruit.veteran) if recruit.veteran else new
    ship = replace(ship, number=number, seat=seat, points=priced.points)
    ship = _charged(replace(ship, side=_side(battle, seat, side), start=start), battle.rulings)
    battle = deploy(replace(battle, launched=number, ships=(*battle.ships, ship)))
    notes = (*recruit.notes, *priced.faults, *remarks(priced))
    return with_captain(battle, seat), [_joined(battle.ship(number), notes)]


def _joined(ship: Ship, notes: tuple[str, ...]) -> Joined:
    if ship.revision:
        down = "".join(f", {s.id} {s.state}" for s in ship.systems if s.state != "ok")
        notes += (f"From the roster: hull {ship.boxes_left}/{ship.frame.boxes}{down}.",)
    if weapons(ship) and not ship.working("firecon"):
        notes += ("It has no working fire control, so it cannot fire.",)
    armed, stores = tuple(map(describe, weapons(ship))), gauges(ship, ship)
    return Joined(
        ship.name, ship.seat, ship.side, summary(ship), armed, stores, notes, ship.position
    )


def with_captain(battle: Battle, seat: int) -> Battle:
    return replace(battle, captained=tuple(dict.fromkeys((*battle.captained, seat))))


def _name(recruit: Recruit, taken: set[str], reserved: Collection[str]) -> str:
    name = recruit.design.name
    if recruit.named and fold(name) in taken:
        raise Refusal(f"There is already a ship called {name}. Give this one another name.")
    return name if recruit.named else numbered(name, taken.union(reserved))


def _side(battle: Battle, seat: int, typed: str | None) -> str:
    if typed is None:
        return battle.side_to_join(seat)
    side = clean_name(typed, "side")
    return next((ship.side for ship in battle.ships if fold(ship.side) == fold(side)), side)


def _charged(ship: Ship, rulings: Rulings) -> Ship:
    full = (ship.start or rulings.start) == "full"
    working = (system for system in ship.systems if system.working)
    return ship.with_systems(
        *(replace(s, charge=KINDS[s.kind].starting_charge(s, full)) for s in working)
    )


def withdraw(battle: Battle, ship: Ship) -> Result:
    """In set-up a ship is simply taken off. Later it stays in the record."""
    if battle.phase == "setup":
        battle = replace(battle, ships=tuple(s for s in battle.ships if s.number != ship.number))
    else:
        battle = battle.with_ships(replace(ship, withdrawn=True))
    return battle, [Withdrew(ship.name)]


def set_ruling(battle: Battle, typed: str, value: str) -> tuple[Battle, Ruled]:
    ruling = read_ruling(typed)
    rulings = rule(battle.rulings, ruling, value)
    ships = battle.ships
    if ruling == "start" and battle.phase == "setup":
        ships = tuple(_charged(ship, rulings) for ship in ships)
    if ruling == "bps_prices":
        ships = tuple(replace(s, points=bill(s.design, rulings).points) for s in ships)
    battle = replace(battle, rulings=rulings, ships=ships)
    return battle, Ruled(ruling, battle.ruled(ruling))
