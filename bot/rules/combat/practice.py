"""Weapons with no ship behind them, for practice rolls and odds."""

from dataclasses import replace

from bot.rules.battle import Battle
from bot.rules.catalogue import KINDS, MOUNTS
from bot.rules.combat.weapon_parser import Call, read_calls
from bot.rules.dice import Dice
from bot.rules.events import Event, Fired
from bot.rules.fire import fire
from bot.rules.names import fold, listing, quote
from bot.rules.ordnance.events import Arrived
from bot.rules.ordnance.hangars import embark
from bot.rules.refusal import Refusal
from bot.rules.rulings import Rulings
from bot.rules.ships.assembly import assemble
from bot.rules.ships.design import Frame, System
from bot.rules.ships.ship import Ship
from bot.rules.sighting import Attack
from bot.rules.weapons.fighters import Hangar

BOTTOMLESS = 10_000
# The kinds that can attack, each with the word for a plain one.
ARMS = {name: name for name in MOUNTS} | {Hangar.name: "fighters"}
FRAMES = {"ft2": Frame(mass=1), "fb": Frame(mass=1, hull=1)}


def named_edition(typed: str) -> str:
    """`ft2` or `fb` if the text starts with that word, or else nothing."""
    return next((edition for edition in FRAMES if fold(typed).startswith(f"{edition} ")), "")


def gun_platform(typed: str) -> tuple[Ship, str]:
    """A ship of just the weapons named, with energy to spare, and the call that fires them.

    It is FT2, as the 1996 post is, unless the call starts with `fb` or a weapon is FB only.
    """
    edition = named_edition(typed)
    calls = read_calls(fold(typed).removeprefix(edition))
    if calls is None:
        raise Refusal("You have no ship here, so name a weapon, or add a ship.", "weapon:beam3")
    mounted = [_weapon(call) for call in calls]
    frame = FRAMES.get(edition, FRAMES["ft2"])
    if not all(KINDS[system.kind].fits(system, frame) for system in mounted):
        frame = FRAMES["fb"]
    feeds = {KINDS[system.kind].fed_by for system in mounted} - {""}
    firecon = [] if frame.free_firecons else [System("firecon")]
    design = assemble("Practice", frame, [*firecon, *(System(feed, 1) for feed in feeds), *mounted])
    left = list(design.systems)
    alike = (next(s for s in left if s.but(id="", arcs=(), feed="") == m) for m in mounted)
    bare = " ".join(left.pop(left.index(system)).id for system in alike)
    return primed(Ship(0, design.name, 0, frame, design.systems)), bare


def primed(ship: Ship) -> Ship:
    """The ship with nothing fired yet, and more energy than it could ever use."""
    ready = (s.but(fired=False, charge=BOTTOMLESS, wait=0, caught=()) for s in ship.systems)
    return ship.with_systems(*ready).but(shrouded=False)


def _weapon(call: Call) -> System:
    kinds = [KINDS[name] for name in call.kinds if name in ARMS and call.usual in ("", name)]
    if len(kinds) != 1:
        raise Refusal(
            f"{quote(call.text)} is not a weapon. Choose from {listing(ARMS.values(), most=20)}.",
            "weapon:beam3",
        )
    kind = kinds[0]
    if call.level not in (kind.levels or (0,)):
        classes = f"classes {kind.levels[0]} to {kind.levels[-1]}" if kind.levels else "no classes"
        example = f"{kind.name}{kind.levels[0] if kind.levels else ''}"
        raise Refusal(f"{quote(call.text)} is not a weapon: {kind.title} has {classes}.", example)
    return System(
        kind.name, call.level, variant=call.variant or kind.variants.get(ARMS[kind.name], ())
    )


def practise(attack: Attack, rulings: Rulings, dice: Dice) -> list[Event]:
    """Roll an attack from a stand-in ship, at no target."""
    ship, weapon = gun_platform(attack.weapon)
    attack = replace(attack, weapon=weapon, capacitor=None, arc=None)
    _, events = fire(embark(Battle(rulings=rulings, pieces=(ship,)), ship), ship, attack, dice)
    told = (event for event in events if isinstance(event, Fired | Arrived))
    return [replace(event, gauges=()) if isinstance(event, Fired) else event for event in told]
