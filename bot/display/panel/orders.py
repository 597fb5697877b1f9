"""The panel of the orders phase: each ship's figures, its legal orders, and the plot."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from bot.display.card import Card
from bot.display.panel.controls import Controls
from bot.display.panel.launch_list import list_launches
from bot.display.panel.launches import has_launches
from bot.display.panel.plot import plot
from bot.display.text import name_in_line
from bot.records import Button, Option
from bot.rules.actions import Order
from bot.rules.map.movement import (
    MOST_PIVOT,
    fault,
    limits_of,
    move,
    thrust_limits,
    written_order,
    written_orders,
)
from bot.rules.names import plural
from bot.rules.ships.ship import Ship


def offer_orders(card: Card, controls: Controls) -> None:
    battle, fleet = controls.battle, controls.fleet
    card.title = f"Your orders for turn {battle.turn}"
    written = {ship.id: written_order(battle, ship) for ship in fleet}
    if not controls.is_done:
        card.lines.append("Pick a turn and a speed, then press Done.")
    for heading, is_ordered in (("Ordered", True), ("No order, so straight on", False)):
        ships = [ship for ship in controls.listed if bool(written[ship.id]) == is_ordered]
        card.add(heading, (_line(controls, ship, written[ship.id]) for ship in ships))
    orders = [(ship, written[ship.id] or Order()) for ship in controls.selected]
    card.menus += controls.ship_menu(list(map(limits_of, fleet)), "One order for the whole fleet")
    card.menus += controls.menu("Turn", "steer", list(_turns(orders)))
    card.menus += controls.menu("Speed", "thrust", list(_speeds(orders)))
    typing = Button("Type orders", "orders", (controls.situation.moment,))
    card.buttons = [controls.finish(), typing]
    if has_launches(controls):
        suggested = list_launches(card, controls)
        card.buttons = [
            controls.finish(),
            *suggested,
            controls.button("Launches", "launches"),
            typing,
        ]
    aiming = [ship for ship in fleet if written_orders(battle, ship).launches]
    card.picture = plot(battle, controls.situation.seat, aiming if len(aiming) <= 3 else ())


def _line(controls: Controls, ship: Ship, order: Order | None) -> str:
    assert ship.position
    was, (_, moved) = ship.position, move(ship, order)
    now = moved.position
    course = f"{was.course}" + (f"→{now.course}" if now.course != was.course else "")
    speed = f"{was.speed}" + (f"→{now.speed}" if now.speed != was.speed else "")
    given = f" `{order}`" if order else ""
    figures = f"course {course}, speed {speed}, thrust {thrust_limits(ship)[0]}"
    failed = f"\n⚠️ That {moved.failed}, so it will go straight on." if moved.failed else ""
    return f"{name_in_line(controls.battle, ship)}{given}\n↳ {figures}{failed}"


def _turns(orders: list[tuple[Ship, Order]]) -> Iterator[Option]:
    most = max(MOST_PIVOT // 2 + 1, *(thrust_limits(ship)[1] for ship, _ in orders))
    for steer in sorted(range(-most, most + 1), key=abs):
        label = f"{'Port' if steer < 0 else 'Starboard'} {abs(steer)}" if steer else "No turn"
        yield from _option(label, steer, orders, partial(replace, steer=steer))


def _speeds(orders: list[tuple[Ship, Order]]) -> Iterator[Option]:
    most = max(thrust_limits(ship)[0] for ship, _ in orders)
    for thrust in sorted(range(most, -most - 1, -1), key=lambda n: (n < 0, abs(n))):
        label = f"Speed {thrust:+}" if thrust else "Same speed"
        yield from _option(label, thrust, orders, partial(replace, thrust=thrust))


def _option(
    label: str, value: int, orders: list[tuple[Ship, Order]], amend: Callable[[Order], Order]
) -> Iterator[Option]:
    """Nothing, if none of the ships could do that with the rest of its order."""
    able = [(ship, amend(order)) for ship, order in orders if not fault(ship, amend(order))]
    if not able:
        return
    detail = f"{plural(len(orders) - len(able), 'ship')} cannot" if len(able) < len(orders) else ""
    if len(orders) == 1:
        after = move(*able[0])[1].position
        detail = f"course {after.course}, speed {after.speed}"
    yield Option(label, str(value), detail, all(amend(order) == order for _, order in orders))
