"""An aiosqlite connection that makes fewer trips to its thread."""

import sqlite3
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import aiosqlite


class Db(aiosqlite.Connection):
    """A trip costs several times what a small statement does, so writes ride with the next one."""

    def __init__(self, path: Path, timeout: float) -> None:
        connect = partial(sqlite3.connect, path, isolation_level=None, timeout=timeout)
        super().__init__(connect, iter_chunk_size=64)
        self._queued: list[tuple[str, Sequence[object]]] = []

    def queue(self, statement: str, values: Sequence[object] = ()) -> None:
        """Runs just before whatever is awaited next, which raises its error if it has one."""
        self._queued.append((statement, values))

    async def abandon(self) -> None:
        self._queued.clear()
        await self.rollback()

    async def insert(self, statement: str, values: Sequence[object]) -> int:
        """Returns the new row's id."""
        return (await self.execute(statement, values)).lastrowid or 0

    async def _execute(self, fn: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        queued, self._queued = self._queued, []

        def trip() -> Any:
            for statement, values in queued:
                self._conn.execute(statement, values)
            return fn(*args, **kwargs)

        return await super()._execute(trip)  # type: ignore[no-untyped-call]
