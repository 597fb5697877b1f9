"""A second process for pictures and odds. A busy thread would slow every transaction."""

import asyncio
import multiprocessing
from collections.abc import Callable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from bot.fair_lock import FairLock
from bot.rules.refusal import Refusal
from bot.runtime import worker_process

T = TypeVar("T")
# Several times what the largest job that is allowed takes on a slow machine.
JOB_SECONDS = 15


class Worker:
    def __init__(self) -> None:
        self._turns = FairLock()
        self._running: tuple[BaseProcess, Connection] | None = None
        self._closed = False

    async def run(self, user: int, job: Callable[[], T]) -> T:
        """Do `job` when it is `user`'s turn. It must pickle: a function, or a `partial` of one."""
        async with self._turns.held_for(user):
            try:
                succeeded, outcome = await self._try(job)
            except (EOFError, ConnectionError):  # the process had died
                succeeded, outcome = await self._try(job)
        if not succeeded:
            raise outcome
        result: T = outcome
        return result

    async def _try(self, job: Callable[[], object]) -> tuple[bool, Any]:
        if self._closed:
            raise Refusal("The bot is restarting. Try again shortly.")
        _, pipe = self._running = self._running or _start()
        try:
            return await asyncio.to_thread(_exchange, pipe, job)
        except BaseException:
            self._kill()
            raise

    def _kill(self) -> None:
        if self._running:
            (process, _), self._running = self._running, None
            process.kill()
            process.join()

    def close(self) -> None:
        """A job holds nothing that must be kept, so none is waited for."""
        self._closed = True
        self._kill()


def _start() -> tuple[BaseProcess, Connection]:
    ours, theirs = multiprocessing.Pipe()
    spawn = multiprocessing.get_context("spawn")
    process = spawn.Process(target=worker_process.serve, args=(theirs,), daemon=True)
    process.start()
    theirs.close()
    return process, ours


def _exchange(pipe: Connection, job: Callable[[], object]) -> tuple[bool, Any]:
    pipe.send(job)
    if not pipe.poll(JOB_SECONDS):
        raise Refusal(f"That took over {JOB_SECONDS} seconds to work out, so it was stopped.")
    succeeded, outcome = pipe.recv()
    return succeeded, outcome
