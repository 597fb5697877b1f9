"""What the panel's buttons and menus do, beyond what the slash commands already read."""

from collections.abc import Sequence
from dataclasses import replace

from bot.captain import fire_plan
from bot.records import Command, Question, Secret, Selection
from bot.referee import commit
from bot.referee.actions import battle as battle_actions
from bot.referee.actions import fire
from bot.referee.actions import ships as ship_actions
from bot.referee.buttons import confirm
from bot.referee.context import Context
from bot.referee.outcome import work_out
from bot.rules import actions, turn
from bot.rules.catalogue import WEAPONS
from bot.rules.combat.plans import planned, rehearse
from bot.rules.dice import Dice
from bot.rules.muster import ships_to_give
from bot.rules.names import listing
from bot.rules.refusal import Refusal
from bot.rules.ships.ship import Ship


async def add(context: Context, designs: Sequence[str], side: int = 0) -> Command:
    """Several designs, fleets or roster ships at once. `side` counts a scenario's from 1.

    A pick that cannot join is left out, with a note that says why.
    """
    name = None if context.fleet else _scenario_side(context, side)

    async def rehearsed(picks: Sequence[str]) -> Command:
        recruits = [r for pick in picks for r in await ship_actions.picked(context, pick)]
        command = await ship_actions.add(context, recruits, side=name)
        await work_out(context, command.action, Dice(), refereed=True, blind=True)
        return command

    try:
        return await rehearsed(designs)
    except Refusal:
        if len(designs) == 1:
            raise
    good: list[str] = []
    command = None
    for pick in designs:
        try:
            command = await rehearsed([*good, pick])
            good.append(pick)
        except Refusal as refusal:
            context.notes.append(f"{pick} was left out. {refusal.cause}.")
    if command is None:
        raise Refusal("\n".join(context.notes))
    return command


def _scenario_side(context: Context, number: int) -> str | None:
    sides = context.battle.scenario.sides
    return sides[number - 1].name if 1 <= number <= len(sides) else None


async def take_side(context: Context, number: int) -> Command | Secret:
    """Join one of a scenario's sides. With no ship to bring or be given, that is only a pick."""
    if not (name := _scenario_side(context, number)):
        raise Refusal("The scenario has changed, so nothing was done.")
    if context.fleet:
        return Command(actions.ChooseSide(name))
    if ships_to_give(context.battle, name):
        return Command(actions.Join((), context.seat, name))
    return Secret()


async def ask_break_off(context: Context, ship: int) -> Question:
    name = context.battle.live_ship(ship).name
    question = f"Withdraw {name} for good? The enemy scores half of its points."
    return await confirm(context, question, f"withdraw {name}", Command(actions.Withdraw(ship)))


async def send(context: Context, action: actions.Action) -> Command:
    """An action that the panel has already put together."""
    context.require_battle()
    return Command(action)


async def ask_undo(context: Context) -> Question:
    """A pick from a menu is easily a slip."""
    command = await battle_actions.undo(context)
    return await confirm(context, "Take back the last action?", "undo", command)


async def ask_next(context: Context) -> Question:
    context.require_battle()
    question = "End this phase for everyone, without waiting?"
    return await confirm(context, question, "end the phase", Command(actions.EndPhase()))


def _ships(context: Context, ship: int) -> list[Ship]:
    """One of the caller's ships, or for id 0 all of them."""
    turn.check_phase(context.battle, actions.FirePlan)
    if not (found := [own for own in context.fleet if ship in (0, own.id)]):
        raise Refusal("That ship is no longer yours to fire.")
    return found


async def aim(context: Context, ship: int, target: int) -> Secret:
    """Turn all that the ships can fire on one enemy. Any that cannot reach it keeps its plan."""
    ships, enemy = _ships(context, ship), context.battle.live_ship(target)
    plan = fire_plan.all_at(context.battle, ships, enemy)
    if not plan.shots:
        raise Refusal(f"Nothing that is ready can score against {enemy.name}.")
    commit.seal(context, [plan])
    others = listing((ship.name for ship in ships if ship.id not in plan.ships), most=6)
    return Secret((f"{others} cannot score against {enemy.name}.",) if others else (), ship)


async def hold(context: Context, ship: int) -> Command:
    return await fire.hold(context, _ships(context, ship))


async def take_suggestion(context: Context, ship: int) -> Command:
    """The suggested plan, in place of what the ships have."""
    return Command(fire_plan.suggest(context.battle, context.seat, _ships(context, ship)))


def _suggestion(context: Context, shown: str) -> actions.FirePlan:
    """`shown` is the fingerprint of the one that the caller saw."""
    turn.check_phase(context.battle, actions.FirePlan)
    plan = fire_plan.suggest(context.battle, context.seat)
    if fire_plan.fingerprint(plan) != shown:
        raise Refusal("Something has changed the suggested plan, so nothing was done. Here it is.")
    return plan


async def fire_as_suggested(context: Context, shown: str) -> Command:
    return Command(_suggestion(context, shown))


def _volley(context: Context, picked: Selection) -> actions.Fire:
    """With no weapons picked, all that can take the shot."""
    (firer,) = _ships(context, picked.ship)
    enemy = context.battle.live_ship(picked.target)
    weapons = tuple(picked.weapon_ids(firer))
    kinds = (WEAPONS.get(firer.system(id_).kind) for id_ in weapons)
    needles = any(kind and kind.needs_system for kind in kinds)
    aimed = fire_plan.needle_aim(enemy) if needles else ""
    return actions.Fire(firer.id, weapons or None, enemy.id, system=aimed)


async def arm(context: Context, picked: Selection) -> Command:
    """Plan these weapons at the target. The ship's shots at others stand, less those weapons."""
    shots, firer = [_volley(context, picked)], context.battle.ship(picked.ship)
    old = planned(context.battle, firer) or fire_plan.suggest(context.battle, context.seat).shots
    weapons = picked.weapon_ids(firer)
    aims = (s.system for s in old if (s.ship, s.target) == (firer.id, picked.target) and s.system)
    if shots[0].system:
        shots[0] = replace(shots[0], system=next(aims, shots[0].system))
    for shot in (shot for shot in old if shot.ship == firer.id and shot.target != picked.target):
        if left := tuple(id_ for id_ in shot.weapons or () if id_ not in weapons):
            shots.append(replace(shot, weapons=left))
    kept = shots[:1]
    for shot in shots[1:]:
        if len(rehearse(context.battle, [*kept, shot])[1]) > len(kept):
            kept.append(shot)
    return Command(actions.FirePlan((firer.id,), tuple(kept)))


async def shoot(context: Context, picked: Selection, range_: float | None = None) -> Command:
    """One volley: rolled now, or where fire is secret added to the ship's plan."""
    return Command(replace(_volley(context, picked), range=range_))


async def commit_plan(context: Context, shown: str) -> Command:
    """Seal the suggestion for each ship that has no plan, and be done."""
    _ships(context, 0)
    if not context.battle.secret_fire:
        raise Refusal("Fire is no longer planned in secret here, so nothing was done.")
    commit.seal(context, [_suggestion(context, shown)])
    return Command(actions.Done())
