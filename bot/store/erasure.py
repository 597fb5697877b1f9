"""Erasing what is held about a player, a channel or a server."""

from typing import Literal

from bot.store.connection import Db

Place = Literal["guild", "channel"]
_SEATED = "SELECT battle FROM seats WHERE user = ?1"
_BATTLES_IN = {"guild": "guild = ?1", "channel": "(channel = ?1 OR parent = ?1)"}


async def holdings(db: Db, user: int) -> tuple[int, int, int]:
    """How many designs, battles and campaigns know this user."""
    ((designs, battles, campaigns),) = await db.execute_fetchall(
        f"""SELECT (SELECT count(*) FROM designs WHERE user = ?1),
            (SELECT count(*) FROM ({_SEATED})),
            (SELECT count(*) FROM (SELECT id FROM campaigns WHERE creator = ?1
                UNION SELECT campaign FROM roster WHERE user = ?1
                UNION SELECT campaign FROM chronicle WHERE user = ?1))""",
        (user,),
    )
    return designs, battles, campaigns


async def forget(db: Db, user: int) -> list[int]:
    """Returns the channels of the open battles that they have left."""
    await db.execute(f"DELETE FROM battles WHERE guild IS NULL AND id IN ({_SEATED})", (user,))
    query = f"SELECT channel FROM battles WHERE NOT ended AND id IN ({_SEATED})"
    channels = [channel for (channel,) in await db.execute_fetchall(query, (user,))]
    for statement in (
        "DELETE FROM designs WHERE user = ?1",
        # A request may name them as a captain or referee.
        f"DELETE FROM requests WHERE battle IN ({_SEATED})",
        """DELETE FROM orders WHERE (battle, ship) IN (
            SELECT battle, number FROM seats JOIN ships USING (battle)
            WHERE user = ?1 AND seat = json_extract(state, '$.seat'))""",
        "UPDATE seats SET user = NULL, name = NULL WHERE user = ?1",
        "UPDATE roster SET user = NULL, name = NULL WHERE user = ?1",
        "UPDATE chronicle SET user = NULL, name = NULL WHERE user = ?1",
        "UPDATE campaigns SET creator = NULL WHERE creator = ?1",
    ):
        await db.execute(statement, (user,))
    return channels


async def places(db: Db) -> set[tuple[int, int | None]]:
    """Each server that has data, with each of its channels that has."""
    rows = await db.execute_fetchall(
        """SELECT guild, channel FROM battles WHERE guild IS NOT NULL
            AND channel NOT IN (SELECT id FROM departures WHERE kind = 'channel')
        UNION SELECT guild, NULL FROM battles WHERE guild IS NOT NULL
        UNION SELECT guild, NULL FROM campaigns"""
    )
    return {(guild, channel) for guild, channel in rows}


async def depart(db: Db, kind: Place, id_: int, now: float) -> None:
    """The first date stands, and a place with no data is not noted."""
    await db.execute(
        f"""INSERT OR IGNORE INTO departures SELECT ?2, ?1, ?3
        WHERE EXISTS (SELECT 1 FROM battles WHERE {_BATTLES_IN[kind]})
            OR ?2 = 'guild' AND EXISTS (SELECT 1 FROM campaigns WHERE guild = ?1)""",
        (id_, kind, now),
    )


async def come_back(db: Db, kind: Place, id_: int) -> None:
    await db.execute("DELETE FROM departures WHERE kind = ? AND id = ?", (kind, id_))


async def departures(db: Db) -> list[tuple[Place, int, float]]:
    rows = await db.execute_fetchall("SELECT kind, id, at FROM departures ORDER BY at")
    return [(kind, id_, at) for kind, id_, at in rows]


async def purge(db: Db, kind: Place, id_: int) -> None:
    await db.execute(f"DELETE FROM battles WHERE {_BATTLES_IN[kind]}", (id_,))
    await db.execute(f"DELETE FROM outbox WHERE {kind} = ?", (id_,))
    if kind == "guild":
        await db.execute("DELETE FROM campaigns WHERE guild = ?", (id_,))
    await come_back(db, kind, id_)
