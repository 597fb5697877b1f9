"""Reads a ship written in the notation."""

import re
from dataclasses import replace
from itertools import pairwise
from typing import Any, get_args

from bot.rules import limits
from bot.rules.actions import Recruit
from bot.rules.catalogue import KINDS, SPELLINGS, WEAPONS, spelled
from bot.rules.names import clean_name, closest, listing, squash
from bot.rules.refusal import Refusal
from bot.rules.ships.arcs import ARCS, all_round, known_arc, read_arc
from bot.rules.ships.assembly import assemble, too_many_systems
from bot.rules.ships.design import Frame, Race, Size, System
from bot.rules.systems.base import Kind
from bot.shipyard.tokenizer import Item, items

EXAMPLE = "mass 30, thrust 4, ftl, beam 3 (f), beam 2 (f/p), screens 1, capacitor 4"

# Items that state a figure, with the least and the most that it may be.
FIGURES = {
    "mass": (1, limits.MASS),
    "hull": (1, limits.MASS),
    "rows": (1, 10),
    "armour": (0, limits.MASS),
    "kravak armour": (0, 2),
    "thrust": (0, 100),
    "points": (1, 1_000_000),
}
FLAGS: dict[str, tuple[str, Any]] = {
    "advanced drive": ("advanced", True),
    "civilian": ("civilian", True),
    "imported": ("imported", True),
    **{size: ("size", size) for size in get_args(Size)},
    **{f"b5 {race}": ("b5", race) for race in get_args(Race)},
}
_WORDS = {squash(word): word for word in (*FIGURES, *FLAGS)} | {
    "armor": "armour",
    "kravakarmor": "kravak armour",
    "kravak": "kravak armour",
    "hullboxes": "hull",
    "drive": "thrust",
    **{squash(race): f"b5 {race}" for race in ("human", "minbari", "shadow", "vorlon")},
    "pts": "points",
    "b5shadow1": "b5 shadow",
    "capitalship": "capital",
}
_FB_ONLY = ("armour", "rows", "civilian", "imported")


def read_sheet(sheet: str) -> Recruit:
    stated: dict[str, tuple[Any, Item]] = {}
    fitted: list[Item] = []
    unplayed: list[str] = []
    for item in items(sheet):
        if item.word == "unplayed":
            many = f"{item.count} × " if item.count else ""
            unplayed.append(_text(replace(item, text=many + item.text)))
            if len(unplayed) > limits.SYSTEMS:
                raise item.refusal(f"a sheet has {limits.SYSTEMS} unplayed items at most.")
        elif fact := _fact(item):
            if fact[0] in stated:
                raise item.refusal(f"the sheet already says {stated[fact[0]][1].typed.strip()}.")
            stated[fact[0]] = fact[1], item
        else:
            fitted.append(item)
            if len(fitted) > limits.SYSTEMS:
                raise item.refusal(too_many_systems().message)
    if "mass" not in stated:
        raise Refusal("The sheet gives no mass, and every ship needs one.", EXAMPLE)
    for word in _FB_ONLY:
        if word in stated and "hull" not in stated:
            raise _wrong_edition(stated[word][1], Frame(1))
    facts = {key: value for key, (value, _) in stated.items()}
    name, thrust = facts.pop("name", ""), facts.pop("thrust", 0)
    frame = Frame(**facts, unplayed=tuple(unplayed))
    systems = [System("drive", thrust)] if thrust else []
    for item in fitted:
        systems += _systems(item, frame)
        if len(systems) > limits.SYSTEMS:
            raise item.refusal(too_many_systems().message)
    design = assemble(name, frame, systems)
    notes = tuple(
        f"The {KINDS[free.kind].describe(free)} on the sheet is read as the free one. "
        f"To buy another, write 2 {free.id.partition('-')[0]}."
        for free in design.systems
        if free.free and free.level and System(free.kind, free.level) in systems
    )
    return Recruit(design, bool(name), notes)


def _fact(item: Item) -> tuple[str, Any] | None:
    """What an item says about the frame, or None if it is a system."""
    if item.word == "name":
        return "name", _text(item)
    word = _WORDS.get(squash(item.word))
    if word is None:
        if not spelled(item.word):
            near = closest(item.word, [*FIGURES, *FLAGS, *SPELLINGS, "name"], cutoff=0)
            raise item.refusal(
                f"that item is unknown. The closest is {near}. "
                "For a system that the bot does not play, write other before its name."
            )
        return None
    numbers = [number for number in (item.count, item.number) if number is not None]
    if word in FLAGS:
        if numbers or item.arcs is not None:
            raise item.refusal(f"{word} takes no number and no arcs.")
        return FLAGS[word]
    least, most = FIGURES[word]
    if len(numbers) != 1 or item.arcs is not None or not least <= numbers[0] <= most:
        raise item.refusal(f"{word} takes one whole number, from {least} to {most:,}.")
    return word.split()[0], numbers[0]


def _text(item: Item) -> str:
    try:
        return clean_name(item.text)
    except Refusal as refusal:
        raise item.refusal(refusal.message) from None


def _systems(item: Item, frame: Frame) -> list[System]:
    meaning = spelled(item.word)
    assert meaning is not None
    kind = meaning[0]
    if kind.twin and frame.edition not in kind.editions:
        kind = KINDS[kind.twin]
    count, level = item.count, meaning[1]
    if kind.levels and not level:
        level = item.number or 0
    elif level and item.number is not None:
        raise item.refusal("the letter gives its class already. Put how many in front.")
    elif item.number is not None:
        if count is not None:
            raise item.refusal(f"{kind.title} has no class. Give one number: how many there are.")
        count = item.number
    if kind.levels and level not in kind.levels:
        classes = listing(map(str, kind.levels), "or")
        raise item.refusal(
            f"{kind.title} needs a class: {classes}.", f"{kind.name} {kind.levels[0]}"
        )
    system = System(kind.name, level, _arcs(item, kind, frame))
    if kind.name == "other":
        system = replace(system, label=_text(item))
    if not kind.fits(system, frame):
        raise _wrong_edition(item, frame)
    return [system] * min(1 if count is None else count, limits.SYSTEMS + 1)


def _wrong_edition(item: Item, frame: Frame) -> Refusal:
    if frame.edition == "FT2":
        return item.refusal(
            "that is for Fleet Book (FB) ships only. A sheet is FT2 unless it gives hull boxes.",
            "hull 12",
        )
    return item.refusal("that is for FT2 ships only, and giving hull boxes makes this an FB ship.")


def _arcs(item: Item, kind: Kind, frame: Frame) -> tuple[str, ...]:
    if item.arcs is None:
        return ()
    if kind.name not in WEAPONS:
        raise item.refusal(f"{kind.title} has no arcs.")
    if squash(item.arcs) in ("all", "allarcs", "allround"):
        return all_round(frame.edition)
    words: list[str] = []
    for part in re.split(r"[/,;+&]| and ", item.arcs):
        # "fore port" is one arc on an FB ship and two on an FT2 one; "f p" is always two.
        pieces = part.replace("-", " ").split()
        whole = frame.edition == "FB" and known_arc(part) and len(squash(part)) > 2
        if "-" in part and not whole and _skips_an_arc(pieces, frame):
            raise item.refusal(
                "a dash could mean the arcs in between too. List each, as in fp/f/fs."
            )
        words += [part] if whole else pieces
    try:
        return tuple(read_arc(word, frame.edition) for word in words)
    except Refusal as refusal:
        raise item.refusal(refusal.message) from None


def _skips_an_arc(words: list[str], frame: Frame) -> bool:
    ring = ARCS[frame.edition]
    places = [ring.index(arc) for arc in map(known_arc, words) if arc in ring]
    return any((a - b) % len(ring) not in (1, len(ring) - 1) for a, b in pairwise(places))
