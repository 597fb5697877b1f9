"""The turn: ending a phase, the energy phase, and ending the battle."""

from dataclasses import replace

from bot.rules.battle import Battle
from bot.rules.catalogue import KINDS
from bot.rules.dice import Dice
from bot.rules.events import Ended, Event, Fate, PhaseBegan, Result
from bot.rules.ship import Ship


def end_phase(battle: Battle, dice: Dice) -> Result:
    ships, events = [], list[Event]()
    for ship in battle.live:
        ship, charged = energy_phase(ship, dice)
        ships.append(ship)
        events += charged
    battle = replace(battle.with_ships(*ships), turn=battle.turn + 1, phase="fire", done=())
    return battle, [*events, PhaseBegan(battle.turn, battle.phase)]


def rested(ship: Ship) -> Ship:
    """The ship with nothing left over from the last turn."""
    used = (replace(system, fired=False) for system in ship.systems if system.fired)
    return replace(ship.with_systems(*used).committed(), targets=())


def energy_phase(ship: Ship, dice: Dice) -> tuple[Ship, list[Event]]:
    ship, events = rested(ship), []
    for kind in dict.fromkeys(KINDS[system.kind] for system in ship.systems if system.working):
        ship, charged = kind.recharge(ship, dice)
        events += charged
    return ship, events


def end_battle(battle: Battle, dice: Dice) -> Result:
    fates = tuple(map(fate, battle.ships))
    return replace(battle, phase="ended", done=()), [Ended(battle.name, battle.turn, fates)]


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
    )
