"""Each player's own library of designs."""

from collections.abc import Iterable

from bot.rules.names import fold
from bot.rules.ships.design import Design
from bot.store.connection import Db
from bot.store.json_format import DESIGN


async def library(db: Db, user: int) -> list[Design]:
    rows = await db.rows("SELECT design FROM designs WHERE user = ? ORDER BY key", (user,))
    return [DESIGN.load(text) for (text,) in rows]


def save(db: Db, user: int, designs: Iterable[Design]) -> None:
    rows = [(user, fold(design.name), DESIGN.dump(design)) for design in designs]
    db.queue("INSERT OR REPLACE INTO designs VALUES (?, ?, ?)", *rows)


async def delete(db: Db, user: int, design: Design) -> None:
    await db.rows("DELETE FROM designs WHERE user = ? AND key = ?", (user, fold(design.name)))
