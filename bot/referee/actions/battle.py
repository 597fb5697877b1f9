"""`/battle` and `/undo`."""

from dataclasses import replace

from bot.records import Command, Person, Question, Undo
from bot.referee import consent
from bot.referee.buttons import confirm_end
from bot.referee.campaigns import lookup
from bot.referee.context import Context
from bot.rules import actions, rulings, turn
from bot.rules.names import clean_name, fold
from bot.rules.refusal import Refusal
from bot.rules.scenario import Scenario, Terrain


async def start(
    context: Context,
    name: str | None = None,
    map: bool | None = None,
    campaign: str | int | None = None,
    scenario: tuple[Scenario, tuple[Terrain, ...]] | None = None,
    points: int | None = None,
) -> Command:
    """What is left out stays as it is."""
    turn.check_phase(context.battle, actions.Configure)
    id_, title, found = None, "", None
    if campaign is not None:
        found = None if fold(str(campaign)) == "none" else await lookup.find(context, campaign)
        id_, title = (found.id, found.name) if found else (actions.NO_CAMPAIGN, "")
    name = None if name is None else clean_name(name)
    chosen, terrain = scenario or (None, ())
    action = actions.Configure(name, map, id_, title, chosen, terrain, points)
    if found:
        action = replace(action, rulings=found.rulings, vouched=lookup.is_keeper(context, found))
    return Command(action)


async def start_next(context: Context) -> Command:
    """The campaign's next battle, after the one that ended here."""
    ended = context.current_or_last()
    if not ended.battle.campaign:
        raise Refusal(lookup.DELETED, "/play")
    return await start(context, map=ended.battle.map, campaign=ended.battle.campaign)


async def set_ruling(context: Context, ruling: str, value: str) -> Command:
    ruling = rulings.read_ruling(ruling)
    return Command(actions.SetRuling(ruling, rulings.read_value(ruling, value)))


async def name_referee(context: Context, user: Person) -> Command:
    return Command(actions.NameReferee(context.seat_of(user)))


async def end(context: Context) -> Question:
    context.require_battle()
    command = Command(actions.EndBattle())
    if consent.is_needed(context, command) and not consent.is_referee(context):
        consent.check_may_ask(context, command)
    return await confirm_end(context)


async def undo(context: Context) -> Command:
    if context.last and not context.record.id:
        raise Refusal("The battle here has ended, and that cannot be undone.")
    context.require_battle()
    return Command(Undo())
