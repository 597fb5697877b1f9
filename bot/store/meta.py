"""A few facts that the bot keeps about itself."""

from bot.store.connection import Db


async def recall(db: Db, key: str) -> str | None:
    rows = await db.execute_fetchall("SELECT value FROM meta WHERE key = ?", (key,))
    return next((value for (value,) in rows), None)


async def remember(db: Db, key: str, value: str) -> None:
    await db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))
