"""The captain's plot for one turn: what it makes of each ship, and where its own are bound."""

from dataclasses import dataclass, field
from functools import cached_property

from bot.captain import firepower, goals, prediction
from bot.captain.firepower import Table
from bot.captain.moves import HEADINGS, Motion, flown, motion
from bot.rules.battle import Battle, side
from bot.rules.catalogue import armament
from bot.rules.map.movement import fault, thrust_limits, written_order
from bot.rules.ships.ship import Ship

TURNS_AHEAD = 4
HULK_WORTH = 0.4  # the share of a ship's worth that is left when all its weapons are lost


class Contact:
    """One live ship, friend or foe."""

    def __init__(self, battle: Battle, ship: Ship) -> None:
        self.battle, self.ship, self.side = battle, ship, side(ship)
        self.motion, self.limits, self.screens = motion(ship), thrust_limits(ship), ship.screens
        self._tables: dict[tuple[int, bool, bool], Table] = {}
        mounts = armament(ship)
        armed = sum([system.working for system in mounts]) / len(mounts) if mounts else 1
        self.worth = goals.worth(battle, ship) * (HULK_WORTH + (1 - HULK_WORTH) * armed)
        self.boxes = max(1, ship.boxes_left + ship.armour_left)
        # A cripple's boxes are worth more than a fresh ship's, but much of a volley is overkill.
        self.box_worth = 2 * self.worth / (self.boxes + ship.frame.boxes + ship.frame.armour)

    @cached_property
    def arms(self) -> firepower.Arms:
        """What it can fire."""
        return firepower.arms(self.ship, self.battle.rulings)

    def table(self, screens: int, guns: bool = True, launches: bool = True) -> Table:
        """Its firepower against so many screens."""
        key = screens, guns, launches
        if key not in self._tables:
            self._tables[key] = firepower.table(self.arms, *key)
        return self._tables[key]


@dataclass
class Plot:
    """The battle as one seat sees it."""

    battle: Battle
    contacts: dict[int, Contact] = field(init=False)
    paths: dict[int, list[Motion]] = field(default_factory=dict)  # now, and after each move
    _habits: dict[int, prediction.Odds] = field(default_factory=dict)

    def __post_init__(self) -> None:
        ships = (ship for ship in self.battle.live if not ship.will_jump)
        self.contacts = {ship.id: Contact(self.battle, ship) for ship in ships}

    def habits(self, contact: Contact) -> prediction.Odds:
        """How its captain is likely to fly."""
        seat = contact.ship.seat
        if seat not in self._habits:
            self._habits[seat] = prediction.habits(self.battle, seat)
        return self._habits[seat]

    def path(self, friend: Contact) -> list[Motion]:
        """As it is planned, or else by the ship's written order and then straight on."""
        ship = friend.ship
        if ship.id not in self.paths:
            (at, course, speed), order = friend.motion, written_order(self.battle, ship)
            move = flown(course, speed)
            if order and not fault(ship, order):
                move = flown(course, speed, order.steer, order.thrust)
            self.plan(friend, [(at + move.end, move.course, move.speed)])
        return self.paths[ship.id]

    def plan(self, friend: Contact, moves: list[Motion]) -> None:
        """Note where a ship will be after its next moves. It is taken to go straight on then."""
        path = [friend.motion, *moves]
        while len(path) <= TURNS_AHEAD:
            at, course, speed = path[-1]
            path.append((at + HEADINGS[course] * speed, course, speed))
        self.paths[friend.ship.id] = path

    def near(self, contact: Contact, friendly: bool) -> list[Contact]:
        """Its friends or its enemies, nearest first."""
        at, own = contact.motion[0], contact.side
        found = [c for c in self.contacts.values() if (c.side == own) == friendly and c != contact]
        return sorted(found, key=lambda other: abs(other.motion[0] - at))
