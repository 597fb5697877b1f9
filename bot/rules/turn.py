"""The turn: ending a phase, the energy phase, and ending the battle."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from bot.rules.battle import Battle, Phase
from bot.rules.catalogue import KINDS
from bot.rules.damage import resolve
from bot.rules.deployment import chart
from bot.rules.dice import Dice
from bot.rules.events import Ended, Event, Fate, PhaseBegan, Result
from bot.rules.movement import Order, move_all
from bot.rules.pricing import house_rules
from bot.rules.repairs import repair
from bot.rules.ship import Ship

ShipRule = Callable[[Ship, Dice], tuple[Ship, list[Event]]]


def end_phase(battle: Battle, dice: Dice, orders: Mapping[int, Order] | None = None) -> Result:
    if battle.phase == "orders":
        battle, events = move_all(battle, orders or {})
        battle = replace(battle, phase="fire", done=())
    else:
        battle, events = _end_turn(battle, dice)
    events.append(PhaseBegan(battle.turn, battle.phase))
    return battle, [*events, chart(battle)] if battle.map else events


def _end_turn(battle: Battle, dice: Dice) -> Result:
    rules: list[ShipRule] = [energy_phase]
    if battle.phase == "fire" and battle.rulings.repairs == "on":
        rules.insert(0, repair)
    battle, events = _settle(battle, dice)
    for rule in rules:
        battle, told = _for_each(battle, battle.live, rule, dice)
        events += told
    phase: Phase = "orders" if battle.map else "fire"
    return replace(battle, turn=battle.turn + 1, phase=phase, done=()), events


def _for_each(battle: Battle, ships: list[Ship], rule: ShipRule, dice: Dice) -> Result:
    results = [rule(ship, dice) for ship in ships]
    events = [event for _, told in results for event in told]
    return battle.with_ships(*(ship for ship, _ in results)), events


def _settle(battle: Battle, dice: Dice) -> Result:
    """What simultaneous fire left waiting. Withdrawing is no escape from it."""
    return _for_each(battle, [ship for ship in battle.ships if not ship.destroyed], resolve, dice)


def rested(ship: Ship) -> Ship:
    """The ship with nothing left over from the last turn."""
    used = (
        replace(s, fired=False, parties=None)
        for s in ship.systems
        if s.fired or s.parties is not None
    )
    return replace(ship.with_systems(*used).committed(), targets=())


def energy_phase(ship: Ship, dice: Dice) -> tuple[Ship, list[Event]]:
    ship, events = rested(ship), []
    kinds = dict.fromkeys(KINDS[system.kind] for system in ship.systems if system.working)
    for kind in kinds:
        ship, diverted = kind.divert(ship)
        events += diverted
    for kind in kinds:
        ship, charged = kind.recharge(ship, dice)
        events += charged
    return ship, events


def end_battle(battle: Battle, dice: Dice, campaign: str = "") -> Result:
    battle, events = _settle(battle, dice)
    outcome = Ended(battle.name, battle.turn, tuple(map(fate, battle.ships)), campaign)
    battle = replace(battle, phase="ended", done=())
    return battle, [*events, outcome, *[chart(battle)] * battle.map]


def fate(ship: Ship) -> Fate:
    word = "destroyed" if ship.destroyed else "withdrew" if ship.withdrawn else "survived"
    return Fate(
        ship.name,
        ship.seat,
        ship.side,
        word,
        ship.points,
        ship.boxes_left,
        ship.frame.boxes,
        ship.damage_dealt,
        bool(house_rules(ship)),
    )
