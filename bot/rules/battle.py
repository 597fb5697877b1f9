"""A battle: its ships, its rulings and whose move it is."""

from dataclasses import dataclass, field, replace
from typing import Literal

from bot.rules.names import pick
from bot.rules.rulings import Rulings
from bot.rules.ship import Ship

Phase = Literal["setup", "orders", "fire", "ended"]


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
        """Losing one's last ship does not stop one being an opponent."""
        return list(dict.fromkeys(ship.seat for ship in self.ships))

    @property
    def awaited(self) -> list[int]:
        return list(dict.fromkeys(s.seat for s in self.live if s.seat not in self.done))

    def ship(self, number: int) -> Ship:
        return next(ship for ship in self.ships if ship.number == number)

    def find(self, typed: str) -> Ship:
        for ship in self.ships:  # autocomplete and buttons give the very name
            if ship.name == typed and not ship.withdrawn:
                return ship
        return pick(typed, self.present, lambda ship: [ship.name], "ship")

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
