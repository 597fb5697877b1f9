"""/power and /repair."""

from discord import app_commands
from discord.ext import commands

from bot.client import Firecon
from bot.referee import suggest
from bot.referee.engineering import OrderWave, Repair, Split
from bot.rules.ship import WaveMode
from cogs.base import Interaction, command, play
from cogs.hints import hint
from cogs.pasted import unpack


class Power(commands.GroupCog, group_name="power", group_description="Direct a ship's energy"):
    @command()
    @app_commands.autocomplete(
        to=hint(suggest.shares, open_ended=True), ship=hint(suggest.own_ship)
    )
    async def split(self, interaction: Interaction, to: str, ship: str | None = None) -> None:
        """Divide this turn's new energy between your capacitors.

        Args:
            to: New points for each capacitor, such as cap4=2 cap6=1
            ship: Which ship, if you have several
        """
        await play(interaction, Split(**unpack("power split", {"to": to, "ship": ship})))

    @command()
    @app_commands.autocomplete(ship=hint(suggest.own_ship))
    async def wavegun(
        self,
        interaction: Interaction,
        mode: WaveMode,
        amount: int | None = None,
        ship: str | None = None,
    ) -> None:
        """Say how your Wave Gun charges from now on.

        Args:
            mode: Roll a die, draw on the capacitors, or stay uncharged
            amount: With capacitors: the most to take each turn
            ship: Which ship, if you have several
        """
        await play(interaction, OrderWave(mode=mode, amount=amount, ship=ship))


class DamageControl(commands.Cog):
    @command()
    @app_commands.autocomplete(system=hint(suggest.job), ship=hint(suggest.own_ship))
    async def repair(
        self,
        interaction: Interaction,
        system: str,
        parties: int | None = None,
        ship: str | None = None,
    ) -> None:
        """Send damage control to a system this turn. Parties that you leave find their own work.

        Args:
            system: What to repair
            parties: How many go (default: all that are free, up to 3)
            ship: Which ship, if you have several
        """
        options = unpack("repair", {"system": system, "parties": parties, "ship": ship})
        await play(interaction, Repair(**options))


async def setup(bot: Firecon) -> None:
    await bot.add_cog(Power())
    await bot.add_cog(DamageControl())
