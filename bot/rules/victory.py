"""The score, and whether the battle is decided."""

from collections.abc import Collection

from bot.rules.battle import Battle, side, side_titles
from bot.rules.events.result import Decided, Score, Verdict
from bot.rules.names import listing
from bot.rules.scenario import Goal

SideKey = str | int


def scores(battle: Battle) -> tuple[Score, ...]:
    """Each side scores the points of every enemy ship destroyed, and half of each that left."""
    lost: dict[SideKey, float] = dict.fromkeys(map(side, battle.ships), 0)
    for ship in (ship for ship in battle.ships if not ship.live):
        lost[side(ship)] += ship.points if ship.destroyed else ship.points / 2
    titles, total = side_titles(battle), sum(lost.values())
    return tuple(Score(key, titles[key], total - own) for key, own in lost.items())


def verdict(battle: Battle) -> Verdict | None:
    """Who has won and why, once that is decided. It takes two sides to have a winner."""
    if not battle.turn:
        return None
    if not battle.scenario.name and _has_two_sides(battle):  # asked at every step, so made quick
        return None
    sides = list(dict.fromkeys(map(side, battle.ships)))
    if len(sides) < 2 or not (found := _decided(battle, sides)):
        return None
    candidates, why = found
    scored = scores(battle)
    rivals = [score for score in scored if score.side in candidates]
    best = [score for score in rivals if score.points == max(other.points for other in rivals)]
    if len(rivals) != 1:
        why += ", so the score decides"
    return Verdict(best[0].side if len(best) == 1 else None, f"{why}.", scored)


def news(battle: Battle, before: Battle | None = None) -> list[Decided]:
    """The word that an open battle is decided, unless it had the same winner `before`."""
    if battle.phase == "ended" or not (now := verdict(battle)):
        return []
    if before and (was := verdict(before)) and was.winner == now.winner:
        return []
    return [Decided(now, tuple(battle.captains))]


def _has_two_sides(battle: Battle) -> bool:
    live = (side(ship) for ship in battle.ships if ship.live)
    first = next(live, None)
    return any(other != first for other in live)


def _decided(battle: Battle, sides: list[SideKey]) -> tuple[Collection[SideKey], str] | None:
    """The sides among which the score picks the winner, and the reason."""
    limit = battle.scenario.turns
    is_late = limit is not None and battle.turn > limit
    met: dict[SideKey, str] = {}
    failed: dict[SideKey, str] = {}
    for known in battle.scenario.sides:
        if known.goal and known.name in sides and (state := _progress(battle, known.goal, is_late)):
            is_met, why = state
            if is_met:
                met[known.name] = why
            else:
                failed[known.name] = why
    if met:
        return met, "; ".join(met.values())
    if failed:
        return [key for key in sides if key not in failed] or sides, "; ".join(failed.values())
    standing = set(map(side, battle.live))
    if len(standing) < 2:
        return standing or sides, f"No {'other ' if standing else ''}side has a ship left"
    return (sides, f"Turn {limit} was the last") if is_late else None


def _progress(battle: Battle, goal: Goal, is_late: bool) -> tuple[bool, str] | None:
    """Whether the goal is met, and in words; None while it is still open."""
    ships = [ship for ship in battle.ships if ship.given and ship.name in goal.ships]
    names = listing(goal.ships, most=4)
    for ship in ships:
        if ship.destroyed:
            return False, f"{ship.name} was destroyed"
        if ship.withdrawn and ship.left_by != goal.edge:
            how = f", but not by the {goal.edge} edge" if goal.edge else " before the end"
            return False, f"{ship.name} left{how}"
    if goal.edge and ships and all(ship.withdrawn for ship in ships):
        return True, f"{names} got away by the {goal.edge} edge"
    if not is_late:
        return None
    if goal.edge:
        return False, f"{names} did not get away in time"
    return True, f"{names} held out"
