"""The acts that end a phase or the battle."""

from dataclasses import dataclass, replace

from bot.referee.act import Act, Step
from bot.referee.consent import absent, is_referee
from bot.referee.table import ADD_EXAMPLE, Table
from bot.rules import events
from bot.rules.battle import Battle
from bot.rules.dice import Dice, read_dice
from bot.rules.names import listing
from bot.rules.refusal import Refusal
from bot.rules.turn import end_battle, end_phase
from bot.store import orders

# A confirmation button carries the entered dice, and has only so much room.
BUTTON_DICE = 60
TAKE_BACK = ("Take it back", "resume")


def phase_offers(battle: Battle) -> list[tuple[str, str]]:
    if not battle.live or battle.phase == "ended":
        return []
    return [*[("Write orders", "orders")] * (battle.phase == "orders"), ("Done", "done")]


async def close_phase(table: Table, dice: Dice) -> Step:
    if not table.battle.live:
        raise Refusal("There is no live ship here. Add one, or end the battle.")
    moving = table.battle.phase == "orders"
    written = await orders.written(table.db, table.record.id, table.battle.turn) if moving else None
    battle, told = end_phase(table.battle, dice, written)
    return Step(battle, told, "move" if moving else "energy", phase_offers(battle))


def _ships_of(table: Table, seats: list[int]) -> str:
    return listing((ship.name for ship in table.battle.live if ship.seat in seats), most=6)


@dataclass(frozen=True, kw_only=True)
class EndsPhase(Act):
    """The game going on. It is done to the battle, and not to any one ship."""

    def touches(self, table: Table, step: Step) -> set[int]:
        return set()

    def effect(self, table: Table, rehearsal: Step) -> list[str]:
        skipped = _ships_of(table, table.others_awaited)
        phase = "Set-up" if table.battle.phase == "setup" else f"The {table.battle.phase} phase"
        return [f"{phase} ends now" + (f", without waiting for {skipped}." if skipped else ".")]


@dataclass(frozen=True, kw_only=True)
class Done(EndsPhase):
    command = "turn done"

    async def settled(self, table: Table) -> Act:
        table.require_battle()
        if table.fleet:
            return self
        if not is_referee(table):
            raise Refusal("You have no live ship here, so nobody is waiting for you.", "/status")
        if not table.awaited:
            return Next(dice=self.dice)
        faces = "".join(map(str, read_dice(self.dice or "")))
        confirm = table.offer("Confirm: end the turn now", "next", faces)
        raise Refusal(
            f"Still waiting for {_ships_of(table, table.awaited)}. End the turn all the same?",
            "/turn next",
            (confirm,) if len(faces) <= BUTTON_DICE else (),
        )

    async def play(self, table: Table, dice: Dice) -> Step:
        battle, alone = table.battle, not table.others_awaited
        if alone and not battle.lacks_opponent:
            return await close_phase(table, dice)
        others = "an opponent" if alone else _ships_of(table, table.others_awaited)
        if dice.entered:
            raise Refusal(
                f"Only the captain who ends the turn enters dice, and {others} must finish too.",
                "/energy",
            )
        offers = [("Start alone", "next", "")] if alone else phase_offers(battle)
        if table.seat in battle.done:
            raise Refusal(
                f"You are already done with this phase. Still waiting for {others}.",
                offers=tuple(table.offer(*o) for o in (*(offers if alone else ()), TAKE_BACK)),
            )
        told = [events.Done(table.seat), *([events.OpponentAwaited()] if alone else [])]
        return Step(
            replace(battle, done=(*battle.done, table.seat)), told, None, [*offers, TAKE_BACK]
        )


@dataclass(frozen=True, kw_only=True)
class TakeBackDone(Act):
    command = "turn resume"

    async def play(self, table: Table, dice: Dice) -> Step:
        battle = table.battle
        if table.seat not in battle.done:
            raise Refusal("You have not said that you are done with this phase.", "/status")
        battle = replace(battle, done=tuple(seat for seat in battle.done if seat != table.seat))
        return Step(battle, [events.DoneTakenBack(table.seat)], None, phase_offers(battle))


@dataclass(frozen=True, kw_only=True)
class Energy(Done):
    command = "energy"

    async def settled(self, table: Table) -> Act:
        if table.last and table.last.campaign_name:
            table.require_battle()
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
                "/orders",
            )
        return await super().settled(table)


@dataclass(frozen=True, kw_only=True)
class Next(EndsPhase):
    command = "turn next"

    def for_referee(self, table: Table) -> bool:
        return True

    def excused(self, table: Table) -> set[int]:
        """The absent. A captain who is done is waiting, and not absent, while the caller is not."""
        if self.dice:
            return set()
        waiting = table.battle.done if table.seat in table.awaited else ()
        unaware = {number for number, seat in table.record.seats.items() if seat.unaware}
        return absent(table) - set(waiting) - (unaware if table.battle.phase == "setup" else set())

    async def play(self, table: Table, dice: Dice) -> Step:
        return await close_phase(table, dice)


@dataclass(frozen=True, kw_only=True)
class End(EndsPhase):
    command = "battle end"
    confirmed_after: int | None = None  # the last action when the caller confirmed

    async def settled(self, table: Table) -> Act:
        table.require_battle()
        actions = table.record.actions
        if self.confirmed_after == actions or not (
            is_referee(table) or table.seat in table.captains
        ):
            return self
        moved = "" if self.confirmed_after is None else "The battle has moved on since you asked. "
        raise Refusal(
            f"{moved}End this battle? Its record is kept, but ending cannot be undone.",
            offers=(table.offer("Confirm: end the battle", "end", actions),),
        )

    def for_referee(self, table: Table) -> bool:
        return True

    def excused(self, table: Table) -> set[int]:
        return absent(table) - set(table.battle.done)

    def effect(self, table: Table, rehearsal: Step) -> list[str]:
        return ["The battle ends as it stands. That cannot be undone."]

    def options(self) -> dict[str, object]:
        return {}

    async def play(self, table: Table, dice: Dice) -> Step:
        campaign = table.record.campaign_name
        battle, told = end_battle(table.battle, dice, campaign)
        return Step(battle, told, "end", [("Start the next battle", "again")] if campaign else [])
