"""What every command that changes a battle has in common."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, ClassVar

from bot.referee.table import Table
from bot.rules.battle import Battle
from bot.rules.dice import Dice
from bot.rules.events import Event, Report
from bot.rules.names import without_detail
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
    previewed: ClassVar[bool] = False  # whether a request for it may show its outcome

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

    def allowed(self, table: Table) -> bool:
        """Whether the caller may do a referee's act unaided."""
        return table.is_referee

    def may_ask(self, table: Table) -> bool:
        return table.seat in table.captains

    async def play(self, table: Table, dice: Dice) -> Step:
        raise NotImplementedError

    def options(self) -> dict[str, object]:
        return asdict(self)

    def as_typed(self) -> str:
        given = (
            f"{name}:{without_detail(str(value))}"
            for name, value in sorted(self.options().items(), key=lambda pair: pair[0] == "dice")
            if value is not None
        )
        return " ".join((f"/{self.command}", *given))


@dataclass(frozen=True, kw_only=True)
class ShipOrder(Act):
    """A captain's order to one ship, which need not be named if only one fits."""

    ship: str | None = None

    def fits(self, ship: Ship) -> bool:
        return True

    def commanded(self, table: Table) -> Ship:
        return table.commanded(self.ship, self.fits)

    def for_referee(self, table: Table) -> bool:
        return self.commanded(table).seat != table.seat
