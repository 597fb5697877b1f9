"""The referee's front desk: each call is one transaction."""

import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from datetime import datetime
from typing import TypeVar

from bot.referee import approval, deadlines, forgetting
from bot.referee.act import Act
from bot.referee.table import NOBODY, Caller, Table
from bot.referee.turns import End
from bot.rules import limits
from bot.rules.post import Post
from bot.rules.refusal import Refusal
from bot.store import battles
from bot.store.connection import Db
from bot.store.database import Database

T = TypeVar("T")


class Referee:
    def __init__(self, database: Database, clock: Callable[[], datetime]) -> None:
        self.database = database
        self._clock = clock
        self._run = secrets.token_hex(8)
        self.on_due: Callable[[float | None], None] = lambda due: None

    def now(self) -> float:
        return self._clock().timestamp()

    async def play(self, caller: Caller, act: Act) -> list[Post]:
        return await self.at_table(caller, lambda table: _play(table, act))

    async def press(self, caller: Caller, moment: str, make: Callable[[Table], Act]) -> list[Post]:
        """Play the act that a button stands for, if its moment has not passed."""

        def work(table: Table) -> Awaitable[list[Post]]:
            table.check_moment(moment)
            return _play(table, make(table))

        return await self.at_table(caller, work)

    async def answer(self, caller: Caller, request: int, approved: bool) -> list[Post]:
        return await self.at_table(caller, lambda table: approval.answer(table, request, approved))

    @asynccontextmanager
    async def look(self, caller: Caller) -> AsyncIterator[Table]:
        """The table, for reading. Leave it before talking to Discord."""
        async with self.database.read(caller.user.id) as db:
            yield await Table.load(db, caller, self.now(), self._run)

    async def view(self, caller: Caller) -> Table:
        async with self.look(caller) as table:
            return table

    async def at_table(self, caller: Caller, work: Callable[[Table], Awaitable[T]]) -> T:
        """Do `work` in one transaction."""

        async def transaction(db: Db) -> tuple[T, float | None]:
            table = await Table.load(db, caller, self.now(), self._run)
            if table.last and table.last.repeated:
                raise Refusal("That command has already been carried out.", "/status")
            return await work(table), table.record.due

        result, due = await self.database.write(transaction, caller.user.id)
        self.on_due(due)
        return result

    async def due_now(self) -> list[int]:
        async with self.database.read() as db:
            return await battles.due_by(db, self.now() + deadlines.EARLY)

    async def next_due(self, after: float) -> float | None:
        async with self.database.read() as db:
            return await battles.next_due(db, after)

    async def ring(self, channel: int) -> list[Post]:
        return await self.at_table(Caller(NOBODY, channel, ""), deadlines.ring)

    async def forget(self, caller: Caller, asked_at: int, held: int) -> dict[int, list[Post]]:
        posts = await self.at_table(caller, lambda table: forgetting.forget(table, asked_at, held))
        await self.database.scrub()
        self.on_due(self.now())  # other battles' clocks may have moved
        return posts


async def _play(table: Table, act: Act) -> list[Post]:
    if report := act.aside(table):
        return [Post(report)]
    if table.record.is_full and not isinstance(act, End):
        raise Refusal(
            f"This battle's record has passed the limit of {limits.RECORD_BYTES // 10**6} MB. "
            "It can only be exported and ended.",
            "/battle export",
        )
    return await approval.rule_on(table, await act.settled(table))
