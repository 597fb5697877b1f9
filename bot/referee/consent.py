"""Whose consent a command needs.

A referee's act needs a referee, or a captain of every other side, including the captain of any
ship that it touches.
"""

from collections import defaultdict

from bot.records import Command, Undo
from bot.referee.context import Context
from bot.referee.deadlines import HOUR
from bot.referee.descriptions import command_name
from bot.referee.outcome import Outcome
from bot.rules import actions, engine, turn
from bot.rules.battle import Battle, side
from bot.rules.events import Charged, Checked, Repaired
from bot.rules.names import listing
from bot.rules.refusal import Refusal

ABSENCE_HOURS = 48
Group = tuple[int, ...]  # captains, of whom any one will do
# What only a ship's own side may tell it to do.
ORDERS = (
    *(actions.Fire, actions.SplitEnergy, actions.SetWaveMode, actions.AssignRepair),
    *(actions.WriteOrder, actions.SendFighters, actions.SetPulsers),
)


def is_referee(context: Context) -> bool:
    """Whether the caller has a referee's standing. A referee has no opponent in the battle."""
    battle = context.battle
    if context.seat in battle.captained:
        return battle.captains in ([context.seat], [])
    # A captain who has used /forget comes back as a stranger, who may have Manage Messages.
    moderates = context.caller.moderator and not (battle.captains and _anyone_forgotten(context))
    return moderates or context.seat in (battle.opener, *battle.referees)


def may_referee(context: Context, command: Command) -> bool:
    """Whether the caller's word is enough. It is not, if the command gives them an opponent."""
    takes_part = _new_captain(command) == context.seat and bool(context.other_captains)
    return is_referee(context) and not takes_part


def is_needed(context: Context, command: Command) -> bool:
    """Whether the caller cannot simply do this, as a captain."""
    return _is_referees_act(context, command) or bool(_unready(context, command))


def check_may_ask(context: Context, command: Command) -> None:
    """A captain may ask, though never to command an enemy's ship. A stranger may ask to join."""
    battle, action = context.battle, command.action
    if isinstance(action, ORDERS):
        ship = battle.ship(action.ship)
        if ship.seat != context.seat and side(ship) != battle.side_of(context.seat):
            yours = listing(own.name for own in context.fleet)
            raise Refusal(
                f"{ship.name} is not your ship: only its captain or a referee commands it."
                + (f" Yours: {yours}." if yours else "")
            )
    if context.seat not in (*battle.captains, _new_captain(command)) or not context.record.id:
        raise Refusal(
            f"Only a referee can do /{command_name(command)} here, or a captain with approval."
        )


def groups(context: Context, command: Command, outcome: Outcome) -> list[Group]:
    """Who must approve the caller's command: one captain of each group."""
    battle = context.battle
    others = context.other_captains
    each = _unready(context, command)
    sides: list[list[int]] = []
    if _is_referees_act(context, command):
        each |= _touched(command, outcome)
        by_sides = defaultdict(list)
        for captain in others:
            by_sides[_sides(battle, captain)].append(captain)
        by_sides.pop(_sides(battle, context.seat), None)
        # Where there is no other side, an ally's word will do.
        sides = list(by_sides.values()) or [others]
    found: list[Group] = [(captain,) for captain in others if captain in each]
    found += [tuple(group) for group in sides if group and not each.intersection(group)]
    excused = _excused(context, command)
    return [group for group in found if not excused.issuperset(group)]


def _is_referees_act(context: Context, command: Command) -> bool:
    action = command.action
    who_enters = context.battle.rulings.entered_dice if command.dice else "anyone"
    if who_enters == "nobody":
        raise Refusal("This table takes no entered dice. Leave dice out, and the bot rolls.")
    if who_enters == "referee" or isinstance(action, Undo):
        return True
    if isinstance(action, actions.Join) and _may_have_meddled(context):
        return True
    return engine.is_privileged(context.battle, context.seat, action)


def _may_have_meddled(context: Context) -> bool:
    """Whether a newcomer has had a referee's powers, or could be someone who has used /forget."""
    is_new = context.seat not in context.battle.captained
    return is_new and (context.record.seats[context.seat].refereed or _anyone_forgotten(context))


def _anyone_forgotten(context: Context) -> bool:
    battle, seats = context.battle, context.record.seats
    return any(seats[seat].refereed or seat in battle.captained for seat in battle.vacant)


def _unready(context: Context, command: Command) -> set[int]:
    if isinstance(command.action, Undo):
        return set()
    return engine.unready(context.battle, context.seat, command.action)


def _new_captain(command: Command) -> int | None:
    return (
        command.action.captain
        if isinstance(command.action, actions.Join | actions.Adjust)
        else None
    )


def _touched(command: Command, outcome: Outcome) -> set[int]:
    """The captains of the ships that the command is done to."""
    before, action = outcome.before, command.action
    match action:
        case actions.Join():
            return {action.captain}
        case actions.NameReferee():  # a referee has power over every ship
            return set(before.captains)
        case actions.Done() | actions.EndPhase() | actions.EndBattle():
            # That is only the game going on, unless the caller chooses the ships' dice.
            return {before.ship(id_).seat for id_ in rolling_ships(outcome) if command.dice}
    after = {ship.id: ship for ship in outcome.after.ships}
    ids = [ship.id for ship in before.ships if after.get(ship.id) != ship]
    if isinstance(action, actions.ShipAction):
        ids.append(action.ship)
    if isinstance(action, actions.Fire) and action.target is not None:
        ids.append(action.target)
    return {before.ship(id_).seat for id_ in ids} | {_new_captain(command) or engine.NOBODY}


def rolling_ships(outcome: Outcome) -> list[int]:
    """The ids of the ships for which a phase's end rolls dice."""
    ids = (
        event.ship_id
        for event in outcome.events
        if isinstance(event, Checked | Repaired) or (isinstance(event, Charged) and event.faces)
    )
    return list(dict.fromkeys(ids))


def _sides(battle: Battle, captain: int) -> frozenset[str | int]:
    """A captain with ships on several sides speaks for none of those who have only one."""
    return frozenset([side(ship) for ship in battle.ships if ship.seat == captain] or [captain])


def _excused(context: Context, command: Command) -> set[int]:
    """The absent cannot hold up the end of a phase or the battle.

    A captain who is done is waiting, not absent, except that they want the phase to end as much as
    a caller who is done too.
    """
    battle, done = context.battle, set(context.battle.done)
    match command:
        case Command(actions.EndPhase(), ()):
            waiting = done if context.seat in turn.awaited(battle) else set()
            return _absent(context) - waiting - set(battle.unaware)
        case Command(actions.EndBattle()):
            return _absent(context) - done - set(battle.flown)
    return set()


def _absent(context: Context) -> set[int]:
    """The captains who have let 48 hours of this phase go by, or its deadline if that is longer."""
    record = context.record
    if record.deadline and record.deadline > context.now:
        return set()
    patience = max(ABSENCE_HOURS, context.battle.rulings.deadline or 0) * HOUR
    return {
        captain
        for captain in context.other_captains
        if context.now - max(record.seats[captain].acted_at, record.began_at) >= patience
    }
