"""/orders and /map."""

from collections.abc import Callable, Mapping, Sequence

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Firecon
from bot.display.map import map_card, plot_card
from bot.referee.actions import orders
from bot.referee.context import Context
from bot.referee.queries import autocomplete
from bot.rules.actions import Order
from bot.rules.map.deployment import require_map
from bot.rules.map.movement import limits_of, written_order
from bot.rules.ships.ship import Ship
from cogs.ui.autocomplete import choices_from
from cogs.ui.base import Interaction, caller, command, live_caller, show, view
from cogs.ui.components import button
from cogs.ui.forms import Box, Form, form
from cogs.ui.pasted_options import unpack

BOXES = 5
# Fifty of the longest names, each with an order, fit one box.
LINES_A_BOX = 50
Given = Sequence[tuple[str | int | None, str]]  # a ship, and its order as typed


class Orders(commands.Cog):
    @command()
    @app_commands.autocomplete(
        ship=choices_from(autocomplete.fleet),
        order=choices_from(autocomplete.order, open_ended=True),
    )
    async def orders(
        self, interaction: Interaction, ship: str | None = None, order: str | None = None
    ) -> None:
        """Write secret movement orders. With no options, opens a form for all your ships.

        Args:
            ship: Which ship, if you have several
            order: A turn and a change of speed, such as P2+4 or S1-2; - for straight on
        """
        ship, order = unpack("orders", {"ship": ship or "", "order": order}).values()
        if order is None:
            await _open_form(interaction, ship)
        else:
            await _write(interaction, lambda context: [(ship, order)])

    @command("map")
    @app_commands.autocomplete(ship=choices_from(autocomplete.any_ship))
    async def map_(self, interaction: Interaction, ship: str | None = None) -> None:
        """Show the map.

        Args:
            ship: Also draw this ship's arcs and range rings, for your eyes only
        """
        battle = (await view(interaction)).current_or_last().battle
        require_map(battle)
        await show(interaction, map_card(battle, battle.find(ship) if ship else None), bool(ship))


async def _open_form(interaction: Interaction, ship: str | None, moment: str | None = None) -> None:
    async with interaction.client.referee.look(caller(interaction)) as context:
        context.check_moment(moment or context.moment)
        ships = orders.ships_to_order(context, ship)
    await _orders_form(context, ships).open(interaction)


async def _write(
    interaction: Interaction, read: Callable[[Context], Given], moment: str = ""
) -> None:
    async def work(context: Context) -> Context:
        context.check_moment(moment or context.moment)
        orders.write(context, read(context))
        return context

    context = await interaction.client.referee.transact(await live_caller(interaction), work)
    card = plot_card(context.battle.seen_by(context.seat), context.fleet)
    done = context.button("Done", "done", style="success")
    card.buttons = [done, context.button("Change orders", "orders", style="primary")]
    await show(interaction, card, private=True)


def _orders_form(context: Context, ships: Sequence[Ship]) -> Form:
    """A box for each ship; or, for a fleet too big for that, a line for each."""
    sheet = Form(f"Orders for turn {context.battle.turn}", "orders", context.moment)
    written = {ship.id: written_order(context.battle, ship) for ship in ships}
    if len(ships) <= BOXES:
        for ship in ships:
            box = Box(
                custom_id=f"ship{ship.id}",
                default=str(written[ship.id]) if written[ship.id] else None,
                placeholder="P2+4, S1-2, or empty for straight on",
                required=False,
                max_length=40,
            )
            sheet.ask(ship.name, box, limits_of(ship))
        return sheet
    lines = [f"{ship.name}: {written[ship.id] or Order()}" for ship in ships]
    for first in range(0, len(lines), LINES_A_BOX):
        box = Box(
            custom_id=f"lines{first}",
            style=discord.TextStyle.paragraph,
            default="\n".join(lines[first : first + LINES_A_BOX]),
            required=False,
            max_length=4000,
        )
        sheet.ask("A ship to a line", box, "After the colon: P2+4, S1-2, or - for straight on")
    return sheet


@form("orders")
async def orders_form(interaction: Interaction, values: Mapping[str, str], moment: str) -> None:
    def read(context: Context) -> Given:
        if "lines0" not in values:
            return [(int(box.removeprefix("ship")), order) for box, order in values.items()]
        names = [ship.name for ship in orders.ships_to_order(context, None)]
        return orders.read_lines("\n".join(values.values()), names)

    await _write(interaction, read, moment)


@button("orders")
async def orders_button(interaction: Interaction, moment: str) -> None:
    await _open_form(interaction, None, moment)


async def setup(bot: Firecon) -> None:
    await bot.add_cog(Orders())
