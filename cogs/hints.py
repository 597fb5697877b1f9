"""Autocomplete: fits the referee's suggestions to what has been typed, and to Discord's limits."""

import inspect
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Mapping
from typing import Any

from discord.app_commands import Choice

from bot.referee.table import Table
from bot.rules.names import DETAIL, fold, squash
from bot.rules.refusal import Refusal
from cogs.base import Interaction, caller

CHOICES, LENGTH = 25, 100
Hints = Iterable[tuple[str, str]]
Source = Callable[[Table, Mapping[str, Any]], Hints | Awaitable[Hints]]


def hint(source: Source) -> Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        async with interaction.client.referee.look(caller(interaction)) as table:
            try:
                found = source(table, dict(iter(interaction.namespace)))
                hints = dict(await found if inspect.isawaitable(found) else found)
            except Refusal:  # another option is still half typed
                return []
        return [
            Choice(name=(f"{value}{DETAIL}{detail}" if detail else value)[:LENGTH], value=value)
            for value, detail in hints.items()
            if len(value) <= LENGTH and _fits(typed, value)
        ][:CHOICES]

    return complete


def _fits(typed: str, value: str) -> bool:
    return fold(typed) in fold(value) or bool(squash(typed) and squash(typed) in squash(value))
