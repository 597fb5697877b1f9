"""An aiosqlite connection that waits for its thread less often."""

import asyncio
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import aiosqlite

Values = Sequence[object] | Mapping[str, object]


class Db:
    """Waiting for the thread costs several times what a small statement does.

    So writes are queued, and sent to the thread together with whatever is awaited next.
    """

    def __init__(self, connection: aiosqlite.Connection) -> None:
        connection.row_factory = sqlite3.Row
        self.connection = connection
        self._queued: list[tuple[str, Values]] = []

    def queue(self, statement: str, *rows: Values) -> None:
        """Run a statement for each of `rows`. Whatever is awaited next raises its error, if any."""
        self._queued += [(statement, values) for values in rows]

    async def rows(self, query: str, values: Values = ()) -> list[Any]:
        """Each row can be unpacked, or read by column name."""
        self._queued.append((query, values))
        return await self._flush()

    async def insert(self, statement: str, values: Values) -> int:
        """Returns the new row's id."""
        ((id_,),) = await self.rows(f"{statement} RETURNING id", values)
        return int(id_)

    async def commit(self) -> None:
        # The writes must be known to have worked before the commit is sent.
        if self._queued:
            await self._flush()
        await self.connection.commit()

    async def rollback(self) -> None:
        self._queued.clear()
        await self.connection.rollback()

    async def _flush(self) -> list[Any]:
        """Run all that is queued, in order, and return the rows of the last."""
        # Never execute(): the cursor that it hands back is freed on this thread, and that resets
        # its statement, which the database's thread may be using again by then.
        running = [self.connection.execute_fetchall(*statement) for statement in self._queued]
        self._queued = []
        if len(running) == 1:
            return list(await running[0])
        rows: Iterable[Any] = ()
        for outcome in await asyncio.gather(*running, return_exceptions=True):
            if isinstance(outcome, BaseException):
                raise outcome
            rows = outcome
        return list(rows)
