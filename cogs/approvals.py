"""The buttons that answer a request or send a stored command, and the routing of all others."""

from bot.client import Firecon
from bot.referee import buttons, pipeline
from cogs.ui.base import Interaction, answer, live_caller, press
from cogs.ui.components import button, route_press
from cogs.ui.forms import route_form


@button("approve")
async def approve(interaction: Interaction, moment: str, request: str) -> None:
    await _answer_request(interaction, int(request), approved=True)


@button("decline")
async def decline(interaction: Interaction, moment: str, request: str) -> None:
    await _answer_request(interaction, int(request), approved=False)


async def _answer_request(interaction: Interaction, id_: int, approved: bool) -> None:
    reply = await interaction.client.referee.play(
        await live_caller(interaction), lambda context: pipeline.answer(context, id_, approved)
    )
    await answer(interaction, reply, ("approve", "decline"))


@button("do")
async def stored_command(interaction: Interaction, moment: str, id_: str) -> None:
    await press(interaction, moment, lambda context: buttons.read_press(context, int(id_)), "do")


async def setup(bot: Firecon) -> None:
    bot.add_listener(route_press, "on_interaction")
    bot.add_listener(route_form, "on_interaction")
