"""`/orders`. They are sealed: nothing about them is logged or posted until the ships move."""

import re
from collections.abc import Sequence

from bot.referee.commit import save_secretly
from bot.referee.context import Context
from bot.rules import turn
from bot.rules.actions import WriteOrder
from bot.rules.dice import Dice
from bot.rules.engine import apply, check_own_secret
from bot.rules.map.movement import read_order
from bot.rules.names import fold, quote
from bot.rules.refusal import Refusal
from bot.rules.ships.ship import Ship


def ships_to_order(context: Context, typed: str | None) -> list[Ship]:
    """The ship named, or all the caller's. Refuses if they cannot be given orders now."""
    context.require_battle()
    turn.check_phase(context.battle, WriteOrder)
    ships = [context.ship(typed)] if typed or not context.fleet else context.fleet
    check_own_secret(context.battle, context.seat, ships[0].id)
    return ships


def read_lines(text: str, names: Sequence[str]) -> list[tuple[str | int | None, str]]:
    """A fleet's orders, a ship and its order to each line."""
    longest_first = sorted(map(fold, names), key=len, reverse=True)
    pairs: list[tuple[str | int | None, str]] = []
    for line in filter(None, map(fold, text.splitlines())):
        name, colon, order = line.rpartition(":")
        if not colon:
            name = next((n for n in longest_first if re.match(rf"{re.escape(n)}( |$)", line)), "")
            order = line.removeprefix(name)
        if not name:
            raise Refusal(f"{quote(line)} does not name one of your ships.", f"{names[0]}: P2+4")
        pairs.append((name, order))
    return pairs


def write(context: Context, given: Sequence[tuple[str | int | None, str]]) -> None:
    """Seal all the orders or none. Each ship is given by its id or its name, or is left out."""
    ships_to_order(context, None)
    battle, ordered = context.battle, set()
    for which, text in given:
        ship = battle.live_ship(which) if isinstance(which, int) else context.ship(which)
        if ship.id in ordered:
            raise Refusal(f"{ship.name} has two orders. Give it one.")
        ordered.add(ship.id)
        battle, _ = apply(battle, context.seat, WriteOrder(ship.id, read_order(text)), Dice())
    save_secretly(context, battle)
