"""A second process for pictures and odds. A busy thread would slow every transaction."""

import asyncio
import multiprocessing
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from bot import worker_start

T = TypeVar("T")


class Worker:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, job: Callable[[], T]) -> T:
        """`job` must pickle: a module's function, or a `partial` of one."""
        try:
            return await self._submit(job)
        except BrokenProcessPool:
            return await self._submit(job)

    async def _submit(self, job: Callable[[], T]) -> T:
        spawn = multiprocessing.get_context("spawn")
        pool = self._pool = self._pool or ProcessPoolExecutor(1, spawn, worker_start.start)
        try:
            return await asyncio.wrap_future(pool.submit(job))
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            raise

    async def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            await asyncio.to_thread(pool.shutdown, cancel_futures=True)
