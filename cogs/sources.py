"""Ships from a command's `systems` or `file` option, or from a form."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import discord

from bot.rules import limits
from bot.rules.muster import Recruit
from bot.rules.refusal import Refusal
from bot.shipyard.files import check_size, read_file
from bot.shipyard.notation import EXAMPLE, read_sheet
from cogs.base import Interaction
from cogs.forms import Form

# Reading a bigger file would hold up other commands.
SMALL_FILE = 32 * 1024
Then = Callable[[Interaction, str | None, Sequence[Recruit]], Awaitable[None]]


def one_source(**sources: object) -> None:
    given = [name for name, value in sources.items() if value is not None]
    if len(given) > 1:
        raise Refusal(f"You gave both {given[0]} and {given[1]}. Give one of them.")


async def with_sheets(
    interaction: Interaction,
    then: Then,
    name: str | None,
    systems: str | None,
    file: discord.Attachment | None,
) -> None:
    """Read the ships that the player gave, or ask for one with a form, and go on with them."""
    one_source(systems=systems, file=file)
    if systems is not None:
        await then(interaction, name, [read_sheet(systems)])
    elif file is not None:
        await then(interaction, name, await _read_upload(interaction, file))
    else:
        await interaction.response.send_modal(SheetForm(interaction, name, then))


async def _read_upload(interaction: Interaction, file: discord.Attachment) -> list[Recruit]:
    check_size(file.size)
    await interaction.response.defer(ephemeral=True)
    try:
        data = await file.read()
    except discord.HTTPException:
        raise Refusal("Discord would not hand that file over. Attach it again.") from None
    if len(data) < SMALL_FILE:
        return read_file(data)
    return await interaction.client.worker.run(partial(read_file, data))


class SheetForm(Form):
    def __init__(self, interaction: Interaction, name: str | None, then: Then) -> None:
        super().__init__(interaction, "A ship's sheet")
        self._then = then
        box = discord.ui.TextInput[Form]
        self.ask(
            "Name", box(custom_id="name", default=name, required=False, max_length=limits.NAME)
        )
        long = discord.TextStyle.paragraph
        systems = box(custom_id="systems", style=long, placeholder=EXAMPLE, max_length=4000)
        self.ask("Systems, separated by commas", systems)

    async def submitted(self, interaction: Interaction) -> None:
        name, systems = self.values
        await self._then(interaction, name.strip() or None, [read_sheet(systems)])
