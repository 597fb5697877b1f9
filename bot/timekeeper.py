"""Wakes the referee when something is due. The times are rows, so a restart loses none."""

import asyncio
import logging
from collections.abc import Callable

from bot.courier import Courier
from bot.referee.desk import Referee
from bot.store.erasure import Place

log = logging.getLogger("firecon")
RETRY_SECONDS = 60


class Timekeeper:
    def __init__(
        self, referee: Referee, courier: Courier, exists: Callable[[Place, int], bool]
    ) -> None:
        self._referee, self._courier, self._exists = referee, courier, exists
        self._timer: asyncio.TimerHandle | None = None
        self._set_for = 0.0
        self._rounds: set[asyncio.Task[None]] = set()
        self._one_at_a_time = asyncio.Lock()
        self._running = False

    def start(self) -> None:
        self._running = True
        self.wake()

    def wake_by(self, due: float | None) -> None:
        if due is None or not self._running or (self._timer and self._set_for <= due):
            return
        self._cancel()
        delay = max(0, due - self._referee.now() - 0.001)
        self._timer, self._set_for = asyncio.get_running_loop().call_later(delay, self.wake), due

    def wake(self) -> None:
        self._cancel()
        if self._running:
            task = asyncio.create_task(self._round())
            self._rounds.add(task)
            task.add_done_callback(self._rounds.discard)

    def _cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    async def _round(self) -> None:
        async with self._one_at_a_time:
            try:
                sound = [await self._ring(channel) for channel in await self._referee.due_now()]
                await self._referee.purge(self._exists)
                due = await self._referee.next_due()
            except Exception:
                log.exception("The clock could not do its round; trying again in a minute")
                sound, due = [False], None
            self.wake_by(due if all(sound) else self._referee.now() + RETRY_SECONDS)

    async def _ring(self, channel: int) -> bool:
        """One battle's trouble must not stop the others' clocks."""
        try:
            if self._running:
                await self._courier.announce(channel, await self._referee.ring(channel))
        except Exception:
            log.exception("A deadline could not be kept; trying again in a minute")
            return False
        return True

    async def close(self) -> None:
        self._running = False
        self._cancel()
        await asyncio.gather(*self._rounds, return_exceptions=True)
