"""Revealed orders, placing a ship, and the map under a report."""

from collections.abc import Sequence
from functools import partial

from bot.display.card import Card
from bot.display.events.battle import announce, phase_name
from bot.display.events.registry import write
from bot.display.pictures.star_map import draw_map
from bot.display.text import Users, bold, plain, whereabouts
from bot.rules.events import Charted, Moved, Placed


@write.register
def _moved(event: Moved, card: Card, users: Users) -> None:
    order = {"": "no order", "-": "straight on"}.get(event.order, f"`{event.order}`")
    failed = f" now {event.failed}, so straight on" if event.failed else ""
    card.add(
        "Movement", [f"{bold(event.ship)} {order}{failed}", f"→ {whereabouts(event.position)}"]
    )


@write.register
def _placed(event: Placed, card: Card, users: Users) -> None:
    announce(card, f"{plain(event.ship)} is placed", whereabouts(event.position))


def charted(event: Charted, card: Card, fire: Sequence[tuple[int, int]]) -> None:
    """`fire` has the ids of each firer and its target."""
    card.picture = partial(draw_map, event, phase_name(event.turn, event.phase), fire=fire)
