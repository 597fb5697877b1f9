"""/orders and /map."""

from collections.abc import Mapping, Sequence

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
from cogs.base import Interaction, caller, command, show, view
from cogs.forms import Form
from cogs.hints import hint
from cogs.pasted import unpack
from cogs.pressing import button

BOXES = 5
# Fifty of the longest names, each with an order, fit one box.
LINES_A_BOX = 50


class Navigation(commands.Cog):
    @command()
    @app_commands.autocomplete(ship=hint(suggest.fleet), order=hint(suggest.order))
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
            await _write(interaction, [(ship, order)])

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
        form = OrdersForm(
            interaction, table, helm.ships_to_order(table, ship), await helm.own_orders(table)
        )
    await interaction.response.send_modal(form)


async def _write(
    interaction: Interaction, given: Sequence[tuple[str | None, str]], moment: str | None = None
) -> None:
    async def work(table: Table) -> tuple[Table, dict[int, Order]]:
        table.check_moment(moment or table.moment)
        return table, await helm.write(table, given)

    table, orders = await interaction.client.referee.at_table(caller(interaction), work)
    card = plot_card(table.battle, table.fleet, orders)
    card.offers = [table.offer("Done", "done"), table.offer("Change orders", "orders")]
    await show(interaction, card, private=True)


class OrdersForm(Form):
    """A box for each ship; or, for a fleet too big for that, a line for each."""

    def __init__(
        self,
        interaction: Interaction,
        table: Table,
        ships: Sequence[Ship],
        orders: Mapping[int, Order],
    ) -> None:
        super().__init__(interaction, f"Orders for turn {table.battle.turn}")
        self._moment, self._names = table.moment, [ship.name for ship in ships]
        if len(ships) <= BOXES:
            for ship in ships:
                box = discord.ui.TextInput[Form](
                    custom_id=f"ship{ship.number}",
                    default=str(orders[ship.number]) if ship.number in orders else None,
                    placeholder="P2+4, S1-2, or empty for straight on",
                    required=False,
                    max_length=40,
                )
                self.ask(ship.name, box, limits_of(ship))
            return
        lines = [f"{ship.name}: {orders.get(ship.number, Order())}" for ship in ships]
        for first in range(0, len(lines), LINES_A_BOX):
            box = discord.ui.TextInput[Form](
                custom_id=f"lines{first}",
                style=discord.TextStyle.paragraph,
                default="\n".join(lines[first : first + LINES_A_BOX]),
                required=False,
                max_length=4000,
            )
            self.ask("A ship to a line", box, "After the colon: P2+4, S1-2, or - for straight on")

    def typed(self) -> str:
        if len(self._names) > BOXES:
            return "\n".join(self.values)
        return "\n".join(map(": ".join, zip(self._names, self.values, strict=True)))

    async def submitted(self, interaction: Interaction) -> None:
        await _write(interaction, helm.read_lines(self.typed(), self._names), self._moment)


@button("orders")
async def orders_button(interaction: Interaction, moment: str) -> None:
    await _open_form(interaction, None, moment)


async def setup(bot: Firecon) -> None:
    await bot.add_cog(Navigation())
