"""The panel where fire is planned in secret."""

from collections import Counter
from collections.abc import Iterable

from bot.captain.fire_plan import fingerprint, suggest
from bot.display.card import Card
from bot.display.panel.controls import Controls, label_of
from bot.display.panel.gun_menus import condition, target_option, targets_of, weapon_menu
from bot.display.panel.shot_list import list_shots
from bot.records import Menu, Option
from bot.rules.actions import Fire, FirePlan
from bot.rules.battle import Battle
from bot.rules.combat.openings import has_shot, openings
from bot.rules.combat.plans import as_planned, planned
from bot.rules.names import listing, plural
from bot.rules.ships.ship import Ship

ALSO = "+"  # before a target's id: as well as what the ship has planned


def offer_plan(card: Card, controls: Controls) -> None:
    battle, fleet = controls.battle, controls.fleet
    card.title = f"Your fire plan for turn {battle.turn}"
    shots = [shot for ship in fleet for shot in planned(battle, ship)]
    suggested = FirePlan(()) if controls.is_done else suggest(battle, controls.situation.seat)
    shots += suggested.shots
    armed = [ship for ship in fleet if has_shot(battle, ship)]
    list_shots(card, controls, shots, armed)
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
    battle, foes = controls.battle, targets_of(controls.battle, ship)
    aimed = [shot for shot in shots if shot.target == controls.selection.target] or shots
    target = battle.ship(aimed[0].target) if aimed and aimed[0].target else None
    controls = controls.but(ship, target)
    found = {opening.target.id: opening for opening in openings(battle, ship, foes)}
    options = [target_option(battle, ship, opening.target, target) for opening in found.values()]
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
        menus.append(weapon_menu(controls, "arm", ship, able, ticked))
    return menus


def _aims(battle: Battle, ship: Ship, shots: Iterable[Fire]) -> str:
    names = [battle.ship(s.target).name for s in shots if s.ship == ship.id and s.target]
    return f"fires at {listing(dict.fromkeys(names), most=2)}" if names else ""


def _fleet_targets(battle: Battle, ships: list[Ship]) -> list[Option]:
    """Those that most of the fleet can reach come first."""
    reached = Counter(
        o.target.id for s in ships for o in openings(battle, s, targets_of(battle, s))
    )
    foes = [battle.ship(id_) for id_ in sorted(reached, key=lambda id_: (-reached[id_], id_))]
    return [
        Option(
            f"At {label_of(battle, foe)}",
            str(foe.id),
            f"{plural(reached[foe.id], 'ship')} in range, {condition(foe)}",
        )
        for foe in foes
    ]
