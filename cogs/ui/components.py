"""Routes a press by its custom_id, so that buttons work after a restart."""

import re
from collections.abc import Awaitable, Callable
from typing import Any, Self, TypeVar

import discord

from bot.rules.refusal import Refusal
from cogs.ui.base import Interaction

Press = TypeVar("Press", bound=Callable[..., Awaitable[None]])
_PRESSES: dict[str, Callable[..., Awaitable[None]]] = {}


def button(verb: str) -> Callable[[Press], Press]:
    """Handles the buttons offered with this verb. It is passed the offer's arguments."""

    def register(handler: Press) -> Press:
        _PRESSES[verb] = handler
        return handler

    return register


class RoutedButton(discord.ui.DynamicItem[discord.ui.Button[Any]], template=r"fc:.*"):
    @classmethod
    async def from_custom_id(
        cls,
        interaction: discord.Interaction[Any],
        item: discord.ui.Item[Any],
        match: re.Match[str],
        /,
    ) -> Self:
        return cls(discord.ui.Button(custom_id=match[0]))

    async def callback(self, interaction: Interaction) -> None:  # type: ignore[override]
        _, verb, *args = self.custom_id.split(":")
        handler = _PRESSES.get(verb, _unknown)
        await interaction.client.attend(interaction, lambda: handler(interaction, *args))


async def _unknown(interaction: Interaction, *args: str) -> None:
    raise Refusal("That button is from another version of the bot.", "/status")
