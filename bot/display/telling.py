"""Tells a report event by event. Each kind of event registers how it reads."""

from functools import singledispatch

from bot.display.card import Card
from bot.display.text import Users
from bot.rules.events import Event


@singledispatch
def tell(event: Event, card: Card, users: Users) -> None:
    raise NotImplementedError(type(event))
