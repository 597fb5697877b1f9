"""Campaigns: their rosters and their history."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.rules.campaign import Berth, Chapter
from bot.rules.events import Report
from bot.rules.names import fold
from bot.rules.post import Person
from bot.store.connection import Db
from bot.store.format import dump_report, dump_ship, load_report, load_ship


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


async def roster(db: Db, campaign: int) -> dict[str, Berth]:
    """By folded name."""
    query = "SELECT key, user, name, ship FROM roster WHERE campaign = ? ORDER BY key"
    rows = await db.execute_fetchall(query, (campaign,))
    return {
        key: Berth(load_ship(ship), user and Person(user, name)) for key, user, name, ship in rows
    }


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


async def history(db: Db, campaign: int) -> list[Chapter]:
    query = "SELECT at, user, name, report FROM chronicle WHERE campaign = ? ORDER BY id DESC"
    rows = await db.execute_fetchall(query, (campaign,))
    return [
        Chapter(at, user and Person(user, name), load_report(text)) for at, user, name, text in rows
    ]
