"""Erasing what is held about a player."""

from bot.store.connection import Db

_SEATS = "SELECT battle, seat FROM seats WHERE user = ?1"
_SEATED = "SELECT battle FROM seats WHERE user = ?1"


async def holdings(db: Db, user: int) -> tuple[int, int, int]:
    """How many designs, battles and campaigns know this user."""
    ((designs, battles, campaigns),) = await db.rows(
        f"""SELECT (SELECT count(*) FROM designs WHERE user = ?1)
                + (SELECT count(*) FROM fleets WHERE user = ?1),
            (SELECT count(*) FROM ({_SEATED})),
            (SELECT count(*) FROM (SELECT id FROM campaigns WHERE creator = ?1
                UNION SELECT campaign FROM roster WHERE user = ?1
                UNION SELECT campaign FROM captains WHERE user = ?1
                UNION SELECT campaign FROM chronicle WHERE user = ?1))""",
        (user,),
    )
    return designs, battles, campaigns


async def forget(db: Db, user: int) -> list[int]:
    """Returns the channels of the open battles that they have left."""
    own_dms = f"guild IS NULL AND id IN ({_SEATED} AND seat = 1)"
    await db.rows(f"DELETE FROM battles WHERE {own_dms}", (user,))
    query = f"SELECT channel FROM battles WHERE NOT ended AND id IN ({_SEATED})"
    channels = [channel for (channel,) in await db.rows(query, (user,))]
    for statement in (
        "DELETE FROM designs WHERE user = ?1",
        "DELETE FROM fleets WHERE user = ?1",
        # A request may give their seat a ship, or make it a referee.
        f"DELETE FROM requests WHERE battle IN ({_SEATED})",
        f"DELETE FROM buttons WHERE battle IN ({_SEATED})",  # one may hold a secret shot
        f"DELETE FROM sealed WHERE (battle, seat) IN ({_SEATS})",
        f"DELETE FROM drafts WHERE (battle, seat) IN ({_SEATS})",
        "UPDATE seats SET user = NULL, name = NULL WHERE user = ?1",
        "UPDATE roster SET user = NULL, name = NULL WHERE user = ?1",
        "UPDATE captains SET user = NULL, name = NULL, side = '' WHERE user = ?1",
        "UPDATE chronicle SET user = NULL, name = NULL WHERE user = ?1",
        "UPDATE campaigns SET creator = NULL WHERE creator = ?1",
    ):
        await db.rows(statement, (user,))
    return channels
