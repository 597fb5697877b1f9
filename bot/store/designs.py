"""Each player's own library of designs."""

from collections.abc import Iterable

from bot.rules.names import fold
from bot.rules.sheet import Design
from bot.store.connection import Db
from bot.store.format import dump, load


async def library(db: Db, user: int) -> list[Design]:
    rows = await db.execute_fetchall(
        "SELECT design FROM designs WHERE user = ? ORDER BY key", (user,)
    )
    return [load(Design, text) for (text,) in rows]


async def save(db: Db, user: int, designs: Iterable[Design]) -> None:
    rows = [(user, fold(design.name), dump(design, terse=True)) for design in designs]
    await db.executemany("INSERT OR REPLACE INTO designs VALUES (?, ?, ?)", rows)


async def delete(db: Db, user: int, design: Design) -> None:
    await db.execute("DELETE FROM designs WHERE user = ? AND key = ?", (user, fold(design.name)))
