"""Erasing what is held about a player."""

from bot.store.connection import Db

_SEATED = "SELECT battle FROM seats WHERE user = ?1"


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
    own_dms = f"guild IS NULL AND id IN ({_SEATED} AND seat = 1)"
    await db.execute(f"DELETE FROM battles WHERE {own_dms}", (user,))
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
