"""What happens when a battle's clock comes due."""

from bot.referee.act import Step
from bot.referee.keeping import close_unbidden, say
from bot.referee.table import Table
from bot.referee.turns import phase_offers
from bot.rules.events import ClockStopped, Reminded, TimeUp
from bot.rules.post import Post

# A timer may ring a moment early.
EARLY = 0.05


async def ring(table: Table) -> list[Post]:
    record, now = table.record, table.now + EARLY
    if record.due is None or record.deadline is None or record.due > now:
        return []
    if record.deadline > now:
        record.due = record.deadline
        return [
            await say(table, Step(table.battle, [Reminded()], None, phase_offers(table.battle)))
        ]
    if record.stirred and table.battle.live and not record.is_full:
        # The next phase starts unstirred, so after any downtime this is the only one to end.
        key = f"deadline-{record.stamp}"
        return [await close_unbidden(table, key, TimeUp(tuple(table.awaited)))]
    record.deadline = record.due = None
    return [await say(table, Step(table.battle, [ClockStopped()], None))]
