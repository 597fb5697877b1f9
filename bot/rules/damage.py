"""Marking damage, and the threshold checks that follow it."""

from dataclasses import replace

from bot.rules import limits
from bot.rules.battle import Battle
from bot.rules.catalogue import KINDS
from bot.rules.dice import Dice
from bot.rules.events import Checked, CheckRoll, Destroyed, Event, Hit, Needled, Pending, Result
from bot.rules.names import listing
from bot.rules.refusal import Refusal
from bot.rules.sheet import System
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
    """All that follows from the hits so far: needles, checks, blasts, more checks, destruction."""
    ship, failures = _needles(ship)
    events: list[Event] = [Needled(ship.name, tuple(failures))] if failures else []
    while ship.boxes_left:
        if ship.rows_done > ship.rows_checked:
            ship, check = _check(ship, dice)
            events.append(check)
            failures += check.rolls
        blasts, failures = [failure for failure in failures if failure.blast], []
        if not blasts:
            return ship, events
        cause = listing(blast.system for blast in blasts)
        ship, hit = mark(ship, 0, sum(blast.blast for blast in blasts), cause)
        events.append(hit)
    ship = replace(ship, destroyed=True, rows_checked=ship.rows_done)
    return ship, [*events, Destroyed(ship.name)]


def _fail(system: System, face: int) -> tuple[System, CheckRoll]:
    after, blast = KINDS[system.kind].fail(system)
    return after, CheckRoll(system.id, face, after.state, system.charge, blast)


def _needles(ship: Ship) -> tuple[Ship, list[CheckRoll]]:
    failures = []
    for system_id in ship.needle_hits:
        if (system := ship.system(system_id)).working:
            after, failure = _fail(system, 6)
            ship = ship.with_systems(replace(after, needled=True)).committed()
            failures.append(failure)
    return replace(ship, needle_hits=()) if ship.needle_hits else ship, failures


def _check(ship: Ship, dice: Dice) -> tuple[Ship, Checked]:
    row = ship.rows_done
    extra = row - ship.rows_checked - 1
    rolls, failed = [], []
    for system in (system for system in ship.systems if system.working):
        roll = CheckRoll(system.id, dice.roll())
        if roll.face + extra >= fails_on(row):
            after, roll = _fail(system, roll.face)
            failed.append(after)
        rolls.append(roll)
    ship = replace(ship.with_systems(*failed), rows_checked=row)
    return ship, Checked(ship.name, row, fails_on(row), extra, tuple(rolls))


def strike(battle: Battle, ship: Ship, damage: int, piercing: int, dice: Dice) -> Result:
    """One attack's damage to one ship."""
    ship, hit = mark(ship, damage, piercing)
    events: list[Event] = []
    if not battle.simultaneous:
        ship, events = resolve(ship, dice)
    elif ship.check_waiting:
        events = [Pending(ship.name, doomed=not ship.boxes_left)]
    return battle.with_ships(ship), [hit, *events]


def take_damage(battle: Battle, ship: Ship, amount: int, dice: Dice) -> Result:
    """Damage from something that the bot does not play."""
    if not 1 <= amount <= limits.DAMAGE:
        raise Refusal(f"The amount of damage is from 1 to {limits.DAMAGE:,}, not {amount}.")
    return strike(battle, ship, amount, 0, dice)
