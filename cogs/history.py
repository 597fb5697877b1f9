"""/undo and /log."""

from discord import app_commands
from discord.ext import commands

from bot.client import Firecon
from bot.display.log import log_card
from bot.referee import suggest
from bot.referee.history import Undo, log_page, logged_ship
from bot.rules.refusal import Refusal
from cogs.base import Interaction, caller, command, play, show
from cogs.hints import hint
from cogs.pressing import button


class History(commands.Cog):
    @command()
    async def undo(self, interaction: Interaction) -> None:
        """Take back the last action. Needs a referee or approval."""
        await play(interaction, Undo())

    @command()
    @app_commands.autocomplete(ship=hint(suggest.any_ship))
    async def log(
        self, interaction: Interaction, ship: str | None = None, turn: int | None = None
    ) -> None:
        """What has happened, with every die.

        Args:
            ship: Only what involves this ship
            turn: Only this turn
        """
        async with interaction.client.referee.look(caller(interaction)) as table:
            page = await log_page(table, logged_ship(table, ship) if ship else None, turn)
        users = table.current_or_last().users
        await show(interaction, log_card(page.entries, page.offers, users), private=True)


@button("log")
async def page_button(
    interaction: Interaction, moment: str, actions: str, ship: str, turn: str, number: str
) -> None:
    async with interaction.client.referee.look(caller(interaction)) as table:
        record = table.current_or_last()
        if (moment, int(actions)) != (table.moment, record.actions):
            raise Refusal("The log has grown since that page, so the button did nothing.", "/log")
        page = await log_page(
            table, int(ship) if ship else None, int(turn) if turn else None, int(number)
        )
    await interaction.response.edit_message(
        **log_card(page.entries, page.offers, record.users).edit()
    )


async def setup(bot: Firecon) -> None:
    await bot.add_cog(History())
