"""The state of things: the list of ships, the battle's status and its rulings."""

from collections.abc import Sequence

from bot.display.card import Card
from bot.display.events.battle import next_step, phase_name
from bot.display.events.result import score_line, verdict_lines
from bot.display.scenario import goal_lines, terms
from bot.display.text import (
    Users,
    bold,
    deadline_line,
    plain,
    who,
    who_all,
    wreck_line,
)
from bot.rules.battle import Battle, side, side_title
from bot.rules.catalogue import gauges
from bot.rules.names import listing, plural
from bot.rules.ordnance.group import Group
from bot.rules.rulings import MEANINGS, choices
from bot.rules.ships.pricing import fleet_points, house_rules, summary
from bot.rules.ships.ship import Ship
from bot.rules.victory import scores, verdict


def ship_line(ship: Ship) -> str:
    if ship.destroyed:
        return wreck_line(ship.name)
    facts = [f"hull {ship.boxes_left}/{ship.frame.boxes}"]
    if ship.armour_left:
        facts.append(f"armour {ship.armour_left}")
    if stores := gauges(ship, ship):
        facts.append(f"⚡{sum(g.after for g in stores)}/{sum(g.capacity for g in stores)}")
    if out := sum(system.state in ("damaged", "lost") for system in ship.systems):
        facts.append(f"{out} down")
    if ship.silenced:
        facts.append(ship.silenced)
    if ship.check_waiting:
        facts.append("⏳ check" if ship.boxes_left else "⏳ doomed")
    return f"{bold(ship.name)} {' · '.join(facts)}"


def _wing_line(groups: Sequence[Group]) -> list[str]:
    flying = sum(group.fighters for group in groups if group.flying)
    aboard = sum(group.fighters for group in groups) - flying
    return [f"↳ fighters: {flying} out, {aboard} aboard"] if flying or aboard else []


def _add_sides(card: Card, battle: Battle, users: Users, with_summary: bool) -> None:
    for key in dict.fromkeys(map(side, battle.present)):
        ships = [ship for ship in battle.present if side(ship) == key]
        lines = []
        for seat in dict.fromkeys(ship.seat for ship in ships):
            lines.append(f"Captain {who(seat, users)}")
            for ship in (ship for ship in ships if ship.seat == seat):
                lines += [ship_line(ship), summary(ship)] if with_summary else [ship_line(ship)]
                lines += _wing_line(battle.groups_of(ship))
        house = ", house rules" if any(map(house_rules, ships)) else ""
        points = f"{fleet_points(ships)} points{house}"
        card.add(f"{plain(side_title(ships[0].side, ships[0].name))} · {points}", lines)


def list_card(battle: Battle, users: Users) -> Card:
    card = Card("Ships", [] if battle.present else ["None yet: `/ship add` adds one."])
    _add_sides(card, battle, users, with_summary=True)
    return card


def status_card(
    battle: Battle, campaign: str, awaited: Sequence[int], deadline: float | None, users: Users
) -> Card:
    name = f"{plain(battle.name)} · " if battle.name else ""
    card = Card(
        name + phase_name(battle.turn, battle.phase),
        [next_step(battle.phase, campaign, battle.map)],
    )
    if decided := verdict(battle):
        is_open = battle.phase != "ended"
        card.title = (
            f"{name}{'Decided' if is_open else 'Ended'} after {plural(battle.turns_played, 'turn')}"
        )
        card.lines = [
            *verdict_lines(decided),
            "Any captain can now end it." if is_open else card.lines[0],
        ]
    elif battle.turn and len(scored := scores(battle)) > 1:
        card.lines.append(score_line(scored))
    if campaign:
        card.lines.append(f"Campaign: {bold(campaign)}")
    card.lines += scenario_lines(battle)
    if awaited:
        card.lines.append(f"Waiting for {who_all(awaited, users)}.")
    if deadline:
        card.lines.append(deadline_line(deadline))
    elif battle.rulings.deadline and battle.phase != "ended" and not decided:
        card.lines.append(
            f"The clock is stopped. It gives {battle.rulings.deadline} hours once it runs."
        )
    if referees := [seat for seat in battle.referees if seat not in battle.captained]:
        card.lines.append(f"Referee: {who_all(referees, users)}")
    _add_sides(card, battle, users, with_summary=False)
    return card


def scenario_lines(battle: Battle) -> list[str]:
    scenario = battle.scenario
    cap = [f"Cap: {battle.points:,} points a side"] if battle.points and not battle.turn else []
    return [terms(scenario), *goal_lines(scenario), *cap] if scenario.name else cap


def to_do(battle: Battle, seat: int, users: Users) -> str:
    """For a captain who is awaited. It is public, so it tells nothing of what they have sealed."""
    ships = plural(len(battle.fleet(seat)), "ship")
    if battle.phase == "setup":
        task = "finish your fleet"
    elif battle.phase == "orders":
        task = f"give orders to your {ships}"
    else:
        task = f"plan the fire of your {ships}" if battle.secret_fire else f"fire your {ships}"
    return f"**Yours to do, {who(seat, users)}:** {task} with Play, then press Done."


def rulings_card(battle: Battle) -> Card:
    card = Card("This table's rulings", ["Change one with `/battle set`."])
    for name, meaning in MEANINGS.items():
        value = battle.ruled(name)
        others = listing((choice for choice in choices(name) if choice != value), "or")
        card.add(f"{plain(name)}: {value}", [f"{meaning} Or: {others}."])
    return card
