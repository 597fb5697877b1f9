"""Reads the two fleets of a `/simulate`."""

from bot.captain.simulation import Fleet, Simulation
from bot.referee import designs
from bot.referee.context import Context
from bot.referee.randomness import roll
from bot.shipyard.fleet_list import entries, from_sheet, joined

SEEDS = 999_999


async def read_simulation(context: Context, first: str, second: str) -> Simulation:
    """Under the channel's rulings, with a new seed."""
    fleets = await _fleet(context, first), await _fleet(context, second)
    return Simulation(fleets, context.battle.rulings, roll(SEEDS))


async def _fleet(context: Context, typed: str) -> Fleet:
    db, user = context.db, context.caller.user.id
    by_name = {design.name: design for design in await designs.available(db, user)}
    names = [*by_name, *await designs.fleet_names(db, user)]
    parts = []
    for entry in entries(typed, [*names, *designs.built_in_fleet_names(names)]):
        if entry.is_sheet:
            name, ships = from_sheet(entry.text)
        else:
            name = designs.pick_name(entry.text, names)
            ships = [by_name[name]] if name in by_name else await designs.fleet(db, user, name)
        parts.append((entry.count, name, ships))
        fleet = Fleet(*joined(parts))  # refuses as soon as there are too many
    return fleet
