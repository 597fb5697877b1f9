"""Looking back: undo, and the log."""

from dataclasses import dataclass, replace

from bot.referee.act import Act, Step
from bot.referee.campaigns import check_muster
from bot.referee.table import Table
from bot.referee.turns import phase_offers
from bot.rules.dice import Dice
from bot.rules.events import Report
from bot.rules.refusal import Offer, Refusal
from bot.store import journal

PAGE = 10


@dataclass(frozen=True, kw_only=True)
class Undo(Act):
    command = "undo"
    changes_terms = False  # it puts the done marks back as they were

    async def settled(self, table: Table) -> Act:
        if table.last and not table.record.id:
            raise Refusal("The battle here has ended, and that cannot be undone.")
        return await super().settled(table)

    def for_referee(self, table: Table) -> bool:
        return True

    async def play(self, table: Table, dice: Dice) -> Step:
        found = await journal.rewind(table.db, table.record.id, table.battle)
        if found is None:
            raise Refusal("There is nothing left to undo.", "/log")
        event, battle = found
        await check_muster(table, battle)
        return Step(battle, [event], "undo", phase_offers(battle), undoes=event.number)


@dataclass(frozen=True, slots=True)
class LogPage:
    entries: list[tuple[Report, bool]]  # oldest first, each with whether it was undone
    offers: list[Offer]


def logged_ship(table: Table, typed: str) -> int:
    battle = table.current_or_last().battle
    # Withdrawn ships are in the log too. Of two with one name, the later will do.
    ships = {ship.name: replace(ship, withdrawn=False) for ship in battle.ships}
    return replace(battle, ships=tuple(ships.values())).find(typed).number


async def log_page(table: Table, ship: int | None, turn: int | None, page: int = 0) -> LogPage:
    """Page 0 is the newest."""
    record = table.current_or_last()
    name = next((s.name for s in record.battle.ships if s.number == ship), None)
    found = await journal.page(table.db, record.id, name, turn, page * PAGE, PAGE + 1)
    ways = [("◀ Earlier", page + 1)] * (len(found) > PAGE) + [("Later ▶", page - 1)] * (page > 0)
    return LogPage(
        list(reversed(found[:PAGE])),
        [table.offer(label, "log", record.actions, ship, turn, to) for label, to in ways],
    )
