"""What every command that changes a battle has in common."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, ClassVar

from bot.referee.consent import is_referee
from bot.referee.table import Table
from bot.rules.battle import Battle, side
from bot.rules.dice import Dice
from bot.rules.events import Event, Report
from bot.rules.names import listing
from bot.rules.refusal import Refusal
from bot.rules.ship import Ship

ACTS: dict[str, type["Act"]] = {}


@dataclass(frozen=True, slots=True)
class Step:
    battle: Battle
    events: Sequence[Event]
    action: str | None  # its name in the log; None for what is not an action
    offers: Sequence[tuple[Any, ...]] = ()  # label, verb, arguments; stamped once it is stored
    undoes: int | None = None

    def tells(self, *kinds: type[Event]) -> bool:
        return any(isinstance(event, kinds) for event in self.events)


@dataclass(frozen=True, kw_only=True)
class Act:
    """A command as data, so that it can wait for approval. An act reads, and never writes."""

    command: ClassVar[str]
    opens: ClassVar[bool] = False  # whether it can open a battle
    changes_terms: ClassVar[bool] = True  # in set-up, whether the others must be done again

    dice: str | None = None

    def __init_subclass__(cls) -> None:
        if "command" in vars(cls):
            ACTS[cls.command] = cls

    async def settled(self, table: Table) -> "Act":
        """The act to carry out, with anything that it refers to looked up."""
        if not self.opens:
            table.require_battle()
        return self

    def aside(self, table: Table) -> Report | None:
        """A result that has nothing to do with the battle, and is not stored."""
        return None

    def for_referee(self, table: Table) -> bool:
        return False

    def touches(self, table: Table, step: Step) -> set[int]:
        """The captains of the ships that the act changes, as they were and as they will be."""
        after = {ship.number: ship for ship in step.battle.ships}
        changed = [ship for ship in table.battle.ships if after.get(ship.number) != ship]
        return {ship.seat for ship in changed} | ({self.new_captain(table) or 0} - {0})

    def unready(self, table: Table) -> set[int]:
        """Captains who must agree even if it is no referee's act."""
        return set()

    def excused(self, table: Table) -> set[int]:
        """Captains whose consent it can do without."""
        return set()

    def new_captain(self, table: Table) -> int | None:
        """The seat to which it gives a ship."""
        return None

    def effect(self, table: Table, rehearsal: Step) -> list[str]:
        """For a request, where the rehearsal's events would give away dice or secrets."""
        return []

    async def play(self, table: Table, dice: Dice) -> Step:
        raise NotImplementedError

    def options(self) -> dict[str, object]:
        return asdict(self)

    def as_typed(self, table: Table) -> str:
        """The command, with each ship under its own name."""
        names = {ship.number: ship.name for ship in table.battle.ships}
        given = (
            f"{name}:{names.get(v, v) if isinstance(v, int) and name in ('ship', 'target') else v}"
            for name, v in sorted(self.options().items(), key=lambda pair: pair[0] == "dice")
            if v is not None
        )
        return " ".join((f"/{self.command}", *given))


@dataclass(frozen=True, kw_only=True)
class ShipOrder(Act):
    """A captain's order to one ship, which need not be named if only one fits."""

    ship: str | int | None = None  # as typed, and once settled its number

    def fits(self, ship: Ship) -> bool:
        return True

    async def settled(self, table: Table) -> Act:
        table.require_battle()
        ship = table.ship(self.ship, self.fits)
        # A captain may ask to cover for an ally, never an enemy.
        ally = ship.seat == table.seat or side(ship) == table.battle.side_of(table.seat)
        if not (ally or is_referee(table)):
            yours = f" Yours: {listing(own.name for own in table.fleet)}." if table.fleet else ""
            raise Refusal(
                f"{ship.name} is not your ship: only its captain or a referee commands it.{yours}"
            )
        return replace(self, ship=ship.number)

    def commanded(self, table: Table) -> Ship:
        return table.ship(self.ship, self.fits)

    def touches(self, table: Table, step: Step) -> set[int]:
        return super().touches(table, step) | {self.commanded(table).seat}

    def for_referee(self, table: Table) -> bool:
        return self.commanded(table).seat != table.seat
