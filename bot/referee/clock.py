"""A phase's deadline: when it is set, and when the clock stops."""

from bot.rules.battle import Battle
from bot.store.battles import Record

HOUR = 3600
# The reminder comes when this much of the time has gone.
REMIND_AFTER = 0.75


def wind(
    record: Record, after: Battle, now: float, began: bool = False, acted: bool = True
) -> None:
    """Set the record's clock for a step that leads to `after`."""
    before, hours = record.battle, after.rulings.deadline
    new_phase = (before.turn, before.phase) != (after.turn, after.phase)
    record.stirred = not began and (acted or record.stirred)
    if not hours or after.phase == "ended" or (after.phase == "setup" and _held(record, after)):
        record.deadline = record.due = None
    elif new_phase or hours != before.rulings.deadline or (acted and record.deadline is None):
        record.deadline = now + hours * HOUR
        record.due = now + hours * HOUR * REMIND_AFTER


def _held(record: Record, battle: Battle) -> bool:
    """Set-up waits for an opponent, for someone to be ready, and for all to know its terms."""
    unaware = any(record.seats[seat].unaware and record.seats[seat].user for seat in battle.awaited)
    return unaware or not battle.done or battle.lacks_opponent
