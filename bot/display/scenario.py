"""A scenario's terms, in words."""

from bot.display.card import Card
from bot.display.text import bold, plain
from bot.rules.names import listing, plural
from bot.rules.scenario import Goal, Scenario, Side


def goal_words(goal: Goal, turns: int | None) -> str:
    ships = plain(listing(goal.ships, most=4))
    if goal.edge:
        return f"get {ships} off the {goal.edge} edge" + (f" within {turns} turns" if turns else "")
    return f"keep {ships} in the fight to the end of turn {turns}"


def terms(scenario: Scenario) -> str:
    """Its name, its table and its length."""
    table = scenario.table
    size = (
        f"{table.east - table.west:g} × {table.north - table.south:g} MU" if table else "open space"
    )
    length = [plural(scenario.turns, "turn")] if scenario.turns else []
    return " · ".join([bold(scenario.name), size, *length])


def brief(card: Card, scenario: Scenario, points: int | None) -> None:
    """`points` is a cap that takes the place of the sides' own."""
    card.lines += [terms(scenario), *plain(scenario.description).splitlines()]
    for side in scenario.sides:
        card.add(plain(side.name), _side_lines(side, scenario, points or side.points))


def _side_lines(side: Side, scenario: Scenario, cap: int | None) -> list[str]:
    given = plain(listing((design.name for design in side.ships), most=4))
    own = "any ships" if cap is None else f"up to {cap:,} points of ships" if cap else ""
    has = " and brings ".join(filter(None, (given, own))) if given else own or "no ships"
    goal = [f"Goal: {goal_words(side.goal, scenario.turns)}."] if side.goal else []
    return [f"{'Is given' if given else 'Brings'} {has}.", *goal]
