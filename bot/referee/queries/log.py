"""`/log`."""

from dataclasses import dataclass, replace

from bot.records import Button
from bot.referee.context import Context
from bot.rules.events import Report
from bot.store import journal

PAGE = 10


@dataclass(frozen=True, slots=True)
class LogPage:
    entries: list[tuple[Report, bool]]  # oldest first, each with whether it was undone
    buttons: list[Button]


def logged_ship(context: Context, typed: str) -> int:
    """Withdrawn ships are in the log too. Of two with one name, this is the later."""
    battle = context.current_or_last().battle
    ships = {ship.name: replace(ship, withdrawn=False) for ship in battle.ships}
    return replace(battle, pieces=tuple(ships.values())).find(typed).id


async def log_page(context: Context, ship: int | None, turn: int | None, page: int = 0) -> LogPage:
    """Page 0 is the newest."""
    record = context.current_or_last()
    found = await journal.page(context.db, record.id, ship, turn, page * PAGE, PAGE + 1)
    ways = [("◀ Earlier", page + 1)] if len(found) > PAGE else []
    ways += [("Later ▶", page - 1)] if page else []
    return LogPage(
        list(reversed(found[:PAGE])),
        [context.button(label, "log", record.actions, ship, turn, to) for label, to in ways],
    )
