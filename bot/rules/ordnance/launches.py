"""Salvoes and bolts: which launchers can fire, where they can aim, and placing what they launch."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from bot.rules.actions import Launch
from bot.rules.battle import Battle
from bot.rules.catalogue import LAUNCHERS, MOUNTS
from bot.rules.combat.volley import barred, bearing
from bot.rules.events import Event, ShotLapsed
from bot.rules.map import geometry
from bot.rules.map.geometry import Point, bears_on, distance, nearest_in_arcs
from bot.rules.map.movement import straight_on, written_orders
from bot.rules.ordnance.events import Launched
from bot.rules.refusal import Refusal
from bot.rules.rulings import Rulings
from bot.rules.ships.arcs import written
from bot.rules.ships.design import System
from bot.rules.ships.pricing import figure
from bot.rules.ships.ship import Ship

# How near a salvo must be to attack, or fighters; a bolt's blast; and the reach of area defence.
NEAR = 6


@dataclass(frozen=True, slots=True)
class Flight:
    """A salvo or a bolt, at its aim point."""

    ship: int
    system: System
    point: Point


def readiness(ship: Ship, system: System, rulings: Rulings) -> str:
    """`ready`, or in a word or three why the launcher can launch nothing just now."""
    if not system.working or system.fired:
        return "fired" if system.working else system.state
    if ship.destroyed or ship.shrouded:
        return "wrecked" if ship.destroyed else "shrouded"
    if lacking := LAUNCHERS[system.kind].lacks(system, ship):
        return lacking
    if not ship.working("firecon"):
        return "no fire control"
    if not bearing(system, rulings):
        return "no aft fire"
    return "next turn" if barred(ship, system) else "ready"


def hindrance(ship: Ship, system: System, rulings: Rulings, point: Point | None = None) -> str:
    """Why the launcher cannot launch, or cannot be aimed at `point`, if that is so."""
    if (state := readiness(ship, system, rulings)) != "ready":
        why = "it has fired this turn" if state == "fired" else state
        return f"{system.id} cannot launch: {barred(ship, system) or f'{why}.'}"
    if point is None:
        return ""
    assert ship.position
    reach, range_ = LAUNCHERS[system.kind].reach(system, ship), distance(ship.point, point)
    where = geometry.written(point)
    if range_ > reach:
        return f"{system.id} reaches {reach} MU, and {where} is {figure(range_)} away."
    if not bears_on(ship.position, arcs := bearing(system, rulings), ship.frame.edition, point):
        return f"{system.id} covers {written(arcs)}, and {where} is outside that."
    return ""


class Spending:
    """A ship as it makes one launch after another."""

    def __init__(self, ship: Ship, rulings: Rulings) -> None:
        self._ship, self._rulings = ship, rulings
        self._systems = {system.id: system for system in ship.systems}
        # A launch is tried on only the systems that bear on it, so a full sheet makes it no slower.
        spinal = (s for s in ship.systems if s.fired and s.kind in MOUNTS and MOUNTS[s.kind].spinal)
        self._shared = (*ship.working("firecon")[:1], *spinal)

    @property
    def ship(self) -> Ship:
        """Once it has made the launches so far."""
        return self._ship.but(systems=tuple(self._systems.values()))

    def spend(self, launch: Launch) -> System:
        """Make the launch, and return its launcher. Refuses one that the ship cannot make."""
        system = self._systems.get(launch.system) or self._ship.system(launch.system)
        if system.kind not in LAUNCHERS:
            raise Refusal(f"{system.id} is not a launcher.")
        feed = [self._systems[system.feed]] if system.feed else []
        part = self._ship.but(systems=(system, *feed, *self._shared))
        if reason := hindrance(part, system, self._rulings, launch.point):
            raise Refusal(f"{part.name}'s {reason}")
        self._systems |= {s.id: s for s in LAUNCHERS[system.kind].spend(system, part).systems}
        return self._systems[system.id]


def at_point(ship: Ship, systems: Sequence[System], point: Point, rulings: Rulings) -> list[Launch]:
    """A launch from each of these launchers that can be aimed at the point."""
    return _possible(ship, (Launch(system.id, point) for system in systems), rulings)


def at_ship(ship: Ship, systems: Sequence[System], target: Ship, rulings: Rulings) -> list[Launch]:
    """Launches aimed as near as they can be to where the target would end by going straight on.

    They are from the launchers that would then reach it or, if none would, from those that face it.
    """
    assert ship.position
    at, edition, end = ship.position, ship.frame.edition, straight_on(target)
    near, facing = [], []
    for system in (system for system in systems if bearing(system, rulings)):
        arcs, reach = bearing(system, rulings), LAUNCHERS[system.kind].reach(system, ship)
        launch = Launch(system.id, nearest_in_arcs(at, arcs, edition, reach, end), target.id)
        if distance(launch.point, end) <= NEAR:
            near.append(launch)
        elif bears_on(at, arcs, edition, end):
            facing.append(launch)
    return _possible(ship, near, rulings) or _possible(ship, facing, rulings)


def _possible(ship: Ship, launches: Iterable[Launch], rulings: Rulings) -> list[Launch]:
    """Launchers that share a magazine may not all have a salvo."""
    possible, spending = [], Spending(ship, rulings)
    for launch in launches:
        with suppress(Refusal):
            spending.spend(launch)
            possible.append(launch)
    return possible


def launch_all(battle: Battle) -> tuple[Battle, list[Flight], list[Event]]:
    """Place every salvo and bolt that has been ordered."""
    ships, flights, events = [], [], list[Event]()
    for ship in battle.live:
        spending = Spending(ship, battle.rulings)
        for launch in written_orders(battle, ship).launches:
            try:
                system = spending.spend(launch)
            except Refusal as refusal:  # a referee has changed something since it was ordered
                events.append(ShotLapsed(ship.name, ship.id, refusal.cause))
                continue
            kind = LAUNCHERS[system.kind]
            flights.append(Flight(ship.id, system, launch.point))
            title = kind.threat(system).title
            events.append(
                Launched(
                    ship.name, ship.id, system.id, title, ship.point, launch.point, kind.bursts
                )
            )
        ships.append(spending.ship)
    return battle.with_pieces(*ships), flights, events
