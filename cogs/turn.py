"""/energy, /turn and /status."""

from discord.ext import commands

from bot.client import Firecon
from bot.display.standing import status_card
from bot.referee.turns import Done, Energy, Next, TakeBackDone, phase_offers
from cogs.base import Interaction, command, play, press, show, view
from cogs.pressing import button


class Turns(commands.Cog):
    @command()
    async def energy(self, interaction: Interaction, dice: str | None = None) -> None:
        """Finish your turn. When every captain has, all ships charge for the next.

        Args:
            dice: Real dice from your table, if you are the last to finish
        """
        await play(interaction, Energy(dice=dice))

    @command()
    async def status(self, interaction: Interaction) -> None:
        """The turn, who is awaited, and each ship in a line."""
        table = await view(interaction)
        record = table.current_or_last()
        card = status_card(
            record.battle, record.campaign_name, table.awaited, record.deadline, record.users
        )
        card.offers = [table.offer(*offer) for offer in phase_offers(table.battle)]
        await show(interaction, card)


class Turn(commands.GroupCog, group_name="turn", group_description="End a phase"):
    @command()
    async def done(self, interaction: Interaction) -> None:
        """Say that you are done with this phase."""
        await play(interaction, Done())

    @command()
    async def resume(self, interaction: Interaction) -> None:
        """Take back your Done, so that the phase waits for you again."""
        await play(interaction, TakeBackDone())

    @command()
    async def next(self, interaction: Interaction, dice: str | None = None) -> None:
        """End the phase now, for everyone. Needs a referee or approval.

        Args:
            dice: Real dice from your table, such as 4 3 6
        """
        await play(interaction, Next(dice=dice))


@button("done")
async def done_button(interaction: Interaction, moment: str) -> None:
    await press(interaction, moment, lambda table: Done())


@button("resume")
async def resume_button(interaction: Interaction, moment: str) -> None:
    await press(interaction, moment, lambda table: TakeBackDone())


@button("next")
async def next_button(interaction: Interaction, moment: str, dice: str) -> None:
    await press(interaction, moment, lambda table: Next(dice=dice or None))


async def setup(bot: Firecon) -> None:
    await bot.add_cog(Turns())
    await bot.add_cog(Turn())
