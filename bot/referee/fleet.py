"""The acts that add, remove and mark ships."""

from dataclasses import asdict, dataclass, replace
from typing import Literal

from bot.referee import campaigns, library
from bot.referee.act import Act, Step
from bot.referee.consent import may_join_unasked
from bot.referee.table import Table
from bot.rules.adjust import Correction, adjust
from bot.rules.campaign import Berth
from bot.rules.damage import mark, take_damage
from bot.rules.deployment import place
from bot.rules.dice import Dice
from bot.rules.events import Event
from bot.rules.geometry import Position
from bot.rules.muster import Recruit, join, withdraw
from bot.rules.names import clean_name, fold, is_exactly, pick, quote
from bot.rules.post import Person
from bot.rules.refusal import Refusal
from bot.rules.ship import Ship


@dataclass(frozen=True, kw_only=True)
class Add(Act):
    command = "ship add"
    opens = True
    name: str | None = None
    design: str | None = None
    recruits: tuple[Recruit, ...] = ()
    side: str | None = None
    captain: Person | None = None
    charge: Literal["full", "empty"] | None = None

    async def settled(self, table: Table) -> Act:
        if self.design is None:
            return self
        designs = {fold(d.name): d for d in await library.available(table.db, table.caller.user.id)}
        names = await campaigns.names(table, table.battle.campaign)
        names |= {key: design.name for key, design in designs.items()}
        key = fold(pick(self.design, list(names.values()), lambda name: [name], "design"))
        berth = await campaigns.berth_of(table, table.battle.campaign, key)
        # The roster's ship, unless this is to be a new one under another name.
        if berth and (self.name is None or fold(self.name) == key):
            return replace(
                self, design=None, name=None, recruits=(await self._veteran(table, berth),)
            )
        design = berth.ship.design if berth and key not in designs else designs[key]
        notes = () if self.name else await self._namesake_note(table, design.name)
        return replace(self, design=None, recruits=(Recruit(design, notes=notes),))

    async def _namesake_note(self, table: Table, name: str) -> tuple[str, ...]:
        """Straight after a campaign's battle, the player may have meant the roster's ship."""
        last = None if table.record.id else table.last
        if last and await campaigns.berth_of(table, last.battle.campaign, name):
            return (
                f"This is a new ship, in a battle outside the campaign {last.campaign_name}. "
                "To bring the roster's, remove this one, and start the battle in the campaign.",
            )
        return ()

    async def _veteran(self, table: Table, berth: Berth) -> Recruit:
        ship, owner = berth.ship, berth.captain
        another = f"name:{ship.name} II"
        if ship.destroyed:
            raise Refusal(
                f"{ship.name} was destroyed. A new ship needs a name of its own.", another
            )
        if (
            owner
            and owner.id != table.caller.user.id
            and not (self.captain and await campaigns.is_keeper(table))
        ):
            raise Refusal(
                f"{ship.name} is {owner.name}'s ship in this campaign. "
                "A new ship of that design needs a name of its own.",
                another,
            )
        return Recruit(ship.design, named=True, veteran=ship)

    def new_captain(self, table: Table) -> int:
        return table.seat_of(self.captain) if self.captain else table.seat

    def for_referee(self, table: Table) -> bool:
        own = self.new_captain(table) == table.seat
        return not (own and self.charge is None and may_join_unasked(table))

    def touches(self, table: Table, step: Step) -> set[int]:
        return {self.new_captain(table)}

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
                battle, recruit, self.new_captain(table), self.side, self.charge, reserved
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

    ship: str | int  # as typed, and once settled its number

    async def settled(self, table: Table) -> Act:
        table.require_battle()
        return replace(self, ship=table.battle.find(self.ship).number)

    def touches(self, table: Table, step: Step) -> set[int]:
        return super().touches(table, step) | {table.battle.find(self.ship).seat}

    def for_referee(self, table: Table) -> bool:
        return table.battle.find(self.ship).seat != table.seat


@dataclass(frozen=True, kw_only=True)
class Remove(OnShip):
    command = "ship remove"

    async def settled(self, table: Table) -> Act:
        table.require_battle()
        ship = table.battle.find(self.ship)
        if isinstance(self.ship, str) and not is_exactly(self.ship, ship.name):
            raise Refusal(
                f"{quote(self.ship)} is not the whole name of a ship. Withdraw {ship.name}?",
                offers=(table.offer(f"Confirm: withdraw {ship.name}", "remove", ship.number),),
            )
        return replace(self, ship=ship.number)

    def for_referee(self, table: Table) -> bool:
        battle = table.battle
        # Or the first captain online could shoot, and be gone before the answer.
        fired = any(system.fired for system in battle.find(self.ship).systems)
        escapes = battle.simultaneous and fired and bool(table.others_awaited)
        at_stake = battle.phase != "setup" and bool(battle.map or battle.campaign)
        return escapes or at_stake or super().for_referee(table)

    async def play(self, table: Table, dice: Dice) -> Step:
        return Step(*withdraw(table.battle, table.battle.find(self.ship)), "remove")


@dataclass(frozen=True, kw_only=True)
class Damage(OnShip):
    command = "ship damage"
    amount: int

    def effect(self, table: Table, rehearsal: Step) -> list[str]:
        return _harm(table.live_ship(self.ship), self.amount)

    async def play(self, table: Table, dice: Dice) -> Step:
        ship = table.live_ship(self.ship)
        battle, events = take_damage(table.battle, ship, self.amount, dice)
        return Step(battle, events, "damage", [("Show the sheet", "sheet", ship.number)])


def _harm(ship: Ship, amount: int) -> list[str]:
    after, _ = mark(ship, amount)
    lines = [f"{ship.name} takes {amount} damage: hull {ship.boxes_left} → {after.boxes_left}."]
    if after.rows_done > ship.rows_done:
        lines.append("That forces a threshold check." if after.boxes_left else "That destroys it.")
    return lines


@dataclass(frozen=True, kw_only=True)
class Place(OnShip):
    command = "ship place"
    position: Position

    def for_referee(self, table: Table) -> bool:
        return table.battle.phase != "setup" or super().for_referee(table)

    def options(self) -> dict[str, object]:
        return {"ship": self.ship} | asdict(self.position)

    async def play(self, table: Table, dice: Dice) -> Step:
        return Step(*place(table.battle, table.battle.find(self.ship), self.position), "place")


@dataclass(frozen=True, kw_only=True)
class Adjust(OnShip):
    command = "ship adjust"
    correction: Correction
    captain: Person | None = None

    async def settled(self, table: Table) -> Act:
        table.require_battle()
        # Checked here, because it is the asker's standing that counts, and not an approver's.
        ship = table.battle.find(self.ship)
        battle, _ = adjust(table.battle, ship, self.correction, self.new_captain(table))
        await campaigns.check_correction(table, battle.ship(ship.number))
        return replace(self, ship=ship.number)

    def for_referee(self, table: Table) -> bool:
        return True

    def new_captain(self, table: Table) -> int | None:
        return table.seat_of(self.captain) if self.captain else None

    def options(self) -> dict[str, object]:
        return {"ship": self.ship} | asdict(self.correction)

    async def play(self, table: Table, dice: Dice) -> Step:
        ship = table.battle.find(self.ship)
        battle, events = adjust(table.battle, ship, self.correction, self.new_captain(table))
        return Step(battle, events, "adjust", [("Show the sheet", "sheet", ship.number)])
