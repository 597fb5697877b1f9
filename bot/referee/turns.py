"""The acts that end a phase or the battle."""

from dataclasses import dataclass, replace

from bot.referee.act import Act, Step
from bot.referee.table import ADD_EXAMPLE, Table
from bot.rules import events
from bot.rules.battle import Battle
from bot.rules.dice import Dice, read_dice
from bot.rules.names import listing
from bot.rules.refusal import Refusal
from bot.rules.turn import end_battle, end_phase
from bot.store import orders

ABSENCE = 48 * 3600
# A confirmation button carries the entered dice, and has only so much room.
BUTTON_DICE = 60


def phase_offers(battle: Battle) -> list[tuple[str, str]]:
    if not battle.live or battle.phase == "ended":
        return []
    return [*[("Write orders", "orders")] * (battle.phase == "orders"), ("Done", "done")]


async def close_phase(table: Table, dice: Dice) -> Step:
    if not table.battle.live:
        raise Refusal("There is no live ship here. Add one, or end the battle.", ADD_EXAMPLE)
    moving = table.battle.phase == "orders"
    written = await orders.written(table.db, table.record.id, table.battle.turn) if moving else None
    battle, told = end_phase(table.battle, dice, written)
    return Step(battle, told, "move" if moving else "energy", phase_offers(battle))


def opponents_absent(table: Table) -> bool:
    seats = table.record.seats
    if table.awaited == [table.seat] and table.opponents(table.seat) and table.battle.done:
        return False  # they are done and waiting, and it is the caller who has been away
    return table.seat in table.captains and all(
        table.now - seats[seat].acted_at >= ABSENCE for seat in table.opponents(table.seat)
    )


def _ships_of(table: Table, seats: list[int]) -> str:
    return listing((ship.name for ship in table.battle.live if ship.seat in seats), most=6)


@dataclass(frozen=True, kw_only=True)
class Done(Act):
    command = "turn done"

    async def play(self, table: Table, dice: Dice) -> Step:
        battle = table.battle
        if not table.fleet:
            instead = "/turn next" if table.is_referee else ADD_EXAMPLE
            raise Refusal("You have no live ship here, so nobody is waiting for you.", instead)
        if not table.others_awaited:
            return await close_phase(table, dice)
        others = _ships_of(table, table.others_awaited)
        if dice.entered:
            raise Refusal(
                f"Only the captain who ends the turn enters dice, and {others} must finish too.",
                "/energy",
            )
        if table.seat in battle.done:
            raise Refusal(f"You are already done with this phase. Still waiting for {others}.")
        done = replace(battle, done=(*battle.done, table.seat))
        return Step(done, [events.Done(table.seat)], None, phase_offers(battle))


@dataclass(frozen=True, kw_only=True)
class Energy(Done):
    command = "energy"

    async def settled(self, table: Table) -> Act:
        if not table.battle.present:
            raise Refusal(
                "There is no ship here to charge. Try the Galahad, the cruiser of the beam rules.",
                ADD_EXAMPLE,
                (table.offer("Add the Galahad", "galahad"),),
            )
        if table.battle.phase == "orders":
            raise Refusal(
                "Orders are being written, and this turn's energy is already in. "
                "Write yours with /orders, and then say that you are done.",
                "/turn done",
            )
        if table.fleet or not table.is_referee:
            return self
        if not table.awaited:
            return Next(dice=self.dice)
        faces = "".join(map(str, read_dice(self.dice or "")))
        confirm = table.offer("Confirm: end the turn now", "next", faces)
        raise Refusal(
            f"Still waiting for {_ships_of(table, table.awaited)}. End the turn all the same?",
            "/turn next",
            (confirm,) if len(faces) <= BUTTON_DICE else (),
        )


@dataclass(frozen=True, kw_only=True)
class Forced(Act):
    """A referee's act that an absent opponent cannot hold up."""

    def for_referee(self, table: Table) -> bool:
        return True

    def allowed(self, table: Table) -> bool:
        return table.is_referee or (not self.dice and opponents_absent(table))


@dataclass(frozen=True, kw_only=True)
class Next(Forced):
    command = "turn next"

    async def play(self, table: Table, dice: Dice) -> Step:
        return await close_phase(table, dice)


@dataclass(frozen=True, kw_only=True)
class End(Forced):
    command = "battle end"
    confirmed_after: int | None = None  # the last action when the caller confirmed

    async def settled(self, table: Table) -> Act:
        table.require_battle()
        actions = table.record.actions
        if self.confirmed_after == actions or not (self.allowed(table) or self.may_ask(table)):
            return self
        moved = "" if self.confirmed_after is None else "The battle has moved on since you asked. "
        raise Refusal(
            f"{moved}End this battle? Its record is kept, but ending cannot be undone.",
            offers=(table.offer("Confirm: end the battle", "end", actions),),
        )

    def options(self) -> dict[str, object]:
        return {}

    async def play(self, table: Table, dice: Dice) -> Step:
        return Step(*end_battle(table.battle, dice), "end")
