"""Whose consent an act needs.

A referee's act needs a referee, or a captain of every other side, including the captain of any
ship that it touches.
"""

from collections import defaultdict
from collections.abc import Collection

from bot.referee.table import Table
from bot.rules.battle import Battle, side

HOUR = 3600
ABSENCE_HOURS = 48
Group = tuple[int, ...]  # captains, of whom any one will do


def is_referee(table: Table) -> bool:
    """Whether the caller has a referee's standing. A referee has no opponent in the battle."""
    battle = table.battle
    if table.seat in battle.captained:
        return table.captains in ([table.seat], [])
    # A captain who has used /forget comes back as a stranger, who may have Manage Messages.
    moderates = table.caller.moderator and not (table.captains and _forgotten(table))
    return moderates or table.seat in (battle.opener, *battle.referees)


def may_referee(table: Table, new_captain: int | None) -> bool:
    """Whether the caller's word is enough. It is not, if the act gives them an opponent."""
    takes_part = new_captain == table.seat and bool(table.other_captains)
    return is_referee(table) and not takes_part


def may_join_unasked(table: Table) -> bool:
    """In set-up anyone may bring a ship, and later anyone may challenge a lone captain.

    That does not hold for a campaign's lone captain, who has a ship to lose; nor for someone who
    has had a referee's powers here; nor for a stranger who may be a forgotten captain or referee.
    """
    battle = table.battle
    if battle.phase != "setup" and (len(battle.captained) > 1 or battle.campaign):
        return False
    is_new = table.seat not in battle.captained
    return not (is_new and (table.record.seats[table.seat].refereed or _forgotten(table)))


def _forgotten(table: Table) -> bool:
    return any(
        seat.user is None and (seat.refereed or number in table.battle.captained)
        for number, seat in table.record.seats.items()
    )


def needed(table: Table, every_side: bool, captains: Collection[int]) -> list[Group]:
    """Who must approve for the caller: each of `captains`, and perhaps every other side."""
    others = table.other_captains
    groups: list[Group] = [(captain,) for captain in others if captain in captains]
    if every_side:
        by_sides = defaultdict(list)
        for captain in others:
            by_sides[_sides(table.battle, captain)].append(captain)
        by_sides.pop(_sides(table.battle, table.seat), None)
        # Where there is no other side, an ally's word will do.
        for group in by_sides.values() or [others]:
            if group and not set(group) & set(captains):
                groups.append(tuple(group))
    return groups


def _sides(battle: Battle, captain: int) -> frozenset[str | int]:
    """A captain with ships on several sides speaks for none of those who have only one."""
    return frozenset([side(ship) for ship in battle.ships if ship.seat == captain] or [captain])


def absent(table: Table) -> set[int]:
    """The captains who have let 48 hours of this phase go by, or its deadline if that is longer."""
    record = table.record
    if record.deadline and record.deadline > table.now:
        return set()
    patience = max(ABSENCE_HOURS, table.battle.rulings.deadline or 0) * HOUR
    return {
        captain
        for captain in table.other_captains
        if table.now - max(record.seats[captain].acted_at, record.began_at) >= patience
    }
