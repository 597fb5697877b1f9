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
        values = [value for value in hints if len(value) <= LENGTH]
        return [
            Choice(name=DETAIL.join(filter(None, (value, hints[value])))[:LENGTH], value=value)
            for value in _fitting(typed, values)[:CHOICES]
        ]

    return complete


def _fitting(typed: str, values: list[str]) -> list[str]:
    strict, loose = fold(typed), squash(typed)
    found = [value for value in values if strict in fold(value)]
    found = found or [value for value in values if loose and loose in squash(value)]
    return sorted(found, key=lambda value: fold(value) != strict)
