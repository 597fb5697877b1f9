"""Takes the fire phase for captains who have put their guns on autopilot."""

from bot.captain.fire_plan import suggest
from bot.rules import actions, events, turn
from bot.rules.battle import Battle
from bot.rules.combat.plans import set_plans
from bot.rules.dice import Dice
from bot.rules.engine import apply
from bot.rules.events import Result


def take_turns(battle: Battle, told: list[events.Event], dice: Dice) -> Result:
    """Carry on from an action that gave `battle` and `told`, for as long as one is awaited."""
    while battle.phase == "fire" and battle.map:
        seat = next((seat for seat in turn.awaited(battle) if seat in battle.autopilot), None)
        if seat is None:
            break
        plan = suggest(battle, seat)
        steps: list[actions.Action] = [plan] if plan.shots else []
        for action in (*steps, actions.Done()):
            if battle.fleet(seat):
                battle, more = apply(battle, seat, action, dice)
                told = _joined(told, more)
    return battle, told


def replan(battle: Battle) -> Battle:
    """Plan for ships that have come to such a captain in mid-phase. This never ends the phase."""
    for seat in turn.awaited(battle) if battle.secret_fire else ():
        if seat in battle.autopilot:
            battle = set_plans(battle, suggest(battle, seat)).but(done=(*battle.done, seat))
    return battle


def _joined(told: list[events.Event], more: list[events.Event]) -> list[events.Event]:
    """One report, which ends with the phase and the map that the battle has come to."""
    news = [event for event in more if not isinstance(event, events.Done)]
    if any(isinstance(event, events.PhaseBegan) for event in news):
        told = [e for e in told if not isinstance(e, events.PhaseBegan | events.Charted)]
    return told + news
