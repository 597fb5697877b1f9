"""A report on its way to a channel."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.rules.events import Report
from bot.rules.refusal import Offer


@dataclass(frozen=True, slots=True)
class Person:
    """A Discord user. The name is kept because phones often show a mention as a bare number."""

    id: int
    name: str = ""


@dataclass(frozen=True, slots=True)
class Post:
    report: Report
    offers: tuple[Offer, ...] = ()
    users: Mapping[int, Person] = field(default_factory=dict)  # who sits in each seat
    id: int | None = None  # in the outbox, if it is stored
    token: str | None = field(default=None, repr=False)  # of the interaction that it answers
