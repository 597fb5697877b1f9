"""The panel of the fire phase: a secret plan on a map, and otherwise one volley at a time."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from bot.captain.fire_plan import fingerprint, friends_caught, suggest
from bot.display.card import Card
from bot.display.panel.controls import MOST_OPTIONS, Controls, label_of, name_in_line
from bot.display.pictures.star_map import draw_map
from bot.display.status import ship_line
from bot.display.text import plain
from bot.records import Menu, Option
from bot.rules.actions import Fire, FirePlan
from bot.rules.battle import Battle
from bot.rules.catalogue import WEAPONS, describe, weapons
from bot.rules.combat.openings import enemies, has_shot, openings
from bot.rules.combat.plans import as_planned, planned, rehearse
from bot.rules.combat.volley import readiness
from bot.rules.map.deployment import chart
from bot.rules.names import listing, plural
from bot.rules.ships.arcs import written
from bot.rules.ships.design import System
from bot.rules.ships.pricing import figure
from bot.rules.ships.ship import Ship
from bot.rules.sighting import measure

ALSO = "+"  # before a target's id: as well as what the ship has planned


def offer_plan(card: Card, controls: Controls) -> None:
    battle, fleet = controls.battle, controls.fleet
    card.title = f"Your fire plan for turn {battle.turn}"
    shots = [shot for ship in fleet for shot in planned(battle, ship)]
    suggested = FirePlan(()) if controls.is_done else suggest(battle, controls.situation.seat)
    shots += suggested.shots
    armed = [ship for ship in fleet if has_shot(battle, ship)]
    _list_shots(card, controls, shots, armed)
    if not (armed or shots):
        card.lines.append("None of your ships has a shot this turn.")
        card.buttons = [] if controls.is_done else [controls.finish()]
        return
    if not controls.is_done:
        card.lines.append("Commit fires all of this. It stays secret until everyone is done.")
    details = [
        _aims(battle, ship, shots) or ("holds fire" if ship in armed else "no shot")
        for ship in fleet
    ]
    card.menus += controls.ship_menu(details, "Turn the whole fleet on one enemy")
    if len(ships := controls.selected) == 1:
        card.menus += _replan(controls, ships[0], [s for s in shots if s.ship == ships[0].id])
    else:
        card.menus += controls.menu("Turn all on one enemy", "aim", _fleet_targets(battle, armed))
    buttons = [
        controls.finish("Commit", "commit", fingerprint(suggested)),
        controls.button("Hold fire", "hold"),
    ]
    if any(map(battle.sealed_for, ships)) or controls.is_done:
        buttons.append(controls.button("Suggest", "suggest"))
    card.buttons = buttons


def _replan(controls: Controls, ship: Ship, shots: list[Fire]) -> list[Menu]:
    """The menus that change one ship's target and weapons."""
    battle, foes = controls.battle, _targets(controls.battle, ship)
    aimed = [shot for shot in shots if shot.target == controls.selection.target] or shots
    target = battle.ship(aimed[0].target) if aimed and aimed[0].target else None
    controls = controls.but(ship, target)
    found = {opening.target.id: opening for opening in openings(battle, ship, foes)}
    options = [_target(battle, ship, opening.target, target) for opening in found.values()]
    if planned(battle, ship):
        rest = as_planned(battle, ship)
        options += (
            Option(f"Also {label_of(battle, o.target)}", f"{ALSO}{o.target.id}", listing(o.dice))
            for o in openings(rest, rest.ship(ship.id), foes)
            if o.target is not target
        )
    menus = controls.menu("Target", "aim", options)
    if target and target.id in found:
        able = [system for system in ship.systems if system.id in found[target.id].dice]
        ticked = [id_ for shot in aimed if shot.target == target.id for id_ in shot.weapons or ()]
        menus.append(_weapon_menu(controls, "arm", ship, able, ticked))
    return menus


def offer_shots(card: Card, controls: Controls) -> None:
    battle, fleet, picked = controls.battle, controls.fleet, controls.selection
    card.title = f"Your fire in turn {battle.turn}"
    ready = {ship.id: _ready(battle, ship) for ship in fleet}
    ship = next((ship for ship in controls.selected if ready[ship.id]), controls.selected[0])
    foes = _targets(battle, ship)
    if battle.map:
        foes = [opening.target for opening in openings(battle, ship, foes)]
    target = next((foe for foe in foes if foe.id == picked.target), foes[0] if foes else None)
    controls = controls.but(ship, target)
    counts = [f"{plural(len(ready[own.id]), 'weapon')} ready" for own in fleet]
    card.menus += controls.ship_menu(counts)
    buttons = [controls.finish()]
    if target and ready[ship.id]:
        if not controls.is_done:
            card.lines.append("Pick a target and fire. Press Done when you have finished.")
        card.menus += controls.menu(
            "Target", "target", [_target(battle, ship, f, target) for f in foes]
        )
        ticked = picked.weapon_ids(ship)
        card.menus.append(_weapon_menu(controls, "weapons", ship, ready[ship.id], ticked))
        buttons.insert(0, controls.button("Fire", "shoot" if battle.map else "range", "danger"))
    elif ready[ship.id] and not battle.map:
        card.lines.append("There is no target here. `/fire` rolls a shot without one.")
    else:
        card.lines.append(f"{plain(ship.name)} has no shot left this turn.")
    if battle.map:
        plan = suggest(battle, controls.situation.seat)
        _list_shots(card, controls, plan.shots, [own for own in fleet if has_shot(battle, own)])
        if plan.shots:
            buttons += [
                controls.button("Fire as suggested", "fire-all", "primary", fingerprint(plan))
            ]
    else:
        for own in controls.listed:
            ids = " ".join(f"`{system.id}`" for system in ready[own.id][:MOST_OPTIONS])
            card.add("Your ships", [ship_line(own), f"↳ {ids or 'nothing'} ready"])
    card.buttons = buttons


def _ready(battle: Battle, ship: Ship) -> list[System]:
    return [s for s in weapons(ship) if readiness(ship, s, battle.rulings) == "ready"]


def _targets(battle: Battle, ship: Ship) -> list[Ship]:
    """With one side alone, its own ships are the targets."""
    return enemies(battle, ship) or [other for other in battle.live if other is not ship]


def _list_shots(card: Card, controls: Controls, shots: Sequence[Fire], armed: list[Ship]) -> None:
    battle, listed = controls.battle, controls.listed
    firing = {shot.ship for shot in shots}
    for heading, is_own in (("Planned", True), ("Suggested", False)):
        ships = [s for s in listed if s.id in firing and bool(planned(battle, s)) == is_own]
        card.add(heading, (line for ship in ships for line in _lines(controls, ship, shots)))
    idle = [ship for ship in listed if ship.id not in firing]

    def why_idle(ship: Ship) -> str:
        if ship.targets:
            return "Already fired"
        if ship not in armed:
            return "No shot"
        is_chosen = battle.sealed_for(ship) or controls.is_done
        return "Holding fire" if is_chosen else "No shot worth taking"

    for heading in ("Holding fire", "No shot worth taking", "No shot", "Already fired"):
        if names := [plain(ship.name) for ship in idle if why_idle(ship) == heading]:
            card.add(heading, [", ".join(names)])
    pairs = [(shot.ship, shot.target) for shot in shots if shot.target]
    card.picture = partial(draw_map, chart(battle), f"Your plan, turn {battle.turn}", fire=pairs)


def _lines(controls: Controls, ship: Ship, shots: Iterable[Fire]) -> Iterator[str]:
    battle = controls.battle
    lead = f"{name_in_line(battle, ship)} →"
    own = [shot for shot in shots if shot.ship == ship.id]
    volleys = rehearse(battle, own)[1]
    for target, seen in {s.target.id: s for s, _ in volleys if s.target}.items():
        loads = [load for s, v in volleys if s.target and s.target.id == target for load in v.loads]
        mean = sum(die.estimate[0] for load in loads for die in load.dice)
        figures = f"{figure(seen.aim.range)} MU, mean {mean:.1f}"
        yield f"{lead} {plain(battle.ship(target).name)} · {figures}"
        if controls.selected == [ship]:
            yield "↳ " + " ".join(f"`{load.system.id}`" for load in loads)
        for aimed in (shot.system for shot in own if shot.target == target and shot.system):
            yield f"↳ needle at its `{aimed}`"
        spinal = next((load.system for load in loads if WEAPONS[load.system.kind].spinal), None)
        if spinal and (friends := friends_caught(battle, ship, spinal)):
            yield f"⚠️ The wave will also hit your side's {plain(listing(f.name for f in friends))}."
        lead = "↳ and"
    if len(volleys) < len(own):
        yield f"⚠️ {name_in_line(battle, ship)} has a planned shot that it can no longer fire."


def _aims(battle: Battle, ship: Ship, shots: Iterable[Fire]) -> str:
    names = [battle.ship(s.target).name for s in shots if s.ship == ship.id and s.target]
    return f"fires at {listing(dict.fromkeys(names), most=2)}" if names else ""


def _condition(ship: Ship) -> str:
    screens = f", screens {ship.screens}" if ship.screens else ""
    return f"hull {ship.boxes_left}/{ship.frame.boxes}{screens}"


def _target(battle: Battle, ship: Ship, foe: Ship, chosen: Ship | None) -> Option:
    range_ = f"{figure(seen[0])} MU, " if (seen := measure(ship, foe)) else ""
    label = f"At {label_of(battle, foe)}"
    return Option(label, str(foe.id), range_ + _condition(foe), foe is chosen)


def _fleet_targets(battle: Battle, ships: list[Ship]) -> list[Option]:
    """Those that most of the fleet can reach come first."""
    reached = [o.target.id for s in ships for o in openings(battle, s, _targets(battle, s))]
    foes = [battle.ship(id_) for id_ in sorted(set(reached), key=lambda n: (-reached.count(n), n))]
    return [
        Option(
            f"At {label_of(battle, foe)}",
            str(foe.id),
            f"{plural(reached.count(foe.id), 'ship')} in range, {_condition(foe)}",
        )
        for foe in foes
    ]


def _weapon_menu(
    controls: Controls, operation: str, ship: Ship, able: list[System], ticked: Sequence[str]
) -> Menu:
    """A menu of several picks cannot have pages, so a long list of weapons goes in groups."""
    size, options = -(-len(able) // MOST_OPTIONS), []
    for group in (able[at : at + size] for at in range(0, len(able), size)):
        bits = sum(1 << ship.systems.index(system) for system in group)
        detail = f"{describe(group[0])}, {written(group[0].arcs)}" if size == 1 else ""
        label = " ".join(system.id for system in group)
        options.append(Option(label, f"{bits:x}", detail, group[0].id in ticked))
    placeholder = "All weapons that can fire"
    return Menu(placeholder, "panel", controls.args(operation), tuple(options), len(options))
