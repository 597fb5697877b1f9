"""The state of things: a ship's sheet, the fleet, the status and the rulings."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.display.card import BLUE, GREY, Card
from bot.display.events.battle import next_step, phase_name
from bot.display.events.result import score_line, verdict_lines
from bot.display.pictures.status_sheet import draw_sheet
from bot.display.scenario import goal_lines, terms
from bot.display.text import (
    Users,
    bold,
    deadline_line,
    gauge_lines,
    hull_lines,
    plain,
    rows_of,
    waiting_check,
    whereabouts,
    who,
    who_all,
    wreck_line,
)
from bot.rules.battle import Battle, side, side_title
from bot.rules.catalogue import KINDS, MOUNTS, WEAPONS, gauges, with_clause
from bot.rules.combat.volley import bearing, readiness
from bot.rules.names import listing, plural
from bot.rules.ordnance import launches
from bot.rules.ordnance.flight import in_words
from bot.rules.ordnance.group import Group
from bot.rules.rulings import MEANINGS, Rulings, choices
from bot.rules.ships.arcs import written
from bot.rules.ships.design import System
from bot.rules.ships.pricing import bill, fleet_points, house_rules, remarks, summary
from bot.rules.ships.repairs import crews
from bot.rules.ships.ship import Ship
from bot.rules.systems.standard import thrust
from bot.rules.victory import scores, verdict
from bot.rules.weapons.fighters import manned, type_name

SIGNS = {"ok": "", "damaged": "⚠️ ", "lost": "❌ ", "spent": "⭕ "}


def sheet_card(battle: Battle, ship: Ship, users: Users) -> Card:
    frame, rulings, groups = ship.frame, battle.rulings, battle.groups_of(ship)
    card = Card(plain(ship.name) + (" (destroyed)" if ship.destroyed else ""))
    card.colour = BLUE if ship.live else GREY
    side_ = f" · side {plain(ship.side)}" if ship.side else ""
    card.lines = [summary(ship), f"Captain {who(ship.seat, users)}{side_}"]
    card.lines += [whereabouts(ship.position)] if ship.position else []
    card.lines += [f"⏳ {waiting_check(ship)}."] if ship.check_waiting else []
    card.lines += ["Shrouded for this turn."] if ship.shrouded else []
    card.lines += ["Warming up to jump in the next move."] if ship.jumping else []
    card.lines += ["Its guns are kept from point defence."] if ship.keeps_guns else []
    card.picture = partial(draw_sheet, ship, rulings, groups)
    layers = [f"{left}/{whole}" for left, whole in zip(ship.layers, frame.layers, strict=True)]
    order = ", innermost first" if len(layers) > 1 else ""
    armour = [f"Armour {' · '.join(layers)}{order}"] if layers else []
    armour += [f"Kra'Vak armour {frame.kravak}"] if frame.kravak else []
    hull = hull_lines(frame.hull_rows, ship.hull_damage)
    card.add(f"Hull {ship.boxes_left}/{frame.boxes}", armour + hull)
    card.add("Energy", gauge_lines(gauges(ship, ship)))
    card.add("Weapons", (_weapon(ship, s, rulings) for s in ship.systems if s.kind in MOUNTS))
    card.add("Fighters", (group_line(battle, group) for group in groups))
    card.add("Systems", _systems([s for s in ship.systems if s.kind not in MOUNTS]))
    if rulings.repairs == "on" and ship.live and (crew := crews(ship)):
        work = (f"`{job}` {plural(count, 'party', 'parties')}" for job, count in crew.items())
        card.add("Damage control will work on", work)
    card.add("Notes", map(plain, remarks(bill(ship.design, rulings))))
    return card


def _weapon(ship: Ship, system: System, rulings: Rulings) -> str:
    feed = f" on {system.feed}" if system.feed else ""
    arcs = bearing(system, rulings)
    where = (
        "all but aft" if len(arcs) == 5 and arcs != system.arcs else written(arcs or system.arcs)
    )
    state = (readiness if system.kind in WEAPONS else launches.readiness)(ship, system, rulings)
    return f"{SIGNS[system.state]}{_system(system)} {where}{feed}{with_clause(system)} · {state}"


def group_line(battle: Battle, group: Group) -> str:
    if not group.fighters:
        return f"~~{plain(group.name)}~~ lost"
    if group.flying:
        doing = plain(in_words(battle, group.mission)) if battle.map else "in flight"
    else:
        doing = "rearming" if group.ready_turn > battle.turn else "aboard"
    kind = type_name(group.variant).removesuffix("s" if group.fighters == 1 else "")
    return f"{bold(group.name)} {group.fighters} {kind} · endurance {group.endurance} · {doing}"


def _systems(systems: Sequence[System]) -> Iterator[str]:
    listed = (s for s in systems if s.tuning or not KINDS[s.kind].capacity(s))
    sound = [_system(s) + with_clause(s) for s in listed if s.state == "ok"]
    yield from (named for named in sound if not named.endswith("`"))
    yield from rows_of([bare for bare in sound if bare.endswith("`")], 3, " ")
    failed = (s for s in systems if s.state != "ok")
    yield from (f"{SIGNS[s.state]}{_system(s)}{with_clause(s)} {s.state}" for s in failed)


def _system(system: System) -> str:
    kind = KINDS[system.kind]
    title = f"Thrust {thrust(system)}" if system.kind == "drive" else kind.describe(system)
    # Often the id says it all. A group's type is told with the group.
    is_plain = title in (kind.title, f"{kind.title} {system.level}") or manned(system)
    holds = (
        f" {system.charge} left" if kind.most_charge(system) and not kind.capacity(system) else ""
    )
    return f"`{system.id}`" + ("" if is_plain else f" {plain(title)}") + holds


def ship_line(ship: Ship) -> str:
    if ship.destroyed:
        return wreck_line(ship.name)
    facts = [f"hull {ship.boxes_left}/{ship.frame.boxes}"]
    facts += [f"armour {ship.armour_left}"] if ship.armour_left else []
    if stores := gauges(ship, ship):
        facts.append(f"⚡{sum(g.after for g in stores)}/{sum(g.capacity for g in stores)}")
    if out := sum(system.state in ("damaged", "lost") for system in ship.systems):
        facts.append(f"{out} down")
    facts += [ship.silenced] if ship.silenced else []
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
    card.lines += [f"Campaign: {bold(campaign)}"] if campaign else []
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
