"""Campaigns: finding one, mustering from its roster, writing back to it, and repairs."""

from bot.records import Button, HistoryEntry, Message, RosterEntry
from bot.referee.context import Context
from bot.rules import limits
from bot.rules.battle import Battle
from bot.rules.campaign import laid_up, mends, refitted
from bot.rules.events import Ended, Founded, Refitted
from bot.rules.names import clean_name, fold, listing, pick
from bot.rules.refusal import Ambiguous, Refusal
from bot.rules.report import Report
from bot.rules.ships.ship import Ship
from bot.store import campaigns
from bot.store.campaigns import Campaign

HISTORY_PAGE = 20


async def here(context: Context) -> list[Campaign]:
    if context.caller.guild is None:
        raise Refusal("A campaign belongs to a server, so it cannot be played in a direct message.")
    return await campaigns.in_guild(context.db, context.caller.guild)


async def find(context: Context, typed: str | None) -> Campaign:
    """The one named; or else that of this channel's battle, or the server's only one."""
    known = await here(context)
    if not known:
        raise Refusal("This server has no campaign yet.", "/campaign create")
    if typed:
        return pick(typed, known, lambda campaign: [campaign.name], "campaign")
    playing = (context.last or context.record).battle.campaign
    fitting = [campaign for campaign in known if campaign.id == playing] or known
    if len(fitting) > 1:
        names = listing((campaign.name for campaign in known), "or")
        raise Ambiguous(f"Say which campaign: {names}.", f"campaign:{known[0].name}")
    return fitting[0]


async def create(context: Context, typed: str) -> Message:
    name = clean_name(typed)
    if fold(name) == "none":
        raise Refusal("“none” is how a battle leaves a campaign, so choose another name.")
    if any(fold(campaign.name) == fold(name) for campaign in await here(context)):
        raise Refusal(f"This server already has a campaign called {name}.", "/campaign roster")
    await campaigns.create(context.db, context.caller.guild or 0, name, context.caller.user.id)
    return await context.send(Report("found", 0, None, (Founded(name),)))


async def names(context: Context, campaign: int | None) -> dict[str, str]:
    return await campaigns.names(context.db, campaign) if campaign else {}


async def roster_entry(context: Context, campaign: int | None, name: str) -> RosterEntry | None:
    return await campaigns.find(context.db, campaign, name) if campaign else None


async def with_own_ship(context: Context, name: str) -> str | None:
    """The name of a campaign on this server whose roster has the caller's ship of this name."""
    caller = context.caller
    return await campaigns.with_ship(context.db, caller.guild or 0, caller.user.id, name)


async def hulls(context: Context, campaign: int | None) -> dict[str, RosterEntry]:
    return await campaigns.hulls(context.db, campaign) if campaign else {}


async def failures(context: Context, campaign: int) -> dict[str, str]:
    return await campaigns.failures(context.db, campaign)


async def engaged(context: Context, campaign: int | None, elsewhere: bool = True) -> set[str]:
    but = context.record.id if elsewhere else 0
    return await campaigns.engaged(context.db, campaign, but) if campaign else set()


async def names_in_use(context: Context) -> set[str]:
    campaign = context.battle.campaign
    return {*await names(context, campaign), *await engaged(context, campaign, elsewhere=False)}


async def history(
    context: Context, campaign: Campaign, page: int
) -> tuple[list[HistoryEntry], list[Button]]:
    """A page of it, and the way to the next if there is one. Page 0 is the newest."""
    found = await campaigns.history(context.db, campaign.id, page * HISTORY_PAGE, HISTORY_PAGE + 1)
    earlier = Button("◀ Earlier", "history", (str(page + 1), campaign.name))
    return found[:HISTORY_PAGE], [earlier] if len(found) > HISTORY_PAGE else []


async def is_keeper(context: Context, campaign: Campaign | None = None) -> bool:
    """Whether the caller created the campaign (this battle's by default), or manages the server."""
    caller = context.caller
    return caller.manager or caller.user.id == (campaign or await find(context, None)).creator


async def check_correction(context: Context, ship: Ship) -> None:
    """`/ship adjust` corrects this battle's damage. Mending what came before it is a repair."""
    entry = await roster_entry(context, context.battle.campaign, ship.name)
    before = context.battle.ship(ship.id)
    if entry and mends(entry.ship, before, ship) and not await is_keeper(context):
        raise Refusal(
            f"{ship.name} brought that damage from the roster. Only the campaign's creator, or "
            "someone who manages the server, can mend it."
        )


async def check_muster(context: Context, after: Battle) -> None:
    """In a campaign a name is one ship: in one battle at a time, and as its roster has it."""
    same = after.campaign == context.battle.campaign
    if same and not after.campaign:
        return
    known = {ship.id for ship in context.battle.ships if same}
    newcomers = [ship for ship in after.ships if ship.id not in known and not ship.given]
    if not newcomers:
        return
    entries, away = await hulls(context, after.campaign), await engaged(context, after.campaign)
    here = [fold(ship.name) for ship in after.ships]
    for ship in newcomers:
        key = fold(ship.name)
        if key in away or (after.campaign and here.count(key) > 1):
            where = "another battle of this campaign" if key in away else "this battle already"
            raise Refusal(f"{ship.name} is in {where}. A new ship needs a name of its own.")
        if ship.revision and (key not in entries or ship.revision != entries[key].ship.revision):
            raise Refusal(f"{ship.name} came from a roster that this battle would no longer match.")
        if key in entries and not ship.revision:
            raise _namesake(context, ship, entries[key], on_table=not same)
    brings_new = any(not ship.revision for ship in newcomers)
    if after.campaign and brings_new and len({*entries, *away, *here}) > limits.ROSTER:
        raise Refusal(
            f"A campaign's roster holds {limits.ROSTER} ships at most, counting wrecks and those "
            "in its battles. Bring ships that are on it, or begin another campaign."
        )


def _namesake(context: Context, ship: Ship, entry: RosterEntry, on_table: bool) -> Refusal:
    taken = f"The campaign's roster already has a ship called {ship.name}"
    if on_table:
        return Refusal(
            f"{taken}, and the one here is a new ship. Take that off, start the battle in the "
            "campaign, and then add the roster's.",
            f"/ship remove ship:{ship.name}",
        )
    if entry.ship.live and (not entry.captain or entry.captain.id == context.caller.user.id):
        return Refusal(
            f"{taken}. Give the new ship another name, or bring that one, with its damage.",
            f"/ship add design:{ship.name}",
        )
    return Refusal(f"{taken}. Give the new ship another name.")


async def lay_up(context: Context, ending: Report) -> None:
    """The battle has ended: every ship that took part goes to the roster."""
    battle, seats = context.battle, context.record.seats
    assert battle.campaign
    report = Report(
        "end", battle.turn, None, tuple(e for e in ending.events if isinstance(e, Ended))
    )
    revision = await campaigns.record(context.db, battle.campaign, context.now, None, report)
    entries = (
        RosterEntry(laid_up(ship, revision, battle.groups_of(ship)), seats[ship.seat].user)
        for ship in battle.ships
        if not ship.given
    )
    campaigns.put_on_roster(context.db, battle.campaign, entries)


async def repair(context: Context, typed_ship: str, typed_campaign: str | None) -> Message:
    campaign, caller = await find(context, typed_campaign), context.caller
    if not await is_keeper(context, campaign):
        raise Refusal(
            f"Only {campaign.name}'s creator, or someone who manages the server, repairs ships."
        )
    known = list((await names(context, campaign.id)).values())
    name = pick(typed_ship, known, lambda name: [name], "roster ship")
    found = await roster_entry(context, campaign.id, name)
    assert found
    ship = found.ship
    if fold(ship.name) in await engaged(context, campaign.id, elsewhere=False):
        raise Refusal(f"{ship.name} is in a battle. Ships are repaired between battles.")
    whole = refitted(ship)
    boxes = ship.hull_damage + ship.frame.armour - ship.armour_left
    failed = tuple(system.id for system in ship.systems if system.state != "ok")
    event = Refitted(ship.name, ship.id, boxes, failed, sum(s.old_losses for s in ship.systems))
    report = Report("refit", 0, None, (event,))
    revision = await campaigns.record(context.db, campaign.id, context.now, caller.user, report)
    campaigns.put_on_roster(
        context.db, campaign.id, [RosterEntry(laid_up(whole, revision), found.captain)]
    )
    return await context.send(report)
