"""/forget, and noticing servers and channels that have gone."""

import discord
from discord.ext import commands

from bot.client import Firecon
from bot.display.card import GREY, Card
from bot.referee import privacy
from cogs.base import Interaction, caller, command, show
from cogs.pressing import button

UNKNOWN_CHANNEL = 10003


class Privacy(commands.Cog):
    def __init__(self, bot: Firecon) -> None:
        self.bot = bot

    @command()
    async def forget(self, interaction: Interaction) -> None:
        """Erase your designs, and your link to every battle. Asks you to confirm."""
        async with self.bot.referee.look(caller(interaction)) as table:
            raise await privacy.warning(table)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.bot.referee.departed("guild", guild.id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.bot.referee.returned(guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.bot.referee.departed("channel", channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, payload: discord.RawThreadDeleteEvent) -> None:
        await self.bot.referee.departed("channel", payload.thread_id)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Catch up on what came and went while the bot was off."""
        referee = self.bot.referee
        for guild_id, channel in await referee.places():
            guild = self.bot.get_guild(guild_id)  # an unavailable server is still listed
            if channel is None:
                await (referee.returned(guild_id) if guild else referee.departed("guild", guild_id))
            elif guild and not guild.unavailable and await self._deleted(guild, channel):
                await referee.departed("channel", channel)

    async def _deleted(self, guild: discord.Guild, channel: int) -> bool:
        """An archived thread is missing from the cache too, so Discord has to be asked."""
        try:
            return not (
                guild.get_channel_or_thread(channel) or await self.bot.fetch_channel(channel)
            )
        except discord.HTTPException as failure:
            return failure.code == UNKNOWN_CHANNEL


@button("forget")
async def forget_button(interaction: Interaction, asked_at: str, held: str) -> None:
    bot = interaction.client
    posts = await bot.referee.at_table(
        caller(interaction), lambda table: privacy.forget(table, int(asked_at), int(held))
    )
    try:
        lines = ["Messages already posted stay in their channels, as any message does."]
        await show(interaction, Card("You are forgotten", lines, GREY), private=True)
    finally:
        for channel, closed in posts.items():
            await bot.courier.announce(channel, closed)
        bot.timekeeper.wake()
        await bot.database.scrub()


async def setup(bot: Firecon) -> None:
    await bot.add_cog(Privacy(bot))
