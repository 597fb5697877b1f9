"""Setting a battle up: ships joining and leaving, its map, its rulings and its referees."""

from collections.abc import Collection
from typing import Literal

from bot.rules import limits
from bot.rules.actions import NO_CAMPAIGN, Configure, Join, Recruit, SetRuling
from bot.rules.battle import Battle
from bot.rules.campaign import mustered
from bot.rules.catalogue import KINDS, armament, describe, gauges
from bot.rules.events import (
    Configured,
    Event,
    Joined,
    RefereeNamed,
    Result,
    Ruled,
    SideChosen,
    Withdrew,
)
from bot.rules.map.deployment import deploy
from bot.rules.names import clean_name, fold, numbered
from bot.rules.ordnance.hangars import embark
from bot.rules.refusal import Refusal
from bot.rules.rulings import Rulings, rule
from bot.rules.ships.pricing import bill, handicaps, remarks, summary
from bot.rules.ships.ship import Ship


def join_all(battle: Battle, action: Join) -> Result:
    """Add each of the action's ships."""
    events: list[Event] = []
    for recruit in action.recruits:
        battle, told = join(
            battle, recruit, action.captain, action.side, action.charge, action.reserved
        )
        events += told
    return battle, events


def join(
    battle: Battle,
    recruit: Recruit,
    seat: int,
    side: str | None = None,
    start: Literal["full", "empty"] | None = None,
    reserved: Collection[str] = (),
) -> Result:
    """Add one ship under `seat`. `reserved` are folded names that numbering must step over."""
    if len(battle.ships) >= limits.SHIPS:
        raise Refusal(f"A battle holds {limits.SHIPS} ships at most.")
    design = recruit.design
    name = _name(recruit, {fold(ship.name) for ship in battle.present}, reserved)
    # Nobody can edit the stated points of a roster's ship, though a ruling may reprice it.
    priced = bill(design, battle.rulings, check_stated=not recruit.veteran)
    if priced.faults and battle.rulings.designs == "legal":
        raise Refusal(
            "\n".join([f"{name} breaks the design rules.", *priced.faults[:10]])
            + "\nMend the design, or let the table allow it.",
            "/battle set ruling:designs value:any",
        )
    id_ = battle.last_id + 1
    new = Ship(0, name, 0, design.frame, design.systems).with_layers(design.frame.layers)
    ship = mustered(recruit.veteran) if recruit.veteran else new
    ship = ship.but(id=id_, seat=seat, points=priced.points)
    ship = _charged(ship.but(side=_side(battle, seat, side), start=start), battle.rulings)
    battle = deploy(embark(battle.but(last_id=id_).with_new(ship), ship))
    notes = (*recruit.notes, *priced.faults, *remarks(priced))
    return with_captain(battle, seat), [_joined(battle.ship(id_), notes, battle.rulings)]


def _joined(ship: Ship, notes: tuple[str, ...], rulings: Rulings) -> Joined:
    if ship.revision:
        down = "".join(f", {s.id} {s.state}" for s in ship.systems if s.state != "ok")
        notes += (f"From the roster: hull {ship.boxes_left}/{ship.frame.boxes}{down}.",)
    notes += tuple(handicaps(ship.systems, rulings))
    armed, stores = tuple(map(describe, armament(ship))), gauges(ship, ship)
    return Joined(
        ship.name, ship.id, ship.seat, ship.side, summary(ship), armed, stores, notes, ship.position
    )


def with_captain(battle: Battle, seat: int) -> Battle:
    """The battle with this seat among those who have had a ship."""
    return battle.but(captained=tuple(dict.fromkeys((*battle.captained, seat))))


def _name(recruit: Recruit, taken: set[str], reserved: Collection[str]) -> str:
    name = recruit.design.name
    if recruit.named and fold(name) in taken:
        raise Refusal(f"There is already a ship called {name}. Give this one another name.")
    if recruit.named:
        return name
    taken = taken.union(reserved)
    # A second fleet's Cutter 2 goes on counting, and does not become Cutter 2 2.
    stem, _, number = name.rpartition(" ")
    counts_on = number.isdecimal() and stem and {fold(name), fold(stem)} <= taken
    return numbered(stem if counts_on else name, taken)


def _side(battle: Battle, seat: int, typed: str | None) -> str:
    if typed is None:
        return battle.side_to_join(seat)
    side = clean_name(typed, "side")
    return next((ship.side for ship in battle.ships if fold(ship.side) == fold(side)), side)


def _charged(ship: Ship, rulings: Rulings) -> Ship:
    full = (ship.start or rulings.start) == "full"
    working = (system for system in ship.systems if system.working)
    return ship.with_systems(
        *(s.but(charge=KINDS[s.kind].starting_charge(s, full)) for s in working)
    )


def withdraw(battle: Battle, ship: Ship) -> Result:
    """In set-up a ship is simply taken off. Later it stays in the record."""
    if battle.phase == "setup":
        gone = {ship.id, *(group.id for group in battle.groups_of(ship))}
        battle = battle.but(pieces=tuple(p for p in battle.pieces if p.id not in gone))
    else:
        battle = battle.with_pieces(ship.but(withdrawn=True))
    return battle, [Withdrew(ship.name, ship.id)]


def configure(battle: Battle, action: Configure) -> Result:
    """Name the battle, and give it a map or a campaign, or take them away."""
    if action.name is not None:
        battle = battle.but(name=action.name)
    if action.map is not None:
        battle = battle.but(map=action.map)
    if action.campaign is not None:
        battle = battle.but(campaign=None if action.campaign == NO_CAMPAIGN else action.campaign)
    return deploy(battle), [Configured(battle.name, battle.map, action.campaign_name)]


def set_ruling(battle: Battle, action: SetRuling) -> Result:
    """Change a ruling, and whatever on the ships' sheets follows from it."""
    rulings = rule(battle.rulings, action.ruling, action.value)
    if action.ruling == "fire" and battle.secret_fire and rulings.fire == "immediate":
        raise Refusal(
            "Shots may already be planned in secret. Change this ruling in another phase."
        )
    battle = battle.but(rulings=rulings)
    if action.ruling == "start" and battle.phase == "setup":
        battle = battle.with_pieces(*(_charged(ship, rulings) for ship in battle.ships))
    if action.ruling == "bps_prices":
        priced = (ship.but(points=bill(ship.design, rulings).points) for ship in battle.ships)
        battle = battle.with_pieces(*priced)
    return battle, [Ruled(action.ruling, battle.ruled(action.ruling))]


def choose_side(battle: Battle, seat: int, typed: str) -> Result:
    """Put all a captain's ships on one side."""
    side = _side(battle, seat, typed) if typed else ""
    if not (ships := [ship.but(side=side) for ship in battle.fleet(seat) if ship.side != side]):
        raise Refusal("None of your ships would change sides.")
    return deploy(battle.with_pieces(*ships)), [SideChosen(seat, side)]


def name_referee(battle: Battle, seat: int) -> Result:
    """Add a referee, who must never have had a ship here."""
    if seat in battle.captained:
        raise Refusal("Someone who has captained a ship in this battle cannot referee it.")
    if seat in battle.referees:
        raise Refusal("They are already a referee here.")
    return battle.but(referees=(*battle.referees, seat)), [RefereeNamed(seat)]
