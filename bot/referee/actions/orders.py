"""`/orders`. They are sealed: nothing about them is logged or posted until the ships move."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress

from bot.records import Secret
from bot.referee import commit
from bot.referee.context import Context
from bot.rules import turn
from bot.rules.actions import Order, WriteOrder
from bot.rules.engine import check_own_secret
from bot.rules.map.movement import read_order_for, write_order, written_order
from bot.rules.names import fold, quote
from bot.rules.refusal import Refusal
from bot.rules.ships.ship import Ship
from bot.store import drafts

Line = tuple[int | None, str]  # a ship's id, or None if the line names none, and what was typed
_FIGURES = re.compile(r" ?(?:\([^()]*\))? ?:? ?")


def ships_to_order(context: Context, typed: str | None) -> list[Ship]:
    """The ship named, or all the caller's. Refuses if they cannot be given orders now."""
    context.require_battle()
    turn.check_phase(context.battle, WriteOrder)
    ships = context.ships(typed or "all")
    check_own_secret(context.battle, context.seat, ships[0].id)
    return ships


async def write(context: Context, ship: str | None, order: str) -> Secret:
    """One order for one ship, or for `all`."""
    ships = ships_to_order(context, ship) if ship else [_only_ship(context)]
    return await _seal_each(context, ships, lambda ship: read_order_for(ship, order))


def _only_ship(context: Context) -> Ship:
    ships_to_order(context, None)
    return context.ship(None)


def order_in(context: Context, typed: str) -> tuple[str | None, str] | None:
    """The ship and order in a `ship` option into which a client has put a whole line, if it has."""
    fleet = ships_to_order(context, None)
    if context.means_all(typed) or any(fold(ship.name) == fold(typed) for ship in fleet):
        return None
    gaps = [gap.start() for gap in re.finditer(" ", typed[:60])]
    readings = [(typed[:at].rstrip(":"), typed[at:]) for at in reversed(gaps)]
    # A number by itself is a ship's before it is a course. `P2` is an order before part of a name.
    readings.insert(len(readings) if re.match(r"\d+ ", typed) else 0, ("", typed))
    for name, order in readings:
        with suppress(Refusal):
            named = context.ships(name) if name else fleet
            if order.strip() and not order.strip().isdigit():
                read_order_for(named[0], order)
                return name or None, order
    return None


async def amend(
    context: Context, ship: int, steer: int | None = None, thrust: int | None = None
) -> Secret:
    """Change the turn or the speed in one ship's order, or with id 0 in every ship's."""
    fleet = ships_to_order(context, None)

    def changed(ship: Ship) -> Order:
        old = written_order(context.battle, ship) or Order()
        return Order(
            old.steer if steer is None else steer, old.thrust if thrust is None else thrust
        )

    return await _seal_each(context, [s for s in fleet if ship in (0, s.id)], changed)


async def _seal_each(
    context: Context, ships: list[Ship], order_for: Callable[[Ship], Order]
) -> Secret:
    """A ship that cannot obey is named, and the others' orders stand."""
    good, refusals = list[WriteOrder](), list[Refusal]()
    for ship in ships:
        try:
            good.append(_checked(context, ship, order_for(ship)))
        except Refusal as refusal:
            refusals.append(refusal)
    notes = tuple(dict.fromkeys(refusal.message for refusal in refusals))
    if not good:
        raise Refusal("\n".join(notes[:8]))
    commit.seal(context, good)
    ordered = {action.ship for action in good}
    left = [line for line in await draft(context) if line[0] not in ordered]
    drafts.save(context.db, context.record, context.seat, left)
    return Secret(notes, ships[0].id if len(ships) == 1 else 0)


def _checked(context: Context, ship: Ship, order: Order) -> WriteOrder:
    check_own_secret(context.battle, context.seat, ship.id)
    action = WriteOrder(ship.id, order)
    write_order(context.battle, action)
    return action


def read_lines(context: Context, text: str) -> list[Line]:
    """A fleet's orders: on each line a ship, perhaps its figures in brackets, and its order."""
    longest_first = sorted(context.fleet, key=lambda ship: -len(ship.name))
    lines: list[Line] = []
    for typed in filter(str.strip, text.splitlines()):
        line = fold(typed)
        named = (s for s in longest_first if re.match(rf"{re.escape(fold(s.name))}([ :(]|$)", line))
        if ship := next(named, None):
            rest = line.removeprefix(fold(ship.name))
        else:
            name, _, rest = line.partition(":" if ":" in line else " ")
            with suppress(Refusal):
                ship = context.battle.find(name.partition("(")[0])
        lines.append((ship.id, _FIGURES.sub("", rest, count=1).upper()) if ship else (None, typed))
    return lines


async def write_form(context: Context, lines: Iterable[Line]) -> Secret:
    """Seal the good orders. The bad ones are named, and kept to fill the form in again."""
    ships_to_order(context, None)
    good, bad, notes = dict[int, WriteOrder](), list[Line](), list[str]()
    for id_, typed in lines:
        try:
            if id_ is None:
                raise Refusal(f"{quote(typed)} does not start with the name of one of your ships.")
            ship = context.battle.live_ship(id_)
            if id_ in good:
                raise Refusal(f"{ship.name} has two orders, and the first is kept.")
            if typed.strip() or written_order(context.battle, ship):
                good[id_] = _checked(context, ship, read_order_for(ship, typed))
        except Refusal as refusal:
            bad.append((id_, typed))
            named = id_ is None or context.battle.ship(id_).name in refusal.message
            notes.append(refusal.message if named else f"{ship.name}: {refusal.message}")
    commit.seal(context, good.values())
    drafts.save(context.db, context.record, context.seat, bad)
    return Secret(tuple(notes))


async def draft(context: Context) -> list[Line]:
    """What was refused the last time that the caller sent the form in this phase."""
    return await drafts.load(context.db, context.record, context.seat)
