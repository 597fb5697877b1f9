"""/fire."""

from discord import app_commands
from discord.ext import commands

from bot.client import Firecon
from bot.referee import suggest
from bot.referee.gunnery import Fire, pressed_fire
from bot.rules.sighting import Attack
from cogs.base import Interaction, command, play, press
from cogs.hints import hint
from cogs.pasted import unpack
from cogs.pressing import button


class Gunnery(commands.Cog):
    @command()
    @app_commands.autocomplete(
        weapon=hint(suggest.weapon, open_ended=True),
        target=hint(suggest.target),
        ship=hint(suggest.own_ship),
        capacitor=hint(suggest.capacitor),
        arc=hint(suggest.arc),
        system=hint(suggest.aimed_system),
    )
    async def fire(
        self,
        interaction: Interaction,
        weapon: str,
        range: float | None = None,
        screens: int | None = None,
        target: str | None = None,
        ship: str | None = None,
        energy: int | None = None,
        capacitor: str | None = None,
        arc: str | None = None,
        system: str | None = None,
        dice: str | None = None,
    ) -> None:
        """Fire one weapon or a volley.

        Args:
            weapon: One (beam3), several (beam3 beam2), or all
            range: Distance to the target, in MU
            screens: The target's screens, if you name no target
            target: The ship to mark the damage on
            ship: The ship that fires, if you have several
            energy: EP for each emitter (default: all it can take)
            capacitor: The capacitor to drain first
            arc: Your arc in which the target lies
            system: The target's system to aim a needle at
            dice: Real dice from your table, such as 4 3 6
        """
        typed = {"weapon": weapon, "range": range, "screens": screens, "target": target}
        typed |= {"energy": energy, "capacitor": capacitor, "arc": arc, "system": system}
        options = unpack("fire", typed | {"ship": ship, "dice": dice})
        ship, dice = options.pop("ship"), options.pop("dice")
        await play(interaction, Fire(attack=Attack(**options), ship=ship, dice=dice))


@button("fire")
async def fire_button(interaction: Interaction, moment: str, *attack: str) -> None:
    await press(interaction, moment, lambda table: pressed_fire(table, *attack))


async def setup(bot: Firecon) -> None:
    await bot.add_cog(Gunnery())
