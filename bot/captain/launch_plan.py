"""The suggested launches and fighter missions, for the orders phase on a map."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice
from math import dist

from bot.rules import limits
from bot.rules.actions import Launch, Order, SendFighters, WriteOrder
from bot.rules.battle import Battle, side
from bot.rules.catalogue import LAUNCHERS, is_ordnance, launchers
from bot.rules.choices import orders
from bot.rules.combat.openings import enemies
from bot.rules.map.geometry import Point
from bot.rules.map.movement import fly, move, straight_on, written_order, written_orders
from bot.rules.ordnance import flight, launches
from bot.rules.ordnance.defence import mounts
from bot.rules.ordnance.group import LAND, WAIT, Group, Mission
from bot.rules.ordnance.hangars import cannot_land, unfit
from bot.rules.ordnance.launches import NEAR
from bot.rules.ships.design import System
from bot.rules.ships.ship import Ship
from bot.rules.weapons.fighters import attack_run, has_torpedoes, speed

TARGETS_WEIGHED = 6  # the nearest
# A launch needs this share of its target's possible moves to end near the aim point.
GOOD_CHANCE = 0.45
# Fighters take off when an enemy is this near, so that they can attack in the next turn.
SCRAMBLE = 64
BLAST_MARGIN = 1.5
MISSILES = 3.5  # that lock on, on average
# More attackers spread point defence thin, so a ship that is already a target is a better one.
CROWDING = 1.4


def suggest(battle: Battle, seat: int) -> list[WriteOrder | SendFighters]:
    """Orders for the launchers and groups that the captain has given none. The engine takes them.

    A carrier whose groups are to take off is sent straight on.
    """
    battle = battle.seen_by(seat)
    aloft = {group.carrier for group in battle.groups if group.flying}  # a wreck's groups fight on
    own = (ship for ship in battle.ships if ship.seat == seat and (ship.live or ship.id in aloft))
    armed = [ship for ship in own if any(map(is_ordnance, ship.systems))]
    if not armed:
        return []
    planner = _Planner(battle)
    missions = {ship.id: list(planner.missions(ship)) for ship in armed}
    found: list[WriteOrder | SendFighters] = []
    for ship in armed:
        old = new = written_orders(battle, ship)
        if any(battle.group(action.groups[0]).aboard for action in missions[ship.id]):
            new = replace(new, order=Order())
        if ship.live and not (old.launches or old.shroud or old.jump or ship.will_jump):
            new = replace(new, launches=tuple(islice(planner.launches(ship), limits.LAUNCHES)))
        found += [*([new] if new != old else []), *missions[ship.id]]
    return found


@lru_cache(maxsize=256)
def _ends(ship: Ship) -> list[Point]:
    """Where each order that it could follow would take it. Going straight on counts most."""
    assert ship.position
    ends = [fly(ship.position, order)[0].point for order in orders(ship)]
    return ends[:: 1 + len(ends) // 40] + ends[:1] * (min(len(ends), 40) // 4)


@dataclass
class _Planner:
    battle: Battle
    coming: Counter[int] = field(default_factory=Counter)  # mean damage, by target
    blasts: list[Point] = field(default_factory=list)
    spared: list[Point] = field(default_factory=list)  # where its salvoes and fighters will be
    chances: dict[tuple[int, Point], float] = field(default_factory=dict)
    defences: dict[int, int] = field(default_factory=dict)

    def launches(self, ship: Ship) -> Iterator[Launch]:
        targets = enemies(self.battle, ship)[:TARGETS_WEIGHED]
        options: dict[object, list[tuple[float, Launch]]] = {}
        for system in launchers(ship):
            kind = LAUNCHERS[system.kind]
            if launches.hindrance(self.battle, ship, system):
                continue
            alike = kind.name, system.arcs, kind.reach(system, ship)
            if alike not in options:
                options[alike] = list(self._aims(ship, system, targets))
            threat, best, most = kind.threat(system), None, 0.0
            for chance, launch in options[alike]:
                target, keep_off = self.battle.ship(launch.target), self._keep_off(kind.bursts)
                mean = (
                    chance * (threat.strength or MISSILES) * threat.die(target.screens).estimate[0]
                )
                is_clear = all(dist(launch.point, point) > NEAR for point in keep_off)
                if is_clear and (worth := self._worth(target, mean)) > most:
                    best, most = (replace(launch, system=system.id), mean), worth
            if best:
                self.coming[best[0].target] += round(best[1] / 2)  # point defence stops some
                (self.blasts if kind.bursts else self.spared).append(best[0].point)
                ship = kind.spend(system, ship)
                yield best[0]

    def _keep_off(self, bursts: bool) -> set[Point]:
        return set(self.spared if bursts else self.blasts)

    def _aims(
        self, ship: Ship, system: System, targets: list[Ship]
    ) -> Iterator[tuple[float, Launch]]:
        for target in targets:
            for launch in launches.at_ship(self.battle, ship, [system], target):
                chance = self._chance(target, launch.point)
                is_unsafe = LAUNCHERS[system.kind].bursts and friends_in_blast(
                    self.battle, ship, launch.point, BLAST_MARGIN
                )
                if chance >= GOOD_CHANCE and not is_unsafe:
                    yield chance, launch

    def _chance(self, target: Ship, point: Point) -> float:
        if (target.id, point) not in self.chances:
            ends = _ends(target)
            near = sum(dist(end, point) <= NEAR for end in ends)
            self.chances[target.id, point] = near / len(ends)
        return self.chances[target.id, point]

    def _worth(self, target: Ship, damage: float) -> float:
        boxes, coming = target.boxes_left + target.armour_left, self.coming[target.id]
        if target.id not in self.defences:
            self.defences[target.id] = sum(1 for _ in mounts(self.battle, target))
        worth = min(damage, max(0, 1.3 * boxes - coming)) * max(1, target.points) / max(1, boxes)
        return worth * (CROWDING if coming else 1) / (4 + self.defences[target.id])

    def missions(self, ship: Ship) -> Iterator[SendFighters]:
        battle, ordered = self.battle, flight.ordered_missions(self.battle)
        for group in battle.groups_of(ship):
            mission = ordered.get(group.id, group.mission)
            is_idle = mission == WAIT or flight.fault(battle, group, mission) or _is_spent(group)
            stays = group.aboard and (ship.will_jump or written_orders(battle, ship).jump)
            if is_idle and not (stays or group.id in ordered or unfit(battle, group)):
                mission = self._mission(ship, group)
                if mission != group.mission:
                    yield SendFighters(ship.id, (group.id,), mission)
            if mission.task == "attack":
                target = battle.ship(mission.target)
                self.coming[target.id] += round(self._run(group, target) / 2)
                self.spared.append(straight_on(target))

    def _run(self, group: Group, target: Ship) -> float:
        die = attack_run(group, self.battle.rulings).die(target.screens)
        return group.fighters * die.estimate[0]

    def _mission(self, carrier: Ship, group: Group) -> Mission:
        battle, here = self.battle, group.point or carrier.point
        foes = sorted(enemies(battle, carrier), key=lambda foe: dist(here, foe.point))
        if not foes or (group.aboard and dist(here, foes[0].point) > SCRAMBLE):
            return group.mission
        if _is_spent(group) and not cannot_land(battle, group):
            return LAND
        if group.role == "interceptor":
            ids = {foe.id for foe in foes}
            if hostile := [g for g in battle.groups if g.flying and g.carrier in ids]:
                return Mission("intercept", min(hostile, key=lambda g: dist(here, g.at)).id)
            threats = (s for foe in foes for s in foe.systems if is_ordnance(s) and s.working)
            if carrier.live and any(threats):
                return Mission("escort", carrier.id)

        def worth(foe: Ship) -> float:
            turns = 1 + max(0, dist(here, straight_on(foe)) - NEAR) // speed(group)
            return (self._worth(foe, self._run(group, foe)) + 0.001) / turns

        return Mission("attack", max(foes[:TARGETS_WEIGHED], key=worth).id)


def _is_spent(group: Group) -> bool:
    """Torpedo fighters are of little use until they have rearmed."""
    return group.role == "torpedo" and not has_torpedoes(group) and group.mission.task == "attack"


def friends_in_blast(battle: Battle, ship: Ship, point: Point, margin: float = 0) -> list[Ship]:
    """The ships of its side that would end their move there, as far as its captain knows."""
    friends = (friend for friend in battle.live if side(friend) == side(ship))
    return [
        friend
        for friend in friends
        if dist(move(friend, written_order(battle, friend))[0].point, point) <= NEAR + margin
    ]
