"""Ships from a command's `systems` or `file` option, or from a form."""

from collections.abc import Mapping
from functools import partial

import discord

from bot.rules import limits
from bot.rules.actions import Recruit
from bot.rules.refusal import Refusal
from bot.shipyard.files import check_size, read_file
from bot.shipyard.notation import EXAMPLE, read_sheet
from cogs.ui.base import Interaction
from cogs.ui.forms import Box, Form

# Reading a bigger file would hold up other commands.
SMALL_FILE = 32 * 1024


def one_source(**sources: object) -> None:
    given = [name for name, value in sources.items() if value is not None]
    if len(given) > 1:
        raise Refusal(f"You gave both {given[0]} and {given[1]}. Give one of them.")


async def given_sheets(
    interaction: Interaction, systems: str | None, file: discord.Attachment | None
) -> list[Recruit]:
    """The ships in a command's options; none if it has neither option."""
    one_source(systems=systems, file=file)
    if systems is not None:
        return [read_sheet(systems)]
    return await _read_upload(interaction, file) if file else []


async def _read_upload(interaction: Interaction, file: discord.Attachment) -> list[Recruit]:
    check_size(file.size)
    await interaction.response.defer(ephemeral=True)
    try:
        data = await file.read()
    except discord.HTTPException:
        raise Refusal("Discord would not hand that file over. Attach it again.") from None
    if len(data) < SMALL_FILE:
        return read_file(data)
    return await interaction.client.worker.run(interaction.user.id, partial(read_file, data))


async def ask_for_sheet(
    interaction: Interaction, name: str | None, verb: str, *args: object
) -> None:
    sheet = Form("A ship's sheet", verb, *args)
    sheet.ask("Name", Box(custom_id="name", default=name, required=False, max_length=limits.NAME))
    long = discord.TextStyle.paragraph
    systems = Box(custom_id="systems", style=long, placeholder=EXAMPLE, max_length=4000)
    sheet.ask("Systems, separated by commas", systems)
    await sheet.open(interaction)


def read_sheet_form(values: Mapping[str, str]) -> tuple[str | None, list[Recruit]]:
    return values.get("name", "").strip() or None, [read_sheet(values["systems"])]
