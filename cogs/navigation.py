"""/orders and /map."""

from collections.abc import Callable, Mapping, Sequence

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Firecon
from bot.display.navigation import map_card, plot_card
from bot.referee import helm, suggest
from bot.referee.table import Table
from bot.rules.deployment import require_map
from bot.rules.movement import Order, limits_of
from bot.rules.ship import Ship
from cogs.base import Interaction, caller, command, live_caller, show, view
from cogs.forms import Box, Form, form
from cogs.hints import hint
from cogs.pasted import unpack
from cogs.pressing import button

BOXES = 5
# Fifty of the longest names, each with an order, fit one box.
LINES_A_BOX = 50
Given = Sequence[tuple[str | int | None, str]]  # a ship, and its order as typed


class Navigation(commands.Cog):
    @command()
    @app_commands.autocomplete(ship=hint(suggest.fleet), order=hint(suggest.order, open_ended=True))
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
            await _write(interaction, lambda table: [(ship, order)])

    @command("map")
    @app_commands.autocomplete(ship=hint(suggest.any_ship))
    async def map_(self, interaction: Interaction, ship: str | None = None) -> None:
        """Show the map.

        Args:
            ship: Also draw this ship's arcs and range rings, for your eyes only
        """
        battle = (await view(interaction)).current_or_last().battle
        require_map(battle)
        await show(interaction, map_card(battle, battle.find(ship) if ship else None), bool(ship))


async def _open_form(interaction: Interaction, ship: str | None, moment: str | None = None) -> None:
    async with interaction.client.referee.look(caller(interaction)) as table:
        table.check_moment(moment or table.moment)
        ships, orders = helm.ships_to_order(table, ship), await helm.own_orders(table)
    await _orders_form(table, ships, orders).open(interaction)


async def _write(
    interaction: Interaction, read: Callable[[Table], Given], moment: str = ""
) -> None:
    async def work(table: Table) -> tuple[Table, dict[int, Order]]:
        table.check_moment(moment or table.moment)
        return table, await helm.write(table, read(table))

    table, orders = await interaction.client.referee.at_table(await live_caller(interaction), work)
    card = plot_card(table.battle, table.fleet, orders)
    card.offers = [table.offer("Done", "done"), table.offer("Change orders", "orders")]
    await show(interaction, card, private=True)


def _orders_form(table: Table, ships: Sequence[Ship], orders: Mapping[int, Order]) -> Form:
    """A box for each ship; or, for a fleet too big for that, a line for each."""
    sheet = Form(f"Orders for turn {table.battle.turn}", "orders", table.moment)
    if len(ships) <= BOXES:
        for ship in ships:
            box = Box(
                custom_id=f"ship{ship.number}",
                default=str(orders[ship.number]) if ship.number in orders else None,
                placeholder="P2+4, S1-2, or empty for straight on",
                required=False,
                max_length=40,
            )
            sheet.ask(ship.name, box, limits_of(ship))
        return sheet
    lines = [f"{ship.name}: {orders.get(ship.number, Order())}" for ship in ships]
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
    def read(table: Table) -> Given:
        if "lines0" not in values:
            return [(int(box.removeprefix("ship")), order) for box, order in values.items()]
        names = [ship.name for ship in helm.ships_to_order(table, None)]
        return helm.read_lines("\n".join(values.values()), names)

    await _write(interaction, read, moment)


@button("orders")
async def orders_button(interaction: Interaction, moment: str) -> None:
    await _open_form(interaction, None, moment)


async def setup(bot: Firecon) -> None:
    await bot.add_cog(Navigation())
