"""What is at stake: each ship's worth, a scenario's goal, and when to take risks or to leave."""

from bot.captain.firepower import has_ammunition
from bot.rules.battle import Battle, side
from bot.rules.catalogue import KINDS, LAUNCHERS, WEAPONS
from bot.rules.scenario import Goal
from bot.rules.ships import repairs
from bot.rules.ships.ship import Ship
from bot.rules.systems.base import Aim
from bot.rules.victory import scores

GOAL_WORTH = 5  # times its points, for a ship whose loss decides the battle
CRIPPLED = 1 / 3  # of its hull left
# Caution lasts for so many turns, and then fades to its least, so that a battle comes to an end.
PATIENT_TURNS, FADING_TURNS, LEAST_CAUTION = 8, 12, 0
LAST_REPAIR = 24  # the last turn in which a disarmed ship waits for damage control
LAST_TURNS = 3  # before a scenario's limit, in which the score says how much to risk
AHEAD, BEHIND = 2, 0.3  # what that does to caution


def goal_of(battle: Battle, ship: Ship) -> Goal | None:
    """The goal that names this ship, if one does."""
    known = battle.scenario.side(ship.side) if ship.given else None
    return known.goal if known and known.goal and ship.name in known.goal.ships else None


def worth(battle: Battle, ship: Ship) -> float:
    """Its points, or many times those if the battle hangs on it."""
    return max(1, ship.points) * (GOAL_WORTH if goal_of(battle, ship) else 1)


def caution(battle: Battle, ship: Ship) -> float:
    """How much the damage that it takes counts just now, from 1 at the start."""
    if goal_of(battle, ship):
        return 1
    limit = battle.scenario.turns
    if limit is None:
        return max(LEAST_CAUTION, min(1, 1 - (battle.turn - PATIENT_TURNS) / FADING_TURNS))
    goals = [known for known in battle.scenario.sides if known.goal]
    if any(known.name != ship.side for known in goals):
        return BEHIND  # it has only so long to stop them
    if goals or limit - battle.turn >= LAST_TURNS:
        return 1
    return AHEAD if _leads(battle, ship) else BEHIND


def _leads(battle: Battle, ship: Ship) -> bool:
    points = {score.side: score.points for score in scores(battle)}
    own = points.pop(side(ship))
    return all(own > other for other in points.values())


def should_leave(battle: Battle, ship: Ship) -> bool:
    """Whether it is a campaign's cripple, or has nothing left to fight with."""
    foes = [other for other in battle.live if side(other) != side(ship)]
    if goal_of(battle, ship) or not foes:
        return False
    is_cripple = battle.campaign and ship.boxes_left <= CRIPPLED * ship.frame.boxes
    if is_cripple and any(can_fight(battle, foe) for foe in foes):
        return True
    if can_fight(battle, ship):
        return False
    # The last ship of a side that leads has only to last until the limit.
    is_alone = not any(side(s) == side(ship) and s.id != ship.id for s in battle.live)
    return not (battle.scenario.turns and is_alone and _leads(battle, ship))


def can_fight(battle: Battle, ship: Ship) -> bool:
    """Whether it has any way to do harm, or damage control could give it one."""
    return _is_armed(battle, ship) or (
        battle.turn <= LAST_REPAIR and _is_armed(battle, _mended(battle, ship))
    )


def _mended(battle: Battle, ship: Ship) -> Ship:
    """The ship after one repair to everything that can have one."""
    jobs = repairs.jobs(ship) if battle.rulings.repairs == "on" else []
    return ship.with_systems(*(KINDS[job.kind].mend(job) for job in jobs))


def _is_armed(battle: Battle, ship: Ship) -> bool:
    aim = Aim(0, battle.rulings)
    for system in ship.systems if ship.working("firecon") else ():
        if system.working and (weapon := WEAPONS.get(system.kind)):
            room = sum(KINDS[s.kind].capacity(s) for s in weapon.sources(system, ship, aim))
            if room >= weapon.appetite(system, aim)[0]:
                return True
        elif system.kind in LAUNCHERS and has_ammunition(ship, system):
            return True
    groups = (group for group in battle.groups_of(ship) if group.fighters)
    return any(group.endurance or ship.system(group.hangar).working for group in groups)
