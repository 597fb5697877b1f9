"""/forget."""

from discord.ext import commands

from bot.client import Firecon
from bot.display.card import GREY, Card
from bot.referee.forgetting import warning
from cogs.base import Interaction, caller, command, live_caller, show
from cogs.pressing import button


class Privacy(commands.Cog):
    @command()
    async def forget(self, interaction: Interaction) -> None:
        """Erase your designs, and your link to every battle. Asks you to confirm."""
        async with interaction.client.referee.look(caller(interaction)) as table:
            raise await warning(table)


@button("forget")
async def forget_button(interaction: Interaction, asked_at: str, held: str) -> None:
    bot = interaction.client
    closed = await bot.referee.forget(await live_caller(interaction), int(asked_at), int(held))
    try:
        lines = ["Messages already posted stay in their channels, as any message does."]
        await show(interaction, Card("You are forgotten", lines, GREY), private=True)
    finally:
        for channel, posts in closed.items():
            await bot.courier.announce(channel, posts)


async def setup(bot: Firecon) -> None:
    await bot.add_cog(Privacy())
