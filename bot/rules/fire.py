"""One attack: spend the energy, roll the dice, mark the damage."""

from collections.abc import Iterator
from dataclasses import replace

from bot.rules import scoring
from bot.rules.battle import Battle
from bot.rules.calls import read_calls
from bot.rules.catalogue import WEAPONS, gauges, spinal_fired
from bot.rules.damage import strike
from bot.rules.dice import Dice
from bot.rules.events import Event, Fired, Result, Roll, Shot
from bot.rules.geometry import in_path, range_between
from bot.rules.names import listing, plural
from bot.rules.refusal import Refusal
from bot.rules.scoring import Score
from bot.rules.ship import Ship
from bot.rules.sighting import Attack, Sighting, sight
from bot.rules.volley import Load, Volley, check_options, plan


def prepare(battle: Battle, ship: Ship, attack: Attack) -> tuple[Sighting, Volley]:
    """All that can refuse an attack happens here, before the first die."""
    if battle.map:
        _check_map_shot(battle, attack)
    sighting = sight(battle, ship, attack)
    # Once a wave is on its way, it needs no fire control to reach further ships.
    if not spinal_fired(ship):
        check_fire_control(battle, ship, sighting.target)
    volley = plan(ship, read_calls(attack.weapon), sighting.aim, sighting.arcs)
    check_options(volley.ship, volley.loads, sighting.aim)
    _check_aimed(volley, sighting)
    if battle.map and sighting.target and not _reaches(ship, volley.loads[0], sighting.target):
        raise Refusal(
            f"{sighting.target.name} is not in the path of {volley.loads[0].system.id}, "
            "which fires dead ahead.",
            f"/map ship:{ship.name}",
        )
    return sighting, volley


def _check_map_shot(battle: Battle, attack: Attack) -> None:
    if battle.phase != "fire":
        raise Refusal(
            "Nobody fires until the ships have moved, and they move when everyone is done.",
            "/orders" if battle.phase == "orders" else "/status",
        )
    if not attack.target:
        raise Refusal("With a map, name a target. The bot measures the range and arc.")


def _reaches(ship: Ship, load: Load, other: Ship) -> bool:
    weapon, here, there = WEAPONS[load.system.kind], ship.position, other.position
    assert here and there
    return not weapon.spinal or in_path(here, there, weapon.width(range_between(here, there)))


def _swept(battle: Battle, volley: Volley, named: Sighting) -> Iterator[tuple[Volley, Sighting]]:
    """On a map, the other ships in a spinal weapon's path, nearest first."""
    ship, load = volley.ship, volley.loads[0]
    weapon = WEAPONS[load.system.kind]
    if not (battle.map and weapon.spinal and named.target):
        return
    others = [s for s in battle.live if s.number not in (ship.number, named.target.number)]
    caught = [
        sight(battle, ship, Attack("", target=s.number)) for s in others if _reaches(ship, load, s)
    ]
    for sighting in sorted(caught, key=lambda sighting: sighting.aim.range):
        pool = tuple(weapon.dice(load.system, ship.frame, sighting.aim, 0))
        yield replace(volley, loads=(Load(load.system, 0, pool),)), sighting


def _check_aimed(volley: Volley, sighting: Sighting) -> None:
    if sighting.aim.system:
        if not any(face.strikes for load in volley.loads for face in load.dice[0].faces):
            raise Refusal(
                "Only a needle is aimed at a system, or a Minbari beam if the ruling "
                "minbari_needles is on. Leave system out."
            )
    elif sighting.target:
        for load in volley.loads:
            if WEAPONS[load.system.kind].needs_system:
                raise Refusal(
                    f"{load.system.id} must be aimed at one of {sighting.target.name}'s systems.",
                    "system:drive",
                )


def fire(battle: Battle, ship: Ship, attack: Attack, dice: Dice) -> Result:
    sighting, volley = prepare(battle, ship, attack)
    if battle.phase == "setup":
        battle = replace(battle, turn=1, phase="fire", done=())
    battle, events = _resolve(battle.with_ships(volley.ship), volley, sighting, dice)
    first = events[0]
    assert isinstance(first, Fired)
    spent = gauges(ship, volley.ship) if any(load.energy for load in volley.loads) else ()
    events[0] = replace(first, gauges=spent, left_out=volley.left_out)
    for wave, caught in _swept(battle, volley, sighting):
        battle, told = _resolve(battle, wave, caught, dice)
        events += told
    return battle, events


def check_fire_control(battle: Battle, ship: Ship, target: Ship | None) -> None:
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
    at, arc = target.name if target else None, "/".join(sighting.arcs)
    fired = Fired(ship.name, at, aim.range, aim.screens, arc, shots, aimed_at=aim.system)
    events: list[Event] = [fired]
    if target is None:
        return battle, events
    targets = tuple(dict.fromkeys((*ship.targets, target.number)))
    ship = replace(ship, targets=targets, damage_dealt=ship.damage_dealt + fired.damage)
    scores = [score for rolls in rolled for _, score in rolls]
    damage, piercing = sum(s.damage for s in scores), sum(s.piercing for s in scores)
    if hits := sum(score.strikes for score in scores):
        target = replace(target, needle_hits=target.needle_hits + (aim.system,) * hits)
    battle, effects = strike(battle.with_ships(ship), target, damage, piercing, dice)
    return battle, events + effects


def _shot(load: Load, rolled: list[tuple[int, Score]]) -> Shot:
    title = WEAPONS[load.system.kind].describe(load.system)
    rolls = tuple(Roll(face, score.total, score.note, score.strikes) for face, score in rolled)
    return Shot(load.system.id, title, load.energy, load.dice[0].modifiers, rolls)
