"""Every action of a battle: its dice, its report and what it replaced."""

from dataclasses import dataclass, replace

from bot.rules.battle import Battle
from bot.rules.events import Report
from bot.rules.ship import Ship
from bot.store.battles import changed_ships
from bot.store.connection import Db
from bot.store.format import dump_header, dump_ship, load, load_report


@dataclass(frozen=True, slots=True)
class Entry:
    key: str
    seed: int
    report: Report
    undone: bool = False


def append(db: Db, battle: int, entry: Entry, stored: str, before: Battle, after: Battle) -> None:
    """`stored` is the entry's report in the stored format."""
    changed = changed_ships(before, after)
    ships = ",".join(dump_ship(ship) for ship in before.ships if ship.number in changed)
    replaced = f'{{"header":{dump_header(before)},"changed":{changed},"ships":[{ships}]}}'
    report = entry.report
    db.queue(
        "INSERT INTO journal (battle, number, key, seed, action, turn, report, replaced) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            battle,
            report.number,
            entry.key,
            entry.seed,
            report.action,
            report.turn,
            stored,
            replaced,
        ),
    )


Row = tuple[str, int, str, int]


async def rows(db: Db, battle: int) -> list[Row]:
    """The whole journal, still to be read with `entry`, which for a long one is heavy work."""
    return await _select(db, "battle = ? ORDER BY number", battle)


def entry(row: Row) -> Entry:
    key, seed, report, undone = row
    return Entry(key, seed, load_report(report), bool(undone))


async def _select(db: Db, where: str, *values: object) -> list[Row]:
    query = f"SELECT key, seed, report, undone FROM journal WHERE {where}"
    return [(*row,) for row in await db.execute_fetchall(query, values)]


async def page(
    db: Db, battle: int, ship: str | None, turn: int | None, skip: int, most: int
) -> list[Entry]:
    """The newest entries, after `skip`, that name this ship and belong to this turn."""
    where = """battle = ?1 AND (?2 IS NULL OR turn = ?2) AND (?3 IS NULL OR EXISTS (
        SELECT 1 FROM json_each(report, '$.events')
        WHERE ?3 IN (json_extract(value, '$.ship'), json_extract(value, '$.target'))
    )) ORDER BY number DESC LIMIT ?4 OFFSET ?5"""
    return list(map(entry, await _select(db, where, battle, turn, ship, most, skip)))


@dataclass(frozen=True, slots=True)
class _Replaced:
    header: Battle
    changed: tuple[int, ...]
    ships: tuple[Ship, ...]


async def rewind(db: Db, battle_id: int, battle: Battle) -> tuple[Report, Battle] | None:
    """The last action that still stands, and the battle as it was before it."""
    rows = await db.execute_fetchall(
        "SELECT report, replaced FROM journal WHERE battle = ? AND NOT undone AND action != 'undo' "
        "ORDER BY number DESC LIMIT 1",
        (battle_id,),
    )
    for report, text in rows:
        replaced = load(_Replaced, text)
        ships = [*replaced.ships, *(s for s in battle.ships if s.number not in replaced.changed)]
        ships.sort(key=lambda ship: ship.number)
        return load_report(report), replace(replaced.header, ships=tuple(ships))
    return None


async def mark_undone(db: Db, battle: int, number: int) -> None:
    query = "UPDATE journal SET undone = 1 WHERE battle = ? AND number = ?"
    await db.execute(query, (battle, number))
