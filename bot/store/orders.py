"""Secret orders. Only their author, and the move itself, may read them."""

from collections.abc import Iterable, Mapping

from bot.rules.movement import Order
from bot.store.connection import Db


async def written(db: Db, battle: int, turn: int) -> dict[int, Order]:
    rows = await db.execute_fetchall(
        "SELECT ship, steer, thrust FROM orders WHERE battle = ? AND turn = ?", (battle, turn)
    )
    return {ship: Order(steer, thrust) for ship, steer, thrust in rows}


async def write(db: Db, battle: int, turn: int, orders: Mapping[int, Order]) -> None:
    rows = [(battle, turn, ship, order.steer, order.thrust) for ship, order in orders.items()]
    await db.executemany("INSERT OR REPLACE INTO orders VALUES (?, ?, ?, ?, ?)", rows)


async def clear(db: Db, battle: int, turn: int, ships: Iterable[int]) -> None:
    """Forget these ships' orders for this turn, and everyone's for any later turn."""
    await db.execute(
        "DELETE FROM orders WHERE battle = ?1 AND "
        "(turn > ?2 OR turn = ?2 AND ship IN (SELECT value FROM json_each(?3)))",
        (battle, turn, str(list(ships))),
    )
