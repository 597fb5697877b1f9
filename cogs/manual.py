"""/help."""

from discord.ext import commands

from bot.client import Firecon
from bot.display.help import help_card
from cogs.base import Interaction, command, show


class Manual(commands.Cog):
    @command("help")
    async def help_(self, interaction: Interaction) -> None:
        """How to start playing."""
        await show(interaction, help_card(), private=True)


async def setup(bot: Firecon) -> None:
    await bot.add_cog(Manual())
