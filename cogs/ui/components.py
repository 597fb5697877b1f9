"""Routes a press by its custom_id, so that buttons and menus work after a restart."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import discord

from bot.rules.refusal import Refusal
from cogs.ui.base import Interaction

Press = TypeVar("Press", bound=Callable[..., Awaitable[None]])
_PRESSES: dict[str, Callable[..., Awaitable[None]]] = {}


def button(verb: str) -> Callable[[Press], Press]:
    """Handles the controls with this verb. It is passed their arguments, and a menu's picks."""

    def register(handler: Press) -> Press:
        _PRESSES[verb] = handler
        return handler

    return register


async def route_press(interaction: Interaction) -> None:
    if interaction.type is not discord.InteractionType.component:
        return
    data: Any = interaction.data
    _, verb, *args = data["custom_id"].split(":")
    handler, picks = _PRESSES.get(verb, _unknown), data.get("values", ())
    await interaction.client.attend(interaction, lambda: handler(interaction, *args, *picks))


async def _unknown(interaction: Interaction, *args: str) -> None:
    raise Refusal("That button is from another version of the bot.", "/status")
