"""What a captain's panel is drawn from."""

from bot.records import Situation
from bot.referee.context import Context
from bot.referee.queries import autocomplete, log


async def situation(context: Context) -> Situation:
    record, is_open = context.last or context.record, bool(context.record.id)
    may_add = is_open and (context.battle.phase == "setup" or not context.fleet)
    return Situation(
        record.battle,
        context.seat,
        context.moment,
        record.users,
        is_open,
        record.campaign_name,
        record.deadline,
        tuple(await log.news(context)),
        tuple(await autocomplete.recruit(context, {})) if may_add else (),
    )
