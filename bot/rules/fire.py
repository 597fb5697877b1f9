"""One attack: spend the energy, roll the dice, mark the damage."""

from dataclasses import replace

from bot.rules import scoring
from bot.rules.battle import Battle
from bot.rules.calls import read_calls
from bot.rules.catalogue import WEAPONS, gauges
from bot.rules.damage import strike
from bot.rules.dice import Dice
from bot.rules.events import Event, Fired, Result, Roll, Shot
from bot.rules.names import listing, plural
from bot.rules.refusal import Refusal
from bot.rules.scoring import Score
from bot.rules.ship import Ship
from bot.rules.sighting import Attack, Sighting, sight
from bot.rules.volley import Load, Volley, plan


def prepare(battle: Battle, ship: Ship, attack: Attack) -> tuple[Sighting, Volley]:
    """All that can refuse an attack happens here, before the first die."""
    sighting = sight(battle, ship, attack)
    _check_fire_control(battle, ship, sighting.target)
    return sighting, plan(ship, read_calls(attack.weapon), sighting.aim, sighting.arcs)


def fire(battle: Battle, ship: Ship, attack: Attack, dice: Dice) -> Result:
    sighting, volley = prepare(battle, ship, attack)
    if battle.phase == "setup":
        battle = replace(battle, turn=1, phase="fire", done=())
    battle, events = _resolve(battle.with_ships(volley.ship), volley, sighting, dice)
    assert isinstance(events[0], Fired)
    events[0] = replace(events[0], gauges=gauges(ship, volley.ship), left_out=volley.left_out)
    return battle, events


def _check_fire_control(battle: Battle, ship: Ship, target: Ship | None) -> None:
    working = len(ship.working("firecon"))
    if not working:
        raise Refusal(f"{ship.name} has no working fire control, so it cannot fire.")
    if target and target.number not in ship.targets and len(ship.targets) >= working:
        engaged = listing(battle.ship(number).name for number in ship.targets)
        raise Refusal(
            f"{ship.name} has {plural(working, 'working fire control')}, each good for one "
            f"target a turn, and has already engaged {engaged}."
        )


def _resolve(battle: Battle, volley: Volley, sighting: Sighting, dice: Dice) -> Result:
    ship, target, aim = battle.ship(volley.ship.number), sighting.target, sighting.aim
    rolled = [list(scoring.roll(load.dice, dice)) for load in volley.loads]
    shots = tuple(map(_shot, volley.loads, rolled))
    arc = "/".join(sighting.arcs)
    fired = Fired(ship.name, target.name if target else None, aim.range, aim.screens, arc, shots)
    events: list[Event] = [fired]
    if target is None:
        return battle, events
    targets = tuple(dict.fromkeys((*ship.targets, target.number)))
    ship = replace(ship, targets=targets, damage_dealt=ship.damage_dealt + fired.damage)
    scores = [score for rolls in rolled for _, score in rolls]
    damage, piercing = sum(s.damage for s in scores), sum(s.piercing for s in scores)
    battle, effects = strike(battle.with_ships(ship), target, damage, piercing, dice)
    return battle, events + effects


def _shot(load: Load, rolled: list[tuple[int, Score]]) -> Shot:
    title = WEAPONS[load.system.kind].describe(load.system)
    rolls = tuple(Roll(face, score.total, score.note) for face, score in rolled)
    return Shot(load.system.id, title, load.energy, load.dice[0].modifiers, rolls)
