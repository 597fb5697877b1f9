"""Writing secret orders. They are not actions, and nothing about them is ever posted."""

import re
from collections.abc import Sequence

from bot.referee import clock
from bot.referee.table import Table
from bot.rules.deployment import require_map
from bot.rules.movement import Order, check_order, read_order
from bot.rules.names import fold, quote
from bot.rules.refusal import Refusal
from bot.rules.ship import Ship
from bot.store import battles, orders


def ships_to_order(table: Table, typed: str | int | None) -> list[Ship]:
    table.require_battle()
    require_map(table.battle)
    if table.battle.phase != "orders":
        now = "in set-up" if table.battle.phase == "setup" else "in the fire phase"
        raise Refusal(f"The battle is {now}. Orders come when everyone is done.", "/status")
    ships = [table.ship(typed)] if typed or not table.fleet else table.fleet
    if ships[0].seat != table.seat:
        raise Refusal(
            f"{ships[0].name} is not your ship. Orders are secret, so only its captain writes them."
        )
    return ships


async def own_orders(table: Table) -> dict[int, Order]:
    written = await orders.written(table.db, table.record.id, table.battle.turn)
    return {ship.number: written[ship.number] for ship in table.fleet if ship.number in written}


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


async def write(table: Table, given: Sequence[tuple[str | int | None, str]]) -> dict[int, Order]:
    """Stores all of them or none, and returns all the caller's orders for this turn."""
    ships_to_order(table, None)
    new: dict[int, Order] = {}
    for name, text in given:
        (ship,) = ships_to_order(table, name) if name else [table.ship(None)]
        if ship.number in new:
            raise Refusal(f"{ship.name} has two orders. Give it one.")
        new[ship.number] = read_order(text)
        check_order(ship, new[ship.number])
    record = table.record
    await orders.write(table.db, record.id, table.battle.turn, new)
    table.mark_present(table.seat)
    clock.wind(record, table.battle, table.now)
    battles.save(table.db, record, table.battle)
    return await own_orders(table)
