"""The buttons that answer a request or send a stored command, and the routing of all others."""

from bot.client import Firecon
from bot.referee import buttons, pipeline
from cogs.ui.base import Interaction, play, press
from cogs.ui.components import RoutedButton, button
from cogs.ui.forms import route_form


@button("approve")
async def approve(interaction: Interaction, moment: str, request: str) -> None:
    await play(interaction, pipeline.answer, int(request), approved=True)


@button("decline")
async def decline(interaction: Interaction, moment: str, request: str) -> None:
    await play(interaction, pipeline.answer, int(request), approved=False)


@button("do")
async def stored_command(interaction: Interaction, moment: str, id_: str) -> None:
    await press(interaction, moment, lambda context: buttons.read_press(context, int(id_)))


async def setup(bot: Firecon) -> None:
    bot.add_dynamic_items(RoutedButton)
    bot.add_listener(route_form, "on_interaction")
