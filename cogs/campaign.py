"""/campaign."""

from collections.abc import Awaitable, Callable

from discord import app_commands
from discord.ext import commands

from bot.client import Firecon
from bot.display.campaigns import history_card, roster_card
from bot.referee import campaigns, suggest
from bot.referee.table import Table
from bot.rules.post import Post
from cogs.base import Interaction, caller, command, live_caller, show
from cogs.hints import hint
from cogs.pressing import button

any_campaign = app_commands.autocomplete(campaign=hint(suggest.campaign))


class Campaigns(
    commands.GroupCog, group_name="campaign", group_description="Ships that carry their damage on"
):
    @command()
    async def create(self, interaction: Interaction, name: str) -> None:
        """Begin a campaign on this server.

        Args:
            name: What to call it
        """
        await _do(interaction, lambda table: campaigns.create(table, name))

    @command()
    @any_campaign
    async def roster(self, interaction: Interaction, campaign: str | None = None) -> None:
        """List the campaign's ships and their damage.

        Args:
            campaign: Which one, if the server has several
        """
        async with interaction.client.referee.look(caller(interaction)) as table:
            found = await campaigns.find(table, campaign)
            roster = await campaigns.hulls(table, found.id)
            failures = await campaigns.failures(table, found.id)
            engaged = await campaigns.engaged(table, found.id, elsewhere=False)
        await show(interaction, roster_card(found.name, roster, failures, engaged))

    @command()
    @any_campaign
    @app_commands.autocomplete(ship=hint(suggest.roster_ship))
    async def repair(
        self, interaction: Interaction, ship: str, campaign: str | None = None
    ) -> None:
        """Make a ship as new, between battles. For the campaign's creator or a server manager.

        Args:
            ship: A ship on the roster
            campaign: Which one, if the server has several
        """
        await _do(interaction, lambda table: campaigns.repair(table, ship, campaign))

    @command()
    @any_campaign
    async def history(self, interaction: Interaction, campaign: str | None = None) -> None:
        """The campaign's battles and repairs.

        Args:
            campaign: Which one, if the server has several
        """
        await _history(interaction, campaign, 0)


@button("history")
async def history_button(interaction: Interaction, page: str, *name: str) -> None:
    await _history(interaction, ":".join(name), int(page))


async def _history(interaction: Interaction, campaign: str | None, page: int) -> None:
    async with interaction.client.referee.look(caller(interaction)) as table:
        found = await campaigns.find(table, campaign)
        chapters, offers = await campaigns.history(table, found, page)
    card = history_card(found.name, chapters)
    card.offers = offers
    await show(interaction, card, private=page > 0)


async def _do(interaction: Interaction, work: Callable[[Table], Awaitable[Post]]) -> None:
    bot = interaction.client
    post = await bot.referee.at_table(await live_caller(interaction), work)
    await bot.courier.post(interaction, [post])


async def setup(bot: Firecon) -> None:
    await bot.add_cog(Campaigns())
