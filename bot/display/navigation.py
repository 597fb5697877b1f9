"""How movement reads: revealed orders, the map, and a captain's private plot."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from bot.display.business import phase_name, say
from bot.display.card import GREEN, Card
from bot.display.pictures.star_map import Focus, draw_map
from bot.display.telling import tell
from bot.display.text import Users, bold, plain, whereabouts
from bot.rules.arcs import ARCS
from bot.rules.battle import Battle
from bot.rules.deployment import chart
from bot.rules.events import Charted, Moved, Placed
from bot.rules.movement import Order, limits_of, move
from bot.rules.pricing import figure
from bot.rules.ship import Ship
from bot.rules.sighting import measure


@tell.register
def _moved(event: Moved, card: Card, users: Users) -> None:
    order = {"": "no order", "-": "straight on"}.get(event.order, f"`{event.order}`")
    failed = f" now {event.failed}, so straight on" if event.failed else ""
    card.add(
        "Movement", [f"{bold(event.ship)} {order}{failed}", f"→ {whereabouts(event.position)}"]
    )


@tell.register
def _placed(event: Placed, card: Card, users: Users) -> None:
    say(card, f"{plain(event.ship)} is placed", whereabouts(event.position))


@tell.register
def _charted(event: Charted, card: Card, users: Users) -> None:
    card.picture = partial(draw_map, event, phase_name(event.turn, event.phase))


def map_card(battle: Battle, viewer: Ship | None) -> Card:
    charted, title = chart(battle), phase_name(battle.turn, battle.phase)
    card, focus = Card(f"Map · {title}"), None
    for ship, mark in zip(battle.present, charted.marks, strict=True):
        label = f"`{mark.number}` {bold(ship.name)}" if mark.number else bold(ship.name)
        lines = [f"{label} {'wreck' if mark.wreck else whereabouts(mark.position)}"]
        if ship is viewer:
            focus = Focus(mark, ARCS[ship.frame.edition])
        elif viewer and ship.live and (found := measure(viewer, ship)):
            lines.append(f"↳ range {figure(found[0])}, arc {'/'.join(found[1])}")
        card.add(f"As seen from {plain(viewer.name)}" if viewer else "Ships", lines)
    card.picture = partial(draw_map, charted, title, (), focus)
    return card


def plot_card(battle: Battle, fleet: Sequence[Ship], orders: Mapping[int, Order]) -> Card:
    card = Card(f"Your orders for turn {battle.turn}", colour=GREEN)
    card.lines = ["You can change them until the ships move. Press Done when you are ready."]
    charted = chart(battle)
    marks, plots = {mark.name: mark for mark in charted.marks}, []
    for ship in fleet:
        after, event = move(ship, orders.get(ship.number))
        plots.append(replace(marks[ship.name], position=event.position, track=after.track))
        tell(event, card, {})
        if ship.number not in orders:
            card.add("Movement", [f"It has {limits_of(ship)}."])
    card.picture = partial(draw_map, charted, f"Your plot, turn {battle.turn}", plots)
    return card
