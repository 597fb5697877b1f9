"""Every action of a battle: its dice, its report and what it replaced."""

import json
from collections.abc import Collection
from dataclasses import dataclass, replace

from bot.rules.battle import Battle
from bot.rules.events import Report, Undone
from bot.rules.ship import Ship
from bot.store.battles import changed_ships
from bot.store.connection import Db
from bot.store.format import dump_header, dump_report, dump_ship, load, load_report


@dataclass(frozen=True, slots=True)
class Entry:
    key: str
    seed: int
    digest: str
    report: Report


def append(db: Db, battle: int, entry: Entry, stored: str, before: Battle, after: Battle) -> int:
    """`stored` is the entry's report in the stored format. Returns the size of what is written."""
    changed = changed_ships(before, after)
    ships = ",".join(dump_ship(ship) for ship in before.ships if ship.number in changed)
    replaced = f'{{"header":{dump_header(before)},"changed":{changed},"ships":[{ships}]}}'
    report = entry.report
    texts = json.dumps(report.ships), dump_report(report.brief), stored, replaced
    head = battle, report.number, entry.key, entry.seed, report.action, report.turn
    db.queue(
        "INSERT INTO journal (battle, number, key, seed, action, turn, damage, digest, "
        "ships, brief, report, replaced) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (*head, report.damage, entry.digest, *texts),
    )
    return sum(map(len, texts))


async def undone(db: Db, battle: int) -> list[int]:
    query = "SELECT number FROM journal WHERE battle = ? AND undone"
    return [number for (number,) in await db.execute_fetchall(query, (battle,))]


async def exported(
    db: Db, battle: int, numbers: range, undone: Collection[int], with_events: bool
) -> list[str]:
    """The export's entries, as JSON, from the first of `numbers` until they fill about 1 MB.

    SQLite puts them together, so a long report is never decoded, and is exported just as sealed.
    """
    events = ", 'events', json_extract(report, '$.events')" if with_events else ""
    query = f"""SELECT json_object('number', number, 'turn', turn, 'action', action,
            'seat', json_extract(brief, '$.seat'), 'dice', json_extract(brief, '$.dice'),
            'entered', json_extract(brief, '$.entered'), 'seed', seed, 'key', key,
            'damage', damage, 'digest', digest, 'undone',
            json(iif(number IN (SELECT value FROM json_each(?)), 'true', 'false')){events})
        FROM journal WHERE battle = ? AND number >= ? AND number < ? ORDER BY number"""
    entries, size = list[str](), 0
    values = json.dumps(list(undone)), battle, numbers.start, numbers.stop
    async with db.execute(query, values) as rows:
        while size < 1_000_000 and (row := await rows.fetchone()):
            entries.append(row[0])
            size += len(row[0])
    return entries


async def page(
    db: Db, battle: int, ship: str | None, turn: int | None, skip: int, most: int
) -> list[tuple[Report, bool]]:
    """The newest brief reports, after `skip`, of this ship and turn, and which were undone."""
    rows = await db.execute_fetchall(
        """SELECT brief, undone FROM journal WHERE battle = ?1 AND (?2 IS NULL OR turn = ?2)
            AND (?3 IS NULL OR ?3 IN (SELECT value FROM json_each(ships)))
        ORDER BY number DESC LIMIT ?4 OFFSET ?5""",
        (battle, turn, ship, most, skip),
    )
    return [(load_report(brief), bool(undone)) for brief, undone in rows]


@dataclass(frozen=True, slots=True)
class _Replaced:
    header: Battle
    changed: tuple[int, ...]
    ships: tuple[Ship, ...]


async def rewind(db: Db, battle_id: int, battle: Battle) -> tuple[Undone, Battle] | None:
    """The last action that still stands, and the battle as it was before it."""
    rows = await db.execute_fetchall(
        "SELECT brief, ships, damage, replaced FROM journal "
        "WHERE battle = ? AND NOT undone AND action != 'undo' ORDER BY number DESC LIMIT 1",
        (battle_id,),
    )
    for brief, names, damage, text in rows:
        report, replaced = load_report(brief), load(_Replaced, text)
        ships = [*replaced.ships, *(s for s in battle.ships if s.number not in replaced.changed)]
        ships.sort(key=lambda ship: ship.number)
        named = tuple(json.loads(names))
        event = Undone(report.number or 0, report.action, named, report.dice, damage)
        return event, replace(replaced.header, ships=tuple(ships))
    return None


async def mark_undone(db: Db, battle: int, number: int) -> None:
    query = "UPDATE journal SET undone = 1 WHERE battle = ? AND number = ?"
    await db.execute(query, (battle, number))
