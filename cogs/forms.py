"""What every form shares: its boxes, and the way that it fails."""

from typing import Any

import discord

from bot.rules.refusal import Refusal
from cogs.base import Interaction

OPEN_SECONDS = 24 * 3600


class Form(discord.ui.Modal):
    def __init__(self, interaction: Interaction, title: str) -> None:
        custom_id = f"form:{interaction.client.run_id}:{interaction.id}"
        super().__init__(title=title, timeout=OPEN_SECONDS, custom_id=custom_id)
        self._boxes: list[discord.ui.TextInput[Form]] = []

    def ask(self, label: str, box: "discord.ui.TextInput[Form]", help_: str | None = None) -> None:
        self._boxes.append(box)
        self.add_item(discord.ui.Label(text=label, description=help_, component=box))

    @property
    def values(self) -> list[str]:
        return [box.value for box in self._boxes]

    def typed(self) -> str:
        return "\n".join(filter(None, self.values))

    async def submitted(self, interaction: Interaction) -> None:
        raise NotImplementedError

    async def on_submit(self, interaction: Interaction, /) -> None:  # type: ignore[override]
        await interaction.client.attend(interaction, lambda: self._keeping_the_text(interaction))

    async def _keeping_the_text(self, interaction: Interaction) -> None:
        try:
            await self.submitted(interaction)
        except Refusal as refusal:
            raise _handing_back(refusal, self.typed()) from None


def _handing_back(refusal: Refusal, typed: str) -> Refusal:
    """The form has closed, and what was typed into it would be lost."""
    return Refusal(f"{refusal.message}\n\nNothing was kept. You wrote:\n{typed}", refusal.example)


async def answer_orphan(interaction: Interaction) -> None:
    """A form lives in memory, so one opened before a restart has nobody waiting for it."""
    data: Any = interaction.data
    ours = f"form:{interaction.client.run_id}:"
    if interaction.type is discord.InteractionType.modal_submit and not data[
        "custom_id"
    ].startswith(ours):
        typed = "\n".join(label["component"]["value"] or "" for label in data["components"])
        refusal = Refusal("The bot restarted while that form was open. Open it again.")
        await interaction.client.on_failure(interaction, _handing_back(refusal, typed.strip()))
