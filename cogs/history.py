"""/undo and /log."""

from discord import app_commands
from discord.ext import commands

from bot.client import Firecon
from bot.display.log import log_card
from bot.referee.actions import battle
from bot.referee.queries import autocomplete
from bot.referee.queries.log import log_page, logged_ship
from bot.rules.refusal import Refusal
from cogs.ui.autocomplete import choices_from
from cogs.ui.base import Interaction, caller, command, play, show
from cogs.ui.components import button


class History(commands.Cog):
    @command()
    async def undo(self, interaction: Interaction) -> None:
        """Take back the last action. Needs a referee or approval."""
        await play(interaction, battle.undo)

    @command()
    @app_commands.autocomplete(ship=choices_from(autocomplete.any_ship))
    async def log(
        self, interaction: Interaction, ship: str | None = None, turn: int | None = None
    ) -> None:
        """What has happened, with every die.

        Args:
            ship: Only what involves this ship
            turn: Only this turn
        """
        async with interaction.client.referee.look(caller(interaction)) as context:
            page = await log_page(context, logged_ship(context, ship) if ship else None, turn)
        users = context.current_or_last().users
        await show(interaction, log_card(page.entries, page.buttons, users), private=True)


@button("log")
async def page_button(
    interaction: Interaction, moment: str, actions: str, ship: str, turn: str, number: str
) -> None:
    async with interaction.client.referee.look(caller(interaction)) as context:
        record = context.current_or_last()
        if (moment, int(actions)) != (context.moment, record.actions):
            raise Refusal("The log has grown since that page, so the button did nothing.", "/log")
        page = await log_page(
            context, int(ship) if ship else None, int(turn) if turn else None, int(number)
        )
    await interaction.response.edit_message(
        **log_card(page.entries, page.buttons, record.users).edit()
    )


async def setup(bot: Firecon) -> None:
    await bot.add_cog(History())
