"""Gets cards to Discord."""

import discord

from bot.display.card import Card
from bot.display.reports import report_card
from bot.rules.post import Post


class Courier:
    async def show(
        self, interaction: discord.Interaction, card: Card, private: bool = False
    ) -> None:
        if interaction.response.is_done():
            await interaction.followup.send(**card.message(), ephemeral=private)
        else:
            await interaction.response.send_message(**card.message(), ephemeral=private)

    async def post(self, interaction: discord.Interaction, posts: list[Post]) -> None:
        if interaction.response.is_done():
            # The first message after a private defer is private, whatever it asks to be.
            await self.show(interaction, Card(lines=["Done. The result is below."]), private=True)
        for post in posts:
            await self.show(interaction, report_card(post))
