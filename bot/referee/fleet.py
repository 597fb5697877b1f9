"""The acts that add, remove and mark ships."""

from dataclasses import asdict, dataclass, replace
from typing import Literal

from bot.referee import campaigns, library
from bot.referee.act import Act, Step
from bot.referee.table import Table
from bot.rules.adjust import Correction, adjust
from bot.rules.campaign import Berth
from bot.rules.damage import take_damage
from bot.rules.deployment import place
from bot.rules.dice import Dice
from bot.rules.events import Event
from bot.rules.geometry import Position
from bot.rules.muster import Recruit, join, withdraw
from bot.rules.names import clean_name, fold
from bot.rules.post import Person
from bot.rules.refusal import Refusal


def _takes_part(table: Table, captain: Person) -> bool:
    """A referee who takes a ship against others has an opponent from then on."""
    return captain.id == table.caller.user.id and bool(table.opponents(table.seat))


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
        berths = await campaigns.roster(table, table.battle.campaign)
        designs = await library.available(table.db, table.caller.user.id)
        # The roster's ship, unless this is to be a new one under another name.
        by_name = {key: berth.ship.design for key, berth in berths.items()}
        design = library.find(
            self.design, list((by_name | {fold(d.name): d for d in designs}).values())
        )
        key = fold(design.name)
        is_veteran = key in berths and (self.name is None or fold(self.name) == key)
        recruit = await self._veteran(table, berths[key]) if is_veteran else Recruit(design)
        return replace(
            self, design=None, name=None if is_veteran else self.name, recruits=(recruit,)
        )

    async def _veteran(self, table: Table, berth: Berth) -> Recruit:
        ship, owner = berth.ship, berth.captain
        another = f"/ship add design:{ship.name} name:A new name"
        if ship.destroyed:
            raise Refusal(
                f"{ship.name} was destroyed. A new ship needs a name of its own.", another
            )
        if (
            owner
            and owner.id != table.caller.user.id
            and not (self.captain and await campaigns.is_keeper(table))
        ):
            raise Refusal(f"{ship.name} is {owner.name}'s ship in this campaign.", another)
        return Recruit(ship.design, named=True, veteran=ship)

    def _seat(self, table: Table) -> int:
        return table.seat_of(self.captain) if self.captain else table.seat

    def for_referee(self, table: Table) -> bool:
        late = table.battle.phase != "setup" and len(table.captains) > 1
        return late or self._seat(table) != table.seat or self.charge is not None

    def allowed(self, table: Table) -> bool:
        return table.is_referee and not _takes_part(table, self.captain or table.caller.user)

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
        reserved = await campaigns.names_in_use(table)
        for recruit in recruits:
            battle, joined = join(
                battle, recruit, self._seat(table), self.side, self.charge, reserved
            )
            events += joined
        await campaigns.check_muster(table, battle)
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

    def for_referee(self, table: Table) -> bool:
        # Or the first captain online could shoot, and be gone before the answer.
        fired = any(system.fired for system in table.battle.find(self.ship).systems)
        escapes = table.battle.simultaneous and fired and bool(table.others_awaited)
        return escapes or super().for_referee(table)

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
class Place(OnShip):
    command = "ship place"
    previewed = True
    position: Position

    def for_referee(self, table: Table) -> bool:
        return table.battle.phase != "setup" or super().for_referee(table)

    def options(self) -> dict[str, object]:
        return {"ship": self.ship} | asdict(self.position)

    async def play(self, table: Table, dice: Dice) -> Step:
        return Step(*place(table.battle, table.battle.find(self.ship), self.position), "place")


@dataclass(frozen=True, kw_only=True)
class Adjust(Act):
    command = "ship adjust"
    previewed = True
    ship: str
    correction: Correction
    captain: Person | None = None

    def for_referee(self, table: Table) -> bool:
        return True

    def allowed(self, table: Table) -> bool:
        return table.is_referee and not (self.captain and _takes_part(table, self.captain))

    def may_ask(self, table: Table) -> bool:
        return table.is_referee or super().may_ask(table)

    def options(self) -> dict[str, object]:
        return {"ship": self.ship} | asdict(self.correction)

    async def play(self, table: Table, dice: Dice) -> Step:
        ship = table.battle.find(self.ship)
        seat = table.seat_of(self.captain) if self.captain else None
        battle, events = adjust(table.battle, ship, self.correction, seat)
        await campaigns.check_correction(table, battle.ship(ship.number))
        return Step(battle, events, "adjust", [("Show the sheet", "sheet", ship.number)])
