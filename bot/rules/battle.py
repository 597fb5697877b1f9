"""A battle: its ships, its rulings and whose move it is."""

import re
from dataclasses import dataclass, field, replace
from typing import Literal

from bot.rules.names import fold, pick, quote
from bot.rules.refusal import Ambiguous, Unknown
from bot.rules.rulings import Rulings
from bot.rules.ship import Ship

Phase = Literal["setup", "orders", "fire", "ended"]
# A map with more ships than this marks each with its number, in place of its name.
NAMED_ON_MAP = 12


@dataclass(frozen=True, slots=True)
class Battle:
    """Players appear only as seat numbers."""

    name: str = ""
    map: bool = False
    campaign: int | None = None
    rulings: Rulings = field(default_factory=Rulings)
    turn: int = 0
    phase: Phase = "setup"
    opener: int = 1
    referees: tuple[int, ...] = ()
    captained: tuple[int, ...] = ()  # all who have ever had a ship here
    done: tuple[int, ...] = ()
    launched: int = 0
    ships: tuple[Ship, ...] = ()

    def ruled(self, ruling: str) -> str:
        """A ruling's setting as a player would type it."""
        by_default = "simultaneous" if self.map else "immediate"
        return str(getattr(self.rulings, ruling) or (by_default if ruling == "fire" else "off"))

    @property
    def simultaneous(self) -> bool:
        """Whether what follows from damage must now wait for the end of the phase."""
        return self.phase == "fire" and self.ruled("fire") == "simultaneous"

    @property
    def present(self) -> list[Ship]:
        """All ships on the table, wrecks too."""
        return [ship for ship in self.ships if not ship.withdrawn]

    @property
    def live(self) -> list[Ship]:
        return [ship for ship in self.ships if ship.live]

    @property
    def captains(self) -> list[int]:
        """Losing one's last ship does not stop one being an opponent, nor changing it in set-up."""
        if self.phase == "setup":
            return list(self.captained)
        return list(dict.fromkeys(ship.seat for ship in self.ships))

    @property
    def awaited(self) -> list[int]:
        return list(dict.fromkeys(s.seat for s in self.live if s.seat not in self.done))

    @property
    def lacks_opponent(self) -> bool:
        """Whether set-up should wait for someone to bring a ship, though all here are done."""
        if self.phase != "setup":
            return False
        is_changing_ships = len({ship.seat for ship in self.live}) < 2 <= len(self.captained)
        return is_changing_ships or (self.map and len(set(map(side, self.live))) < 2)

    def ship(self, number: int) -> Ship:
        return next(ship for ship in self.ships if ship.number == number)

    @property
    def numbered(self) -> bool:
        """Whether the map shows numbers. A ship keeps its number when another leaves."""
        return self.map and len(self.ships) > NAMED_ON_MAP

    def find(self, typed: str | int) -> Ship:
        """The ship on the table that has this name, part of a name, or number."""
        if isinstance(typed, int):
            return self._marked(typed)
        if self.numbered and (mark := re.fullmatch("#?([0-9]{1,9})", fold(typed))):
            return self._marked(int(mark[1]), fold(typed))
        for ship in self.ships:  # autocomplete gives the very name
            if ship.name == typed and not ship.withdrawn:
                return ship
        return pick(typed, self.present, lambda ship: [ship.name], "ship")

    def _marked(self, number: int, name: str = "") -> Ship:
        found = [s for s in self.present if s.number == number or (name and fold(s.name) == name)]
        if not found:
            raise Unknown(f"No ship here has the number {number}.", "/status")
        if len(found) > 1:
            other = "" if name.startswith("#") else "#"
            options = " or ".join(f"{other}{ship.number} for {ship.name}" for ship in found)
            raise Ambiguous(f"{quote(name)} is both a name and a number. Type {options}.")
        return found[0]

    def with_ships(self, *changed: Ship) -> "Battle":
        by_number = {ship.number: ship for ship in changed}
        return replace(self, ships=tuple([by_number.get(s.number, s) for s in self.ships]))

    def side_to_join(self, seat: int) -> str:
        """The named side, if any, that a captain's next ship takes."""
        return next((ship.side for ship in self.ships if ship.seat == seat), "")

    def side_of(self, seat: int) -> str | int:
        """A captain fights for the side of their first ship that is still in the fight."""
        return next((side(ship) for ship in (*self.live, *self.ships) if ship.seat == seat), seat)


def side(ship: Ship) -> str | int:
    """A named side, or the seat of a captain who fights alone."""
    return ship.side or ship.seat


def side_title(side: str, first_ship: str) -> str:
    return side or f"{first_ship}'s side"
