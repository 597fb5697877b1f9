"""`write`, with which each kind of event registers how it is written into a card."""

from functools import singledispatch

from bot.display.card import Card
from bot.display.text import Users
from bot.rules.events import Event


@singledispatch
def write(event: Event, card: Card, users: Users) -> None:
    raise NotImplementedError(type(event))
