"""What every form shares: its boxes, and the way that it fails."""

import discord

from bot.rules.refusal import Refusal
from cogs.base import Interaction

OPEN_SECONDS = 24 * 3600


class Form(discord.ui.Modal):
    def __init__(self, title: str) -> None:
        super().__init__(title=title, timeout=OPEN_SECONDS)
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
            # The form has closed, so hand back what was typed into it.
            message = f"{refusal.message}\n\nNothing was kept. You wrote:\n{self.typed()}"
            raise Refusal(message, refusal.example) from None
