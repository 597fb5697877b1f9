"""The SQLite file: one connection that writes, one that reads, and their transactions."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import TypeAlias, TypeVar

import aiosqlite

from bot.rules.refusal import Refusal
from bot.store.migrate import migrate

T = TypeVar("T")
Db: TypeAlias = aiosqlite.Connection

# Discord wants an answer within 3 seconds, and a change of state is never deferred.
QUEUE_SECONDS = 2.0
LOCKED_SECONDS = 0.4


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._held = AsyncExitStack()
        self._writing = asyncio.Lock()
        self._reading = asyncio.Lock()

    async def open(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        async with AsyncExitStack() as held:
            self._writer = await held.enter_async_context(self._connect())
            await self._writer.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            )
            await migrate(self._writer)
            # Coroutines that share a connection share its transaction, so readers get their own.
            self._reader = await held.enter_async_context(self._connect())
            self._held = held.pop_all()

    def _connect(self) -> Db:
        return aiosqlite.connect(self.path, isolation_level=None, timeout=LOCKED_SECONDS)

    async def close(self) -> None:
        async with self._writing, self._reading:
            await self._held.aclose()

    async def write(self, work: Callable[[Db], Awaitable[T]]) -> T:
        """Run `work` as one transaction. Once begun, it ends even if the caller is cancelled."""
        try:
            async with asyncio.timeout(QUEUE_SECONDS):
                await self._writing.acquire()
        except TimeoutError:
            raise Refusal("The bot is busy, and nothing was changed. Try again.") from None
        return await asyncio.shield(self._transaction(work))

    async def _transaction(self, work: Callable[[Db], Awaitable[T]]) -> T:
        try:
            await self._writer.execute("BEGIN IMMEDIATE")
            result = await work(self._writer)
            await self._writer.commit()
            return result
        finally:
            try:
                if self._writer.in_transaction:
                    await self._writer.rollback()
            finally:
                self._writing.release()

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Db]:
        """One consistent view of what has been committed."""
        async with self._reading:
            try:
                await self._reader.execute("BEGIN")
                yield self._reader
            finally:
                await self._reader.rollback()


async def recall(db: Db, key: str) -> str | None:
    rows = await db.execute_fetchall("SELECT value FROM meta WHERE key = ?", (key,))
    return next((value for (value,) in rows), None)


async def remember(db: Db, key: str, value: str) -> None:
    await db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))
