"""Gets cards to Discord."""

import logging
from collections.abc import Awaitable, Callable

import discord

from bot.display.card import Card
from bot.display.reports import report_card
from bot.rules.post import Post
from bot.worker import Worker

log = logging.getLogger("firecon")
Edit = Callable[..., Awaitable[object]]


class Courier:
    def __init__(self, client: discord.Client, worker: Worker) -> None:
        self._client, self._worker = client, worker

    async def announce(self, channel: int, posts: list[Post]) -> None:
        """Post unasked. An archived thread is not in the cache, but can be sent to by its id."""
        for card in map(report_card, posts):
            try:
                sent = await self._client.get_partial_messageable(channel).send(**card.message())
            except discord.HTTPException as failure:
                log.warning("Could not post in channel %s (HTTP %s)", channel, failure.status)
            else:
                await self._illustrate(card, sent.edit)

    async def show(
        self, interaction: discord.Interaction, card: Card, private: bool = False
    ) -> None:
        await self._illustrate(card, await self._reply(interaction, card, private))

    async def post(self, interaction: discord.Interaction, posts: list[Post]) -> None:
        if interaction.response.is_done():
            # The first message after a private defer is private, whatever it asks to be.
            await self.show(interaction, Card(lines=["Done. The result is below."]), private=True)
        for post in posts:
            await self.show(interaction, report_card(post))

    async def _reply(self, interaction: discord.Interaction, card: Card, private: bool) -> Edit:
        if interaction.response.is_done():
            sent = await interaction.followup.send(**card.message(), ephemeral=private, wait=True)
            return sent.edit
        await interaction.response.send_message(**card.message(), ephemeral=private)
        return interaction.edit_original_response

    async def _illustrate(self, card: Card, edit: Edit) -> None:
        if card.picture is None:
            return
        try:
            await edit(**card.edit(await self._worker.run(card.picture)))
        except Exception:  # the text is out already, and says all that the picture would
            log.exception("A picture could not be added")
