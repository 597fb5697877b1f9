"""A phase's deadline: when it is set, and what is due when the clock rings."""

from typing import Literal

from bot.rules import turn
from bot.rules.battle import Battle
from bot.rules.victory import verdict
from bot.store.battles import Record

HOUR = 3600
# The reminder comes when this much of the time has gone.
REMIND_AFTER = 0.75
# A timer may ring a moment early.
EARLY = 0.05


def wind(record: Record, after: Battle, now: float, acted: bool, afresh: bool = False) -> None:
    """Set the record's clock for a change that leads to `after`. `afresh` gives the full time."""
    hours = after.rulings.deadline
    record.stirred = record.stirred or acted
    if not hours or _held(after):
        record.deadline = record.due = None
    elif afresh or hours != record.battle.rulings.deadline or (acted and record.deadline is None):
        record.deadline = now + hours * HOUR
        record.due = now + hours * HOUR * REMIND_AFTER


def _held(battle: Battle) -> bool:
    """Set-up waits for an opponent, for someone to be ready, and for all to know its terms.

    Later, the clock runs only while somebody is awaited.
    """
    if battle.phase != "setup":
        return not turn.awaited(battle)
    unaware = set(battle.unaware) & set(turn.awaited(battle))
    return bool(unaware) or not battle.done or turn.lacks_opponent(battle)


def has_someone_waiting(battle: Battle) -> bool:
    """Whether a captain has no part in a new fire phase, and so cannot act to keep its clock going.

    An orders phase always needs a person to act, so the battle still never runs on by itself.
    """
    return battle.phase == "fire" and any(
        s in battle.captains for s in (*battle.done, *battle.flown)
    )


def ring(record: Record, now: float) -> Literal["remind", "end", "stop", "decided"] | None:
    """What is due now, if anything. The record's clock is moved past it."""
    if record.due is None or record.deadline is None or record.due > now + EARLY:
        return None
    if verdict(record.battle):  # under an earlier version, which left the clock running
        record.deadline = record.due = None
        return "decided"
    if record.deadline > now + EARLY:
        record.due = record.deadline
        return "remind"
    # The next phase gets its full time, so after any downtime this is the only one to end.
    if record.stirred and record.battle.live and not record.is_full:
        return "end"
    record.deadline = record.due = None
    return "stop"
