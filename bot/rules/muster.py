"""Setting a battle up: ships joining and leaving, its map, its rulings and its referees."""

from collections.abc import Collection, Sequence
from typing import Literal

from bot.rules import limits
from bot.rules.actions import NO_CAMPAIGN, Configure, Join, Recruit, SetRuling
from bot.rules.battle import Battle, side
from bot.rules.campaign.events import Inherited
from bot.rules.campaign.roster import mustered
from bot.rules.catalogue import KINDS, armament, describe, gauges
from bot.rules.events import Event, Result
from bot.rules.events.setup import Configured, Joined, RefereeNamed, Ruled, SideChosen, Withdrew
from bot.rules.map.deployment import chart, deploy
from bot.rules.names import fold, numbered
from bot.rules.ordnance.hangars import embark
from bot.rules.refusal import Refusal
from bot.rules.rulings import Rulings, differences, merged, rule
from bot.rules.scenario import Scenario, Terrain
from bot.rules.ships.design import Design
from bot.rules.ships.pricing import bill, handicaps, remarks, summary
from bot.rules.ships.ship import Ship
from bot.rules.sides import has_fixed_sides, read_side


def join_all(battle: Battle, action: Join) -> Result:
    """Add each of the action's ships."""
    if action.computer:
        if not battle.map:
            hint = "/battle start map:true" if battle.phase == "setup" else ""
            raise Refusal("The computer plays only on a map, and this battle has none.", hint)
        battle = battle.but(computer=action.captain)
    side, events = read_side(battle, action.captain, action.side), list[Event]()
    if not side and not any(ship.seat == action.captain for ship in battle.ships):
        side = action.usual_side
    battle, events = _give_ships(battle, action.captain, side)
    for recruit in action.recruits:
        battle, told = join(
            battle, recruit, action.captain, side or None, action.charge, action.reserved
        )
        events += told
    if not events:
        raise Refusal("That side has no ships left to give. Add ships of your own to it.")
    return battle, events


def ships_to_give(battle: Battle, side: str) -> tuple[Design, ...]:
    """The ships that a scenario has for the side's first captain, if it has had none."""
    known = battle.scenario.side(side)
    is_given = any(ship.given and ship.side == side for ship in battle.ships)
    return known.ships if known and not is_given else ()


def _give_ships(battle: Battle, seat: int, side: str) -> Result:
    events: list[Event] = []
    for design in ships_to_give(battle, side):
        if any(fold(ship.name) == fold(design.name) for ship in battle.present):
            raise Refusal(
                f"The scenario gives {side} a ship called {design.name}, and one here has that "
                "name already. Remove that one first."
            )
        battle, told = join(battle, Recruit(design, named=True), seat, side, given=True)
        events += told
    return battle, events


def join(
    battle: Battle,
    recruit: Recruit,
    seat: int,
    side: str | None = None,
    start: Literal["full", "empty"] | None = None,
    reserved: Collection[str] = (),
    given: bool = False,
) -> Result:
    """Add one ship under `seat`. `reserved` are folded names that numbering must step over."""
    if len(battle.ships) >= limits.SHIPS:
        raise Refusal(f"A battle holds {limits.SHIPS} ships at most.")
    design = recruit.design
    taken = {fold(ship.name) for ship in battle.present}
    taken |= {fold(d.name) for known in battle.scenario.sides for d in known.ships if not given}
    name = _name(recruit, taken, reserved)
    # Nobody can edit the stated points of a roster's ship, though a ruling may reprice it.
    priced = bill(design, battle.rulings, check_stated=not recruit.veteran)
    if priced.faults and battle.rulings.designs == "legal" and not given:
        raise Refusal(
            "\n".join([f"{name} breaks the design rules.", *priced.faults[:10]])
            + "\nMend the design, or let the table allow it.",
            "/battle set ruling:designs value:any",
        )
    id_ = battle.last_id + 1
    new = Ship(0, name, 0, design.frame, design.systems).with_layers(design.frame.layers)
    ship = mustered(recruit.veteran) if recruit.veteran else new
    ship = ship.but(
        id=id_, seat=seat, points=priced.points, given=given, computers=seat == battle.computer != 0
    )
    ship = _charged(ship.but(side=read_side(battle, seat, side), start=start), battle.rulings)
    battle = deploy(embark(battle.but(last_id=id_).with_new(ship), ship))
    notes = (*recruit.notes, *priced.faults, *remarks(priced))
    return with_captain(battle, seat), [_joined(battle.ship(id_), notes, battle.rulings)]


def _joined(ship: Ship, notes: tuple[str, ...], rulings: Rulings) -> Joined:
    if ship.revision:
        down = "".join(f", {s.id} {s.state}" for s in ship.systems if s.state != "ok")
        notes += (f"From the roster: hull {ship.boxes_left}/{ship.frame.boxes}{down}.",)
    notes += ("Given by the scenario.",) if ship.given else ()
    notes += tuple(handicaps(ship.systems, rulings))
    armed, stores = tuple(map(describe, armament(ship))), gauges(ship, ship)
    return Joined(
        ship.name, ship.id, ship.seat, ship.side, summary(ship), armed, stores, notes, ship.position
    )


def with_captain(battle: Battle, seat: int) -> Battle:
    """The battle with this seat among those who have had a ship."""
    if seat == battle.computer:
        return battle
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


def _charged(ship: Ship, rulings: Rulings) -> Ship:
    full = (ship.start or rulings.start) == "full"
    working = (system for system in ship.systems if system.working)
    return ship.with_systems(
        *(s.but(charge=KINDS[s.kind].starting_charge(s, full)) for s in working)
    )


def withdraw(battle: Battle, ship: Ship) -> Result:
    """In set-up a ship is simply taken off. Later it stays in the record."""
    if battle.phase != "setup":
        return battle.with_pieces(ship.but(withdrawn=True)), [Withdrew(ship.name, ship.id)]
    if ship.given:
        raise Refusal(
            f"{ship.name} belongs to the scenario. It goes when its captain leaves the side.",
            "/play",
        )
    return _without(battle, [ship]), [Withdrew(ship.name, ship.id)]


def _without(battle: Battle, ships: Collection[Ship]) -> Battle:
    gone = {piece.id for ship in ships for piece in (ship, *battle.groups_of(ship))}
    return battle.but(pieces=tuple(piece for piece in battle.pieces if piece.id not in gone))


def configure(battle: Battle, action: Configure) -> Result:
    """Name the battle, and give it a map, a campaign, a scenario or a cap, or take them away."""
    if action.points is not None:
        if not 0 <= action.points <= limits.POINTS:
            raise Refusal(f"A cap is from 1 to {limits.POINTS:,} points, or 0 for none.")
        battle = battle.but(points=action.points or None)
    if action.name is not None:
        battle = battle.but(name=action.name)
    if action.map is not None:
        battle = battle.but(map=action.map)
    if action.campaign is not None:
        battle = battle.but(campaign=None if action.campaign == NO_CAMPAIGN else action.campaign)
    battle, inherited = _inherit(battle, action)
    given: list[Event] = []
    if action.scenario is not None:
        battle, given = _set_scenario(battle, action.scenario, action.terrain)
    if action.map is False and battle.fleet(battle.computer) and battle.computer:
        raise Refusal("The computer plays only on a map. Take its ships off first.")
    if battle.scenario.name and action.map is False:
        raise Refusal("A scenario needs the map. To play without one, give scenario:none too.")
    battle, chosen = deploy(battle), action.scenario if battle.scenario.name else None
    configured = Configured(battle.name, battle.map, action.campaign_name, chosen, battle.points)
    return battle, [configured, *inherited, *given, *([chart(battle)] if chosen else [])]


def _inherit(battle: Battle, action: Configure) -> Result:
    """A campaign's rulings come and go with it. One that was set in this set-up stands."""
    if action.campaign is None:
        return battle, []
    offered = action.rulings or Rulings()
    rulings = merged(battle.inherited, battle.rulings, offered)
    changed = differences(battle.rulings, rulings)
    kept = differences(offered, rulings) if battle.campaign else ()
    battle = battle.but(rulings=rulings, inherited=action.rulings)
    for ruling, _ in changed:
        battle = _follow_ruling(battle, ruling)
    return battle, [Inherited(changed, kept)] if changed or kept else []


def _set_scenario(battle: Battle, scenario: Scenario, terrain: Sequence[Terrain]) -> Result:
    """In place of any other. Each side that has ships already takes one of its sides, in order."""
    battle = _without(battle, [ship for ship in battle.ships if ship.given])
    # Whoever had only given ships must choose again, so their Done cannot stand.
    battle = battle.but(done=tuple(filter(battle.fleet, battle.done)))
    pieces = tuple(piece for piece in battle.pieces if not isinstance(piece, Terrain))
    battle = battle.but(pieces=pieces, scenario=scenario, map=battle.map or bool(scenario.name))
    names, old = (
        [known.name for known in scenario.sides],
        list(dict.fromkeys(map(side, battle.ships))),
    )
    free = [name for name in names if name not in old]
    new = dict(zip((key for key in old if key not in names), free, strict=False))
    if has_fixed_sides(battle) and len(old) > len(names):
        raise Refusal(f"{scenario.name} has {len(names)} sides, and this battle has {len(old)}.")
    ships = (s.but(side=new.get(side(s), s.side), placed=False) for s in battle.ships)
    return _fill_sides(deploy(battle.with_new(*terrain).with_pieces(*ships)))


def _fill_sides(battle: Battle) -> Result:
    """Each side that has a captain gets the ships that it is given."""
    events: list[Event] = []
    for known in battle.scenario.sides:
        if seat := next((ship.seat for ship in battle.ships if ship.side == known.name), None):
            battle, told = _give_ships(battle, seat, known.name)
            events += told
    return battle, events


def set_ruling(battle: Battle, action: SetRuling) -> Result:
    """Change a ruling, and whatever on the ships' sheets follows from it."""
    rulings = rule(battle.rulings, action.ruling, action.value)
    if action.ruling == "fire" and battle.secret_fire and rulings.fire == "immediate":
        raise Refusal(
            "Shots may already be planned in secret. Change this ruling in another phase."
        )
    battle = _follow_ruling(battle.but(rulings=rulings), action.ruling)
    return battle, [Ruled(action.ruling, battle.ruled(action.ruling))]


def _follow_ruling(battle: Battle, ruling: str) -> Battle:
    rulings = battle.rulings
    if ruling == "start" and battle.phase == "setup":
        battle = battle.with_pieces(*(_charged(ship, rulings) for ship in battle.ships))
    if ruling == "bps_prices":
        priced = (ship.but(points=bill(ship.design, rulings).points) for ship in battle.ships)
        battle = battle.with_pieces(*priced)
    return battle


def choose_side(battle: Battle, seat: int, typed: str) -> Result:
    """Put all a captain's ships on one side."""
    side = read_side(battle, seat, typed) if typed else ""
    if all(ship.side == side for ship in battle.fleet(seat)):
        raise Refusal("None of your ships would change sides.")
    battle, given = _give_ships(_change_sides(battle, seat, side), seat, side)
    battle, inherited = _fill_sides(battle)  # by an ally on the side that was left
    return battle, [SideChosen(seat, side), *given, *inherited]


def _change_sides(battle: Battle, seat: int, side: str) -> Battle:
    """The ships that the captain was given stay behind."""
    moving = [ship for ship in battle.fleet(seat) if ship.side != side]
    own = [ship for ship in moving if not ship.given]
    if own and not side and has_fixed_sides(battle):
        raise Refusal("In this scenario every ship is on one of its sides.")
    battle = _without(battle, [ship for ship in moving if ship.given])
    placed = not battle.scenario.name  # a new side has another zone
    return deploy(battle.with_pieces(*(s.but(side=side, placed=s.placed and placed) for s in own)))


def name_referee(battle: Battle, seat: int) -> Result:
    """Add a referee, who must never have had a ship here."""
    if seat in battle.captained:
        raise Refusal("Someone who has captained a ship in this battle cannot referee it.")
    if seat in battle.referees:
        raise Refusal("They are already a referee here.")
    return battle.but(referees=(*battle.referees, seat)), [RefereeNamed(seat)]
