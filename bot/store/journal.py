"""Every action of a battle: its dice, its report and what it replaced."""

from dataclasses import dataclass

from bot.rules.battle import Battle
from bot.rules.events import Report
from bot.store.battles import changed_ships
from bot.store.database import Db
from bot.store.format import dump_header, dump_report, dump_ship, load_report


@dataclass(frozen=True, slots=True)
class Entry:
    key: str
    seed: int
    report: Report
    undone: bool = False


async def has(db: Db, battle: int, key: str) -> bool:
    query = "SELECT 1 FROM journal WHERE battle = ? AND key = ?"
    return bool(await db.execute_fetchall(query, (battle, key)))


async def append(db: Db, battle: int, entry: Entry, before: Battle, after: Battle) -> None:
    changed = changed_ships(before, after)
    ships = ",".join(dump_ship(ship) for ship in before.ships if ship.number in changed)
    replaced = f'{{"header":{dump_header(before)},"changed":{changed},"ships":[{ships}]}}'
    report = entry.report
    await db.execute(
        "INSERT INTO journal (battle, number, key, seed, action, turn, report, replaced) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            battle,
            report.number,
            entry.key,
            entry.seed,
            report.action,
            report.turn,
            dump_report(report),
            replaced,
        ),
    )


async def entries(db: Db, battle: int) -> list[Entry]:
    rows = await db.execute_fetchall(
        "SELECT key, seed, report, undone FROM journal WHERE battle = ? ORDER BY number", (battle,)
    )
    return [Entry(key, seed, load_report(text), bool(undone)) for key, seed, text, undone in rows]
