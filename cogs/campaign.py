"""/campaign."""

from collections.abc import Awaitable, Callable

from discord import app_commands
from discord.ext import commands

from bot.client import Firecon
from bot.display.campaigns import history_card, roster_card
from bot.records import Message
from bot.referee import campaigns
from bot.referee.context import Context
from bot.referee.queries import autocomplete
from cogs.ui.autocomplete import choices_from
from cogs.ui.base import Interaction, caller, command, live_caller, show
from cogs.ui.components import button

any_campaign = app_commands.autocomplete(campaign=choices_from(autocomplete.campaign))


class Campaigns(
    commands.GroupCog, group_name="campaign", group_description="Ships that carry their damage on"
):
    @command()
    async def create(self, interaction: Interaction, name: str) -> None:
        """Begin a campaign on this server.

        Args:
            name: What to call it
        """
        await _do(interaction, lambda context: campaigns.create(context, name))

    @command()
    @any_campaign
    async def roster(self, interaction: Interaction, campaign: str | None = None) -> None:
        """List the campaign's ships and their damage.

        Args:
            campaign: Which one, if the server has several
        """
        async with interaction.client.referee.look(caller(interaction)) as context:
            found = await campaigns.find(context, campaign)
            roster = await campaigns.hulls(context, found.id)
            failures = await campaigns.failures(context, found.id)
            engaged = await campaigns.engaged(context, found.id, elsewhere=False)
        await show(interaction, roster_card(found.name, roster, failures, engaged))

    @command()
    @any_campaign
    @app_commands.autocomplete(ship=choices_from(autocomplete.roster_ship))
    async def repair(
        self, interaction: Interaction, ship: str, campaign: str | None = None
    ) -> None:
        """Make a ship as new, between battles. For the campaign's creator or a server manager.

        Args:
            ship: A ship on the roster
            campaign: Which one, if the server has several
        """
        await _do(interaction, lambda context: campaigns.repair(context, ship, campaign))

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
    async with interaction.client.referee.look(caller(interaction)) as context:
        found = await campaigns.find(context, campaign)
        entries, buttons = await campaigns.history(context, found, page)
    card = history_card(found.name, entries)
    card.buttons = buttons
    await show(interaction, card, private=page > 0)


async def _do(interaction: Interaction, work: Callable[[Context], Awaitable[Message]]) -> None:
    bot = interaction.client
    message = await bot.referee.transact(await live_caller(interaction), work)
    await bot.delivery.post(interaction, [message])


async def setup(bot: Firecon) -> None:
    await bot.add_cog(Campaigns())
