"""A lock at which users take turns."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

THE_BOT = 0  # the user for work that nobody asked for


class FairLock:
    """Each user has one place in the queue, however many jobs they have waiting."""

    def __init__(self) -> None:
        self._shared = asyncio.Lock()
        self._users: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def held_for(self, user: int) -> AsyncIterator[None]:
        async with self._users.setdefault(user, asyncio.Lock()), self._shared:
            yield
