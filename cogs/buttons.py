"""Routes buttons and forms that outlive a run, and answers requests for approval."""

from bot.client import Firecon
from cogs.base import Interaction, caller
from cogs.forms import answer_orphan
from cogs.pressing import Button, button


async def _answer(interaction: Interaction, request: str, approved: bool) -> None:
    bot = interaction.client
    posts = await bot.referee.answer(caller(interaction), int(request), approved)
    await bot.courier.post(interaction, posts)


@button("approve")
async def approve(interaction: Interaction, moment: str, request: str) -> None:
    await _answer(interaction, request, approved=True)


@button("decline")
async def decline(interaction: Interaction, moment: str, request: str) -> None:
    await _answer(interaction, request, approved=False)


async def setup(bot: Firecon) -> None:
    bot.add_dynamic_items(Button)
    bot.add_listener(answer_orphan, "on_interaction")
