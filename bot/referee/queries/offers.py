"""What the panel's Add ships menu offers."""

from bot.referee import designs
from bot.referee.campaigns import muster
from bot.referee.context import Context
from bot.referee.queries.autocomplete import design_hints
from bot.rules.names import fold
from bot.rules.ships.pricing import bill

# Before the name of a design that a ship on the roster has too.
NEW = "New "


async def offers(context: Context) -> list[tuple[str, str]]:
    """Roster ships, and then fleets and designs: each one's name, and a few words about it."""
    battle, available = context.battle, await designs.available(context.db, context.caller.user.id)
    found = dict(await design_hints.with_fleets(context, available, built_in=True))
    if not battle.campaign:
        return list(found.items())
    for design in available:
        points = bill(design, battle.rulings).with_fighters
        found[design.name] = f"{points:,} points, {found[design.name]}"
    taken = await muster.names(context, battle.campaign)
    new = {NEW + name if fold(name) in taken else name: about for name, about in found.items()}
    veterans = await design_hints.veteran(context, {})
    return [*veterans, *(offer for offer in new.items() if fold(offer[0]) not in taken)]
