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

FORM_SECONDS = 24 * 3600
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
        await interaction.response.send_modal(SheetForm(name, then))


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


class SheetForm(discord.ui.Modal):
    def __init__(self, name: str | None, then: Then) -> None:
        super().__init__(title="A ship's sheet", timeout=FORM_SECONDS)
        self._then = then
        self._name = discord.ui.TextInput[SheetForm](
            custom_id="name", default=name, required=False, max_length=limits.NAME
        )
        self._systems = discord.ui.TextInput[SheetForm](
            custom_id="systems",
            style=discord.TextStyle.paragraph,
            placeholder=EXAMPLE,
            max_length=4000,
        )
        self.add_item(discord.ui.Label(text="Name", component=self._name))
        self.add_item(
            discord.ui.Label(text="Systems, separated by commas", component=self._systems)
        )

    async def on_submit(self, interaction: Interaction, /) -> None:  # type: ignore[override]
        typed = self._systems.value
        try:
            await self._then(interaction, self._name.value.strip() or None, [read_sheet(typed)])
        except Refusal as refusal:
            # The form has closed, so hand back what was typed into it.
            message = f"{refusal.message}\n\nYour sheet, to copy:\n{typed}"
            await interaction.client.on_failure(interaction, Refusal(message, refusal.example))

    async def on_error(self, interaction: Interaction, error: Exception, /) -> None:  # type: ignore[override]
        await interaction.client.on_failure(interaction, error)
