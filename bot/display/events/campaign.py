"""A campaign's founding, and its repairs."""

from bot.display.card import GREEN, Card
from bot.display.events.registry import write
from bot.display.text import Users, plain
from bot.rules.events import Founded, Refitted
from bot.rules.names import listing, plural


def repaired_parts(event: Refitted) -> str:
    boxes = [plural(event.boxes, "box", "boxes")] if event.boxes else []
    fighters = [plural(event.fighters, "fighter")] if event.fighters else []
    return listing([*boxes, *event.systems, *fighters])


@write.register
def _refitted(event: Refitted, card: Card, users: Users) -> None:
    card.head(f"{plain(event.ship)} is repaired", GREEN)
    card.lines.append(f"Made good: {repaired_parts(event)}.")


@write.register
def _founded(event: Founded, card: Card, users: Users) -> None:
    card.head(f"The campaign {plain(event.campaign)} begins", GREEN)
    card.lines += [
        "Fight its first battle with `/battle start`, and pick it under campaign.",
        "When a battle ends, its ships join the roster with their damage.",
    ]
