"""Routes buttons and forms that outlive a run, and answers requests for approval."""

from bot.client import Firecon
from cogs.base import Interaction, live_caller
from cogs.forms import route_form
from cogs.pressing import Button, button


async def _answer(interaction: Interaction, request: str, approved: bool) -> None:
    bot = interaction.client
    posts = await bot.referee.answer(await live_caller(interaction), int(request), approved)
    await bot.courier.post(interaction, posts)


@button("approve")
async def approve(interaction: Interaction, moment: str, request: str) -> None:
    await _answer(interaction, request, approved=True)


@button("decline")
async def decline(interaction: Interaction, moment: str, request: str) -> None:
    await _answer(interaction, request, approved=False)


async def setup(bot: Firecon) -> None:
    bot.add_dynamic_items(Button)
    bot.add_listener(route_form, "on_interaction")
