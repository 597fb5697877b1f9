"""Results that are stored, and not yet known to be posted."""

import json
from collections.abc import Collection

from bot.rules.post import Person, Post
from bot.rules.refusal import Offer
from bot.store.connection import Db
from bot.store.format import load_report


async def add(
    db: Db, channel: int, guild: int | None, battle: int | None, report: str, post: Post
) -> int:
    """`report` is the post's, already in the stored format."""
    offers = json.dumps([(offer.label, offer.verb, offer.args) for offer in post.offers])
    return await db.insert(
        "INSERT INTO outbox (channel, guild, battle, report, offers, token) "
        "VALUES (?, ?, ?, ?, ?, ?)",
        (channel, guild, battle, report, offers, post.token),
    )


async def waiting(db: Db) -> list[tuple[int, int]]:
    """Each one's channel and id, oldest first."""
    rows = await db.execute_fetchall("SELECT channel, id FROM outbox ORDER BY id")
    return [(channel, id_) for channel, id_ in rows]


async def fetch(db: Db, id_: int) -> Post | None:
    query = "SELECT battle, report, offers, token FROM outbox WHERE id = ?"
    for battle, report, offers, token in await db.execute_fetchall(query, (id_,)):
        seats = await db.execute_fetchall(
            "SELECT seat, user, name FROM seats WHERE battle = ? AND user IS NOT NULL", (battle,)
        )
        return Post(
            load_report(report),
            tuple(Offer(label, verb, tuple(args)) for label, verb, args in json.loads(offers)),
            {seat: Person(user, name) for seat, user, name in seats},
            id_,
            token,
        )
    return None


def removal(ids: Collection[int]) -> str:
    return f"DELETE FROM outbox WHERE id IN ({', '.join(f'{id_:d}' for id_ in ids)})"
