"""Campaigns: their rosters and their history."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.rules.campaign import Berth, Chapter
from bot.rules.events import Report
from bot.rules.names import fold
from bot.rules.post import Person
from bot.rules.ship import Ship
from bot.store.connection import Db
from bot.store.format import dump_report, dump_ship, load, load_report


@dataclass(frozen=True, slots=True)
class Campaign:
    id: int
    name: str
    creator: int | None


def _columns(person: Person | None) -> tuple[int | None, str | None]:
    return (person.id, person.name) if person else (None, None)


async def in_guild(db: Db, guild: int) -> list[Campaign]:
    query = "SELECT id, name, creator FROM campaigns WHERE guild = ? ORDER BY id DESC"
    return [Campaign(*row) for row in await db.execute_fetchall(query, (guild,))]


async def create(db: Db, guild: int, name: str, creator: int) -> None:
    query = "INSERT INTO campaigns (guild, name, creator) VALUES (?, ?, ?)"
    await db.execute(query, (guild, name, creator))


async def names(db: Db, campaign: int) -> dict[str, str]:
    """The roster's names, by their folded forms."""
    query = "SELECT key, json_extract(ship, '$.name') FROM roster WHERE campaign = ? ORDER BY key"
    return {row[0]: row[1] for row in await db.execute_fetchall(query, (campaign,))}


async def find(db: Db, campaign: int, name: str) -> Berth | None:
    query = "SELECT user, name, ship FROM roster WHERE campaign = ? AND key = ?"
    rows = await db.execute_fetchall(query, (campaign, fold(name)))
    return next((_berth(*row) for row in rows), None)


async def hulls(db: Db, campaign: int) -> dict[str, Berth]:
    """The roster by folded name, without the ships' systems, which are slow to decode."""
    rows = await db.execute_fetchall(
        "SELECT key, user, name, json_set(ship, '$.systems', json_array()) FROM roster "
        "WHERE campaign = ? ORDER BY key",
        (campaign,),
    )
    return {key: _berth(*row) for key, *row in rows}


async def failures(db: Db, campaign: int) -> dict[str, str]:
    """For each roster ship that has any, its failed systems: `drive damaged · beam3 lost`."""
    rows = await db.execute_fetchall(
        """SELECT roster.key, group_concat(
            json_extract(value, '$.id') || ' ' || json_extract(value, '$.state'), ' · ')
        FROM roster, json_each(ship, '$.systems')
        WHERE campaign = ? AND json_extract(value, '$.state') != 'ok' GROUP BY roster.key""",
        (campaign,),
    )
    return {row[0]: row[1] for row in rows}


def _berth(user: int | None, name: str, ship: str) -> Berth:
    return Berth(load(Ship, ship), Person(user, name) if user else None)


async def berth(db: Db, campaign: int, berths: Iterable[Berth]) -> None:
    rows = [(campaign, fold(b.ship.name), *_columns(b.captain), dump_ship(b.ship)) for b in berths]
    await db.executemany("INSERT OR REPLACE INTO roster VALUES (?, ?, ?, ?, ?)", rows)


async def engaged(db: Db, campaign: int, but_battle: int) -> set[str]:
    """The folded names of the ships in the campaign's open battles, unless the channel is gone."""
    rows = await db.execute_fetchall(
        "SELECT json_extract(state, '$.name') FROM battles JOIN ships ON battle = id "
        "WHERE campaign = ? AND NOT ended AND id != ? AND NOT EXISTS ("
        "SELECT 1 FROM departures d WHERE kind = 'channel' AND d.id IN (channel, parent))",
        (campaign, but_battle),
    )
    return {fold(name) for (name,) in rows}


async def record(db: Db, campaign: int, at: float, by: Person | None, report: Report) -> int:
    """Returns a number that no other entry of any campaign has."""
    return await db.insert(
        "INSERT INTO chronicle (campaign, at, user, name, report) VALUES (?, ?, ?, ?, ?)",
        (campaign, at, *_columns(by), dump_report(report)),
    )


async def history(db: Db, campaign: int, skip: int, most: int) -> list[Chapter]:
    """The newest chapters, after `skip`."""
    rows = await db.execute_fetchall(
        "SELECT at, user, name, report FROM chronicle WHERE campaign = ? "
        "ORDER BY id DESC LIMIT ? OFFSET ?",
        (campaign, most, skip),
    )
    return [
        Chapter(at, user and Person(user, name), load_report(text)) for at, user, name, text in rows
    ]
