"""Cards that both a command and the panel show."""

from bot.display.card import Card
from bot.display.status import status_card
from bot.referee.context import Context
from bot.rules.turn import awaited


def status_of(context: Context) -> Card:
    record = context.current_or_last()
    battle = record.battle
    return status_card(battle, record.campaign_name, awaited(battle), record.deadline, record.users)
