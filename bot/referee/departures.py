"""The 30 days for which a vanished server's or channel's data is kept."""

from collections.abc import Callable

from bot.store import departures
from bot.store.connection import Db
from bot.store.database import Database
from bot.store.departures import Place

__all__ = ["Departures", "Place"]

KEPT_SECONDS = 30 * 24 * 3600


class Departures:
    def __init__(
        self, database: Database, now: Callable[[], float], exists: Callable[[Place, int], bool]
    ) -> None:
        """`exists` has the last word: a place that is there after all keeps its data."""
        self._database, self._now, self._exists = database, now, exists

    async def places(self) -> set[tuple[int, int | None]]:
        async with self._database.read() as db:
            return await departures.places(db)

    async def note(self, kind: Place, id_: int) -> None:
        await self._database.write(
            lambda db: departures.note(db, kind, id_, self._now()), patient=True
        )

    async def came_back(self, guild: int) -> None:
        await self._database.write(lambda db: departures.cancel(db, "guild", guild), patient=True)

    async def next_purge(self) -> float | None:
        async with self._database.read() as db:
            return next((at + KEPT_SECONDS for _, _, at in await departures.noted(db)), None)

    async def purge(self, by: float) -> None:
        if (due := await self.next_purge()) and due <= by:
            await self._database.write(lambda db: self._purge(db, by), patient=True)
            await self._database.scrub()

    async def _purge(self, db: Db, by: float) -> None:
        for kind, id_, at in await departures.noted(db):
            if at + KEPT_SECONDS > by:
                return
            await departures.cancel(db, kind, id_)
            if self._exists(kind, id_):
                continue
            # A server can use the commands without the bot being its member.
            if (played := await departures.last_played(db, kind, id_)) > at:
                await departures.note(db, kind, id_, played)
            else:
                await departures.purge(db, kind, id_)
