"""Weapons with no ship behind them, for practice rolls."""

from dataclasses import replace

from bot.rules.assembly import assemble
from bot.rules.battle import Battle
from bot.rules.calls import Call, read_calls
from bot.rules.catalogue import KINDS, WEAPONS
from bot.rules.dice import Dice
from bot.rules.events import Event, Fired
from bot.rules.fire import fire
from bot.rules.names import listing, quote
from bot.rules.refusal import Refusal
from bot.rules.rulings import Rulings
from bot.rules.sheet import Frame, System
from bot.rules.ship import Ship
from bot.rules.sighting import Attack

BOTTOMLESS = 10_000


def gun_platform(typed: str) -> Ship:
    """A ship that carries just the weapons named, with energy to spare."""
    calls = read_calls(typed)
    if calls is None:
        raise Refusal(
            "You have no ship here, so name a weapon, or add a ship.", "/ship add design:Galahad"
        )
    mounted = [_weapon(call) for call in calls]
    feeds = {KINDS[system.kind].fed_by for system in mounted} - {""}
    design = assemble("Practice", Frame(mass=1), [*(System(feed, 1) for feed in feeds), *mounted])
    charged = tuple(replace(system, charge=BOTTOMLESS) for system in design.systems)
    return Ship(0, design.name, 0, design.frame, charged)


def _weapon(call: Call) -> System:
    kinds = [WEAPONS[name] for name in call.kinds if name in WEAPONS]
    if len(kinds) != 1:
        raise Refusal(
            f"{quote(call.text)} is not a weapon. The weapons are {listing(WEAPONS)}.",
            "/fire weapon:beam3 range:27",
        )
    kind = kinds[0]
    if call.level not in (kind.levels or (0,)):
        classes = f"classes {kind.levels[0]} to {kind.levels[-1]}" if kind.levels else "no classes"
        example = f"{kind.name}{kind.levels[0] if kind.levels else ''}"
        raise Refusal(f"{quote(call.text)} is not a weapon: {kind.title} has {classes}.", example)
    return System(kind.name, call.level)


def practise(attack: Attack, rulings: Rulings, dice: Dice) -> list[Event]:
    ship = gun_platform(attack.weapon)
    attack = replace(attack, weapon=_bare(attack.weapon), capacitor=None, arc=None)
    _, events = fire(Battle(rulings=rulings, ships=(ship,)), ship, attack, dice)
    return [replace(event, gauges=()) for event in events if isinstance(event, Fired)]


def _bare(typed: str) -> str:
    """The same weapons without their letters, which mean nothing off a ship."""
    return " ".join(call.text.removesuffix(f"-{call.letter}") for call in read_calls(typed) or ())
