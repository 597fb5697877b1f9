"""/design."""

from collections.abc import Mapping, Sequence

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Firecon
from bot.display.designs import bill_card, library_card, notation_card
from bot.display.text import plain
from bot.records import Question
from bot.referee import designs
from bot.referee.queries import autocomplete
from bot.rules.actions import Recruit
from bot.rules.names import clean_name, listing
from bot.shipyard.builtin import built_in
from bot.shipyard.notation_writer import write_sheet
from cogs.ui.autocomplete import choices_from
from cogs.ui.base import Interaction, answer, caller, command, live_caller, show, view
from cogs.ui.components import button
from cogs.ui.forms import form
from cogs.ui.ship_input import ask_for_sheet, given_sheets, read_sheet_form


class Designs(commands.GroupCog, group_name="design", group_description="Your own ship designs"):
    @command()
    async def check(
        self,
        interaction: Interaction,
        systems: str | None = None,
        file: discord.Attachment | None = None,
    ) -> None:
        """Price a design line by line, and name any rule that it breaks.

        Args:
            systems: Its sheet in a line: mass 30, thrust 4, beam 3 (f)
            file: A text file, or JSON from the ship builder
        """
        if recruits := await given_sheets(interaction, systems, file):
            await _check(interaction, None, recruits)
        else:
            await ask_for_sheet(interaction, None, "check")

    @command()
    async def save(
        self,
        interaction: Interaction,
        name: str,
        systems: str | None = None,
        file: discord.Attachment | None = None,
    ) -> None:
        """Keep a design, to use in any battle on any server.

        Args:
            name: What to call it; a fleet's ships keep their own names
            systems: Its sheet in a line: mass 30, thrust 4, beam 3 (f)
            file: A text file, or JSON from the ship builder
        """
        name = clean_name(name)
        if recruits := await given_sheets(interaction, systems, file):
            await _save(interaction, name, recruits)
        else:
            await ask_for_sheet(interaction, name, "save")

    @command("show")
    @app_commands.autocomplete(design=choices_from(autocomplete.design))
    async def show_(self, interaction: Interaction, design: str) -> None:
        """Show a design in the notation, to copy and change.

        Args:
            design: One of yours, or a built-in one
        """
        async with interaction.client.database.read(interaction.user.id) as db:
            found = designs.find(design, await designs.available(db, interaction.user.id))
        await show(interaction, notation_card(plain(found.name), write_sheet(found)), private=True)

    @command("list")
    async def list_(self, interaction: Interaction) -> None:
        """List your designs and the built-in ones."""
        async with interaction.client.referee.look(caller(interaction)) as context:
            own = await designs.own(context.db, interaction.user.id)
        await show(interaction, library_card(own, built_in(), context.battle.rulings), private=True)

    @command()
    @app_commands.autocomplete(design=choices_from(autocomplete.own_design))
    async def delete(self, interaction: Interaction, design: str) -> None:
        """Delete one of your designs. Ships already built from it stay as they are.

        Args:
            design: The design to delete
        """
        await delete_design(interaction, design)


@button("delete")
async def delete_design(interaction: Interaction, *name: str) -> None:
    user = (await live_caller(interaction)).user.id
    gone = await designs.delete(interaction.client.database, user, ":".join(name))
    if isinstance(gone, Question):
        await answer(interaction, gone)
        return
    card = notation_card(f"{plain(gone.name)} is deleted", write_sheet(gone))
    card.footer = ["Save this sheet again if that was a mistake."]
    await show(interaction, card, private=True)


@form("check")
async def check_form(interaction: Interaction, values: Mapping[str, str]) -> None:
    await _check(interaction, *read_sheet_form(values))


@form("save")
async def save_form(interaction: Interaction, values: Mapping[str, str]) -> None:
    await _save(interaction, *read_sheet_form(values))


async def _check(interaction: Interaction, name: str | None, recruits: Sequence[Recruit]) -> None:
    await show(
        interaction, bill_card(recruits, (await view(interaction)).battle.rulings), private=True
    )


async def _save(interaction: Interaction, name: str | None, recruits: Sequence[Recruit]) -> None:
    rulings, database = (await view(interaction)).battle.rulings, interaction.client.database
    user = (await live_caller(interaction)).user.id
    saved, replaced = await designs.save(database, user, name or "", recruits)
    card = bill_card(saved, rulings)
    card.title = f"Saved {card.title}"
    if replaced:
        card.footer = [
            f"This replaces {listing((d.name for d in replaced), most=3)}: see the file."
        ]
        card.files["replaced.txt"] = "\n\n".join(map(write_sheet, replaced)).encode()
    await show(interaction, card, private=True)


async def setup(bot: Firecon) -> None:
    await bot.add_cog(Designs())
