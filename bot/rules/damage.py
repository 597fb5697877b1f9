"""Marking damage, and the threshold checks that follow it."""

from dataclasses import replace

from bot.rules import limits
from bot.rules.battle import Battle
from bot.rules.catalogue import KINDS
from bot.rules.dice import Dice
from bot.rules.events import Checked, CheckRoll, Destroyed, Event, Hit, Result
from bot.rules.names import listing
from bot.rules.refusal import Refusal
from bot.rules.ship import Ship


def fails_on(row: int) -> int:
    """The roll that loses a system when `row`, counted from 1, is completed."""
    return max(4, 7 - row)


def mark(ship: Ship, damage: int, piercing: int = 0, cause: str = "") -> tuple[Ship, Hit]:
    armour = min(ship.armour_left, damage)
    hull = min(ship.boxes_left, damage - armour + piercing)
    if armour or hull:
        ship = replace(
            ship.committed(),
            armour_left=ship.armour_left - armour,
            hull_damage=ship.hull_damage + hull,
        )
    rows = ship.frame.hull_rows
    return ship, Hit(ship.name, armour, hull, ship.armour_left, ship.hull_damage, rows, cause)


def resolve(ship: Ship, dice: Dice) -> tuple[Ship, list[Event]]:
    """All that follows from the boxes marked so far: checks, blasts, more checks, destruction."""
    events: list[Event] = []
    while ship.boxes_left and ship.rows_done > ship.rows_checked:
        ship, check = _check(ship, dice)
        events.append(check)
        if blasts := [roll for roll in check.rolls if roll.blast]:
            cause = listing(roll.system for roll in blasts)
            ship, hit = mark(ship, 0, sum(roll.blast for roll in blasts), cause)
            events.append(hit)
    if not ship.boxes_left:
        ship = replace(ship, destroyed=True, rows_checked=ship.rows_done)
        events.append(Destroyed(ship.name))
    return ship, events


def _check(ship: Ship, dice: Dice) -> tuple[Ship, Checked]:
    row = ship.rows_done
    extra = row - ship.rows_checked - 1
    rolls, failed = [], []
    for system in ship.systems:
        if not system.working:
            continue
        face = dice.roll()
        if face + extra < fails_on(row):
            rolls.append(CheckRoll(system.id, face))
            continue
        after, blast = KINDS[system.kind].fail(system)
        failed.append(after)
        rolls.append(CheckRoll(system.id, face, after.state, system.charge, blast))
    ship = replace(ship.with_systems(*failed), rows_checked=row)
    return ship, Checked(ship.name, row, fails_on(row), extra, tuple(rolls))


def strike(battle: Battle, ship: Ship, damage: int, piercing: int, dice: Dice) -> Result:
    """One attack's damage to one ship."""
    ship, hit = mark(ship, damage, piercing)
    ship, events = resolve(ship, dice)
    return battle.with_ships(ship), [hit, *events]


def take_damage(battle: Battle, ship: Ship, amount: int, dice: Dice) -> Result:
    """Damage from something that the bot does not play."""
    if not 1 <= amount <= limits.DAMAGE:
        raise Refusal(f"The amount of damage is from 1 to {limits.DAMAGE:,}, not {amount}.")
    return strike(battle, ship, amount, 0, dice)
