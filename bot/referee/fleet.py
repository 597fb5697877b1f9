"""The acts that add, remove and mark ships."""

from dataclasses import asdict, dataclass, replace
from typing import Literal

from bot.referee import library
from bot.referee.act import Act, Step
from bot.referee.table import Table
from bot.rules.adjust import Correction, adjust
from bot.rules.damage import take_damage
from bot.rules.dice import Dice
from bot.rules.events import Event
from bot.rules.muster import Recruit, join, withdraw
from bot.rules.names import clean_name
from bot.rules.post import Person
from bot.rules.refusal import Refusal


@dataclass(frozen=True, kw_only=True)
class Add(Act):
    command = "ship add"
    opens = True
    previewed = True
    name: str | None = None
    design: str | None = None
    recruits: tuple[Recruit, ...] = ()
    side: str | None = None
    captain: Person | None = None
    charge: Literal["full", "empty"] | None = None

    async def settled(self, table: Table) -> Act:
        if self.design is None:
            return self
        design = library.find(self.design, await library.available(table.db, table.caller.user.id))
        return replace(self, design=None, recruits=(Recruit(design),))

    def _seat(self, table: Table) -> int:
        return table.seat_of(self.captain) if self.captain else table.seat

    def for_referee(self, table: Table) -> bool:
        late = table.battle.phase != "setup" and len(table.captains) > 1
        return late or self._seat(table) != table.seat or self.charge is not None

    def allowed(self, table: Table) -> bool:
        # A referee who takes a ship against others has an opponent from then on.
        takes_part = self._seat(table) == table.seat and table.opponents(table.seat)
        return table.is_referee and not takes_part

    def may_ask(self, table: Table) -> bool:
        return super().may_ask(table) or self._seat(table) == table.seat

    def options(self) -> dict[str, object]:
        return {"charge": self.charge}

    async def play(self, table: Table, dice: Dice) -> Step:
        recruits = self.recruits
        if self.name is not None:
            if len(recruits) > 1:
                raise Refusal(
                    "That file holds a fleet, whose ships have their own names. Leave name out."
                )
            design = replace(recruits[0].design, name=clean_name(self.name))
            recruits = (replace(recruits[0], design=design, named=True),)
        battle, events = table.battle, list[Event]()
        for recruit in recruits:
            battle, joined = join(battle, recruit, self._seat(table), self.side, self.charge)
            events += joined
        offers = [("Show the sheet", "sheet", battle.launched)] if len(recruits) == 1 else []
        return Step(battle, events, "add", offers)


def pressed_galahad(table: Table) -> Add:
    if table.battle.present:
        raise Refusal("There is a ship here now, so that button did nothing.", "/ship list")
    return Add(design="Galahad")


@dataclass(frozen=True, kw_only=True)
class OnShip(Act):
    """An act on a named ship, which is a referee's if the ship is another's."""

    ship: str

    def for_referee(self, table: Table) -> bool:
        return table.battle.find(self.ship).seat != table.seat


@dataclass(frozen=True, kw_only=True)
class Remove(OnShip):
    command = "ship remove"
    previewed = True

    async def play(self, table: Table, dice: Dice) -> Step:
        return Step(*withdraw(table.battle, table.battle.find(self.ship)), "remove")


@dataclass(frozen=True, kw_only=True)
class Damage(OnShip):
    command = "ship damage"
    amount: int

    async def play(self, table: Table, dice: Dice) -> Step:
        ship = table.live_ship(self.ship)
        battle, events = take_damage(table.battle, ship, self.amount, dice)
        return Step(battle, events, "damage", [("Show the sheet", "sheet", ship.number)])


@dataclass(frozen=True, kw_only=True)
class Adjust(Act):
    command = "ship adjust"
    previewed = True
    ship: str
    correction: Correction
    captain: Person | None = None

    def for_referee(self, table: Table) -> bool:
        return True

    def options(self) -> dict[str, object]:
        return {"ship": self.ship} | asdict(self.correction)

    async def play(self, table: Table, dice: Dice) -> Step:
        ship = table.battle.find(self.ship)
        seat = table.seat_of(self.captain) if self.captain else None
        battle, events = adjust(table.battle, ship, self.correction, seat)
        return Step(battle, events, "adjust", [("Show the sheet", "sheet", ship.number)])
