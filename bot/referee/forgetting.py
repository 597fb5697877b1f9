"""`/forget`."""

from bot.referee.keeping import close_if_all_done
from bot.referee.table import NOBODY, Caller, Table
from bot.rules.names import listing, plural
from bot.rules.post import Post
from bot.rules.refusal import Offer, Refusal
from bot.store import erasure

CONFIRM_SECONDS = 15 * 60


async def _holdings(table: Table) -> tuple[int, int, int]:
    held = await erasure.holdings(table.db, table.caller.user.id)
    if not any(held):
        raise Refusal("The bot holds nothing about you.")
    return held


async def warning(table: Table) -> Refusal:
    held = await _holdings(table)
    things = listing(
        plural(n, noun) for n, noun in zip(held, ("design", "battle", "campaign"), strict=True) if n
    )
    return Refusal(
        f"The bot knows you from {things}, on all servers. Erase that? It cannot be undone.\n"
        "Your designs, secret orders and battles in direct messages are deleted. Your ships stay "
        "in other people's battles and campaigns, with no captain.",
        offers=(Offer("Confirm: forget me", "forget", (f"{table.now:.0f}", str(sum(held)))),),
    )


async def forget(table: Table, asked_at: int, held: int) -> dict[int, list[Post]]:
    """Returns, by channel, the phases that were waiting only for the caller."""
    if sum(await _holdings(table)) != held or table.now - asked_at > CONFIRM_SECONDS:
        raise Refusal("That confirmation is out of date, so nothing was erased.", "/forget")
    posts = {}
    for channel in await erasure.forget(table.db, table.caller.user.id):
        left = await Table.load(
            table.db, Caller(NOBODY, channel, table.caller.key), table.now, table.run
        )
        posts[channel] = await close_if_all_done(left)
    return posts
