"""Campaigns: finding one, mustering from its roster, writing back to it, and repairs."""

from bot.referee.table import Table
from bot.rules import limits
from bot.rules.battle import Battle
from bot.rules.campaign import Berth, Chapter, laid_up, mends, refitted
from bot.rules.events import Ended, Founded, Refitted, Report
from bot.rules.names import clean_name, fold, listing, pick
from bot.rules.post import Post
from bot.rules.refusal import Ambiguous, Offer, Refusal
from bot.rules.ship import Ship
from bot.store import campaigns
from bot.store.campaigns import Campaign

HISTORY_PAGE = 20


async def here(table: Table) -> list[Campaign]:
    if table.caller.guild is None:
        raise Refusal("A campaign belongs to a server, so it cannot be played in a direct message.")
    return await campaigns.in_guild(table.db, table.caller.guild)


async def find(table: Table, typed: str | None) -> Campaign:
    """The one named; or else that of this channel's battle, or the server's only one."""
    known = await here(table)
    if not known:
        raise Refusal("This server has no campaign yet.", "/campaign create")
    if typed:
        return pick(typed, known, lambda campaign: [campaign.name], "campaign")
    playing = (table.last or table.record).battle.campaign
    fitting = [campaign for campaign in known if campaign.id == playing] or known
    if len(fitting) > 1:
        names = listing((campaign.name for campaign in known), "or")
        raise Ambiguous(f"Say which campaign: {names}.", f"campaign:{known[0].name}")
    return fitting[0]


async def create(table: Table, typed: str) -> Post:
    name = clean_name(typed)
    if fold(name) == "none":
        raise Refusal("“none” is how a battle leaves a campaign, so choose another name.")
    if any(fold(campaign.name) == fold(name) for campaign in await here(table)):
        raise Refusal(f"This server already has a campaign called {name}.", "/campaign roster")
    await campaigns.create(table.db, table.caller.guild or 0, name, table.caller.user.id)
    return await table.dispatch(Report("found", 0, None, (Founded(name),)))


async def names(table: Table, campaign: int | None) -> dict[str, str]:
    return await campaigns.names(table.db, campaign) if campaign else {}


async def berth_of(table: Table, campaign: int | None, name: str) -> Berth | None:
    return await campaigns.find(table.db, campaign, name) if campaign else None


async def hulls(table: Table, campaign: int | None) -> dict[str, Berth]:
    return await campaigns.hulls(table.db, campaign) if campaign else {}


async def failures(table: Table, campaign: int) -> dict[str, str]:
    return await campaigns.failures(table.db, campaign)


async def engaged(table: Table, campaign: int | None, elsewhere: bool = True) -> set[str]:
    but = table.record.id if elsewhere else 0
    return await campaigns.engaged(table.db, campaign, but) if campaign else set()


async def names_in_use(table: Table) -> set[str]:
    campaign = table.battle.campaign
    return {*await names(table, campaign), *await engaged(table, campaign, elsewhere=False)}


async def history(table: Table, campaign: Campaign, page: int) -> tuple[list[Chapter], list[Offer]]:
    """A page of it, and the way to the next if there is one. Page 0 is the newest."""
    found = await campaigns.history(table.db, campaign.id, page * HISTORY_PAGE, HISTORY_PAGE + 1)
    earlier = Offer("◀ Earlier", "history", (str(page + 1), campaign.name))
    return found[:HISTORY_PAGE], [earlier] if len(found) > HISTORY_PAGE else []


async def is_keeper(table: Table, campaign: Campaign | None = None) -> bool:
    """Whether the caller created the campaign (this battle's by default), or manages the server."""
    caller = table.caller
    return caller.manager or caller.user.id == (campaign or await find(table, None)).creator


async def check_correction(table: Table, ship: Ship) -> None:
    """`/ship adjust` corrects this battle's damage. Mending what came before it is a repair."""
    berth = await berth_of(table, table.battle.campaign, ship.name)
    before = table.battle.ship(ship.number)
    if berth and mends(berth.ship, before, ship) and not await is_keeper(table):
        raise Refusal(
            f"{ship.name} brought that damage from the roster. Only the campaign's creator, or "
            "someone who manages the server, can mend it."
        )


async def check_muster(table: Table, after: Battle) -> None:
    """In a campaign a name is one ship: in one battle at a time, and as its roster has it."""
    same = after.campaign == table.battle.campaign
    known = {ship.number for ship in table.battle.ships if same}
    newcomers = [ship for ship in after.ships if ship.number not in known]
    if not newcomers:
        return
    berths, away = await hulls(table, after.campaign), await engaged(table, after.campaign)
    here = [fold(ship.name) for ship in after.ships]
    for ship in newcomers:
        key = fold(ship.name)
        if key in away or (after.campaign and here.count(key) > 1):
            where = "another battle of this campaign" if key in away else "this battle already"
            raise Refusal(f"{ship.name} is in {where}. A new ship needs a name of its own.")
        if ship.revision and (key not in berths or ship.revision != berths[key].ship.revision):
            raise Refusal(f"{ship.name} came from a roster that this battle would no longer match.")
        if key in berths and not ship.revision:
            raise _namesake(table, ship, berths[key], on_table=not same)
    brings_new = any(not ship.revision for ship in newcomers)
    if after.campaign and brings_new and len({*berths, *away, *here}) > limits.ROSTER:
        raise Refusal(
            f"A campaign's roster holds {limits.ROSTER} ships at most, counting wrecks and those "
            "in its battles. Bring ships that are on it, or begin another campaign."
        )


def _namesake(table: Table, ship: Ship, berth: Berth, on_table: bool) -> Refusal:
    taken = f"The campaign's roster already has a ship called {ship.name}"
    if on_table:
        return Refusal(
            f"{taken}, and the one here is a new ship. Take that off, start the battle in the "
            "campaign, and then add the roster's.",
            f"/ship remove ship:{ship.name}",
        )
    if berth.ship.live and (not berth.captain or berth.captain.id == table.caller.user.id):
        return Refusal(
            f"{taken}. Give the new ship another name, or bring that one, with its damage.",
            f"/ship add design:{ship.name}",
        )
    return Refusal(f"{taken}. Give the new ship another name.")


async def lay_up(table: Table, battle: Battle, outcome: Ended) -> None:
    """A battle has ended: every ship that took part goes to the roster."""
    assert battle.campaign
    report = Report("end", battle.turn, None, (outcome,))
    revision = await campaigns.record(table.db, battle.campaign, table.now, None, report)
    berths = (Berth(laid_up(s, revision), table.record.seats[s.seat].user) for s in battle.ships)
    await campaigns.berth(table.db, battle.campaign, berths)


async def repair(table: Table, typed_ship: str, typed_campaign: str | None) -> Post:
    campaign, caller = await find(table, typed_campaign), table.caller
    if not await is_keeper(table, campaign):
        raise Refusal(
            f"Only {campaign.name}'s creator, or someone who manages the server, repairs ships."
        )
    known = list((await names(table, campaign.id)).values())
    name = pick(typed_ship, known, lambda name: [name], "roster ship")
    found = await berth_of(table, campaign.id, name)
    assert found
    ship = found.ship
    if fold(ship.name) in await engaged(table, campaign.id, elsewhere=False):
        raise Refusal(f"{ship.name} is in a battle. Ships are repaired between battles.")
    whole = refitted(ship)
    boxes = ship.hull_damage + ship.frame.armour - ship.armour_left
    event = Refitted(ship.name, boxes, tuple(s.id for s in ship.systems if s.state != "ok"))
    report = Report("refit", 0, None, (event,))
    revision = await campaigns.record(table.db, campaign.id, table.now, caller.user, report)
    await campaigns.berth(table.db, campaign.id, [Berth(laid_up(whole, revision), found.captain)])
    return await table.dispatch(report)
