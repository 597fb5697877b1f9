"""The computer captain's orders for the move."""

from bot.captain import launch_plan
from bot.rules.actions import SendFighters, Withdraw, WriteOrder
from bot.rules.battle import Battle


def orders(battle: Battle, seat: int) -> list[WriteOrder | SendFighters | Withdraw]:
    """For the seat's ships and groups that have none yet, in an order that the engine accepts."""
    return [*launch_plan.suggest(battle, seat)]
