"""Brings a database up to this version's format."""

from importlib.resources import files

import aiosqlite


def migrations() -> dict[int, str]:
    scripts = (file for file in files("migrations").iterdir() if file.name.endswith(".sql"))
    return dict(sorted((int(file.name[:4]), file.read_text(encoding="utf-8")) for file in scripts))


async def version(db: aiosqlite.Connection) -> int:
    ((number,),) = await db.execute_fetchall("PRAGMA user_version")
    return int(number)


async def migrate(db: aiosqlite.Connection) -> None:
    current = await version(db)
    for number, script in migrations().items():
        if number > current:
            await db.executescript(
                f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT;"
            )
