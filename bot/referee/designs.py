"""The designs that a player can call on: their own, their fleets, and the built-in ones."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.records import Button, Question
from bot.rules import limits
from bot.rules.actions import Recruit
from bot.rules.names import clean_name, fold, is_exactly, numbered, pick, quote, shortened
from bot.rules.refusal import Refusal, Unknown
from bot.rules.ships.design import Design
from bot.shipyard.builtin import built_in, built_in_fleets
from bot.shipyard.files import named_apart
from bot.store import designs
from bot.store.connection import Db
from bot.store.database import Database


@dataclass(frozen=True, slots=True)
class Saved:
    """What was saved, and the ships that it replaced."""

    name: str
    recruits: list[Recruit]
    replaced: list[Design]


async def own(db: Db, user: int) -> list[Design]:
    return await designs.library(db, user)


async def available(db: Db, user: int) -> list[Design]:
    """A player's own design hides a built-in one of the same name."""
    saved = await own(db, user)
    names = {fold(design.name) for design in saved}
    return saved + [design for design in built_in() if fold(design.name) not in names]


async def fleet_names(db: Db, user: int) -> list[str]:
    """No fleet shares its name with a design."""
    return await designs.fleet_names(db, user)


def built_in_fleet_names(taken: Collection[str]) -> list[str]:
    """Those that are not hidden by a design or a fleet with one of the names `taken`."""
    hidden = set(map(fold, taken))
    return [name for name in built_in_fleets() if fold(name) not in hidden]


async def fleet(db: Db, user: int, name: str) -> list[Design]:
    """The player's own fleet of that name, or else the built-in one."""
    found = (ships for known, ships in built_in_fleets().items() if fold(known) == fold(name))
    return await designs.fleet(db, user, name) or list(next(found, ()))


def pick_name(typed: str, names: Sequence[str]) -> str:
    """One of `names`, or a built-in fleet.

    Part of a name means a built-in fleet only if it fits nothing else: words such as "heavy" are in
    players' own names too.
    """
    fleets = built_in_fleet_names(names)
    if not any(is_exactly(typed, name) for name in fleets):
        with suppress(Unknown):
            return pick(typed, names, lambda name: [name], "design")
    return pick(typed, [*names, *fleets], lambda name: [name], "design")


async def find(db: Db, user: int, typed: str) -> tuple[str, list[Design]]:
    """The whole name of a design or a fleet, and its ships."""
    by_name = {design.name: design for design in await available(db, user)}
    name = pick_name(typed, [*by_name, *await fleet_names(db, user)])
    return name, [by_name[name]] if name in by_name else await fleet(db, user, name)


async def save(database: Database, user: int, name: str, recruits: Sequence[Recruit]) -> Saved:
    """A fleet is saved under `name`, and each of its ships as a design under its own."""
    name, is_fleet = clean_name(name), len(recruits) > 1
    saved = named_apart(
        replace(r, design=replace(r.design, name=(is_fleet and r.design.name) or name))
        for r in recruits
    )
    new = {fold(recruit.design.name): recruit.design for recruit in saved}

    async def work(db: Db) -> Saved:
        old = {fold(design.name): design for design in await designs.library(db, user)}
        if len(old | new) > limits.DESIGNS:
            raise Refusal(
                f"A player keeps {limits.DESIGNS} designs at most, and you have {len(old)}.",
                "/design delete",
            )
        if clash := next((n for n in await fleet_names(db, user) if fold(n) in new), None):
            raise Refusal(f"You have a fleet called {clash}. Give the design another name.")
        designs.save(db, user, new.values())
        replaced = [design for key, design in old.items() if key in new]
        fleet_name = ""
        if is_fleet:
            fleet_name = _fleet_name(name, {*old, *new, *(fold(d.name) for d in built_in())})
            replaced += await _save_fleet(db, user, fleet_name, list(new.values()))
        lost = [d for d in dict.fromkeys(replaced) if d != new.get(fold(d.name))]
        return Saved(fleet_name or name, saved, lost)

    return await database.write(work, user)


def _fleet_name(name: str, design_names: set[str]) -> str:
    """A fleet is often named after its flagship, but one name must mean one thing."""
    if fold(name) not in design_names:
        return name
    return numbered(f"{shortened(name, limits.NAME - 6)} fleet", design_names)


async def _save_fleet(db: Db, user: int, name: str, ships: list[Design]) -> list[Design]:
    """Returns the ships that the fleet had before."""
    before = await designs.fleet(db, user, name)
    if not before and len(await fleet_names(db, user)) >= limits.FLEETS:
        raise Refusal(f"A player keeps {limits.FLEETS} fleets at most.", "/design delete")
    designs.save_fleet(db, user, name, ships)
    return before


async def delete(database: Database, user: int, typed: str) -> tuple[str, list[Design]] | Question:
    """Deleting a fleet leaves its ships' designs, and deleting a design leaves the fleets."""

    async def work(db: Db) -> tuple[str, list[Design]] | Question:
        name, ships = await find(db, user, typed)
        is_fleet = len(ships) > 1
        owned = await fleet_names(db, user) if is_fleet else [d.name for d in await own(db, user)]
        if name not in owned:
            raise Refusal(f"{name} is built in. Only your own designs can be deleted.")
        if not is_exactly(typed, name):
            return Question(
                f"{quote(typed)} is not the whole name of a design. Delete {name}?",
                (Button(f"Confirm: delete {name}", "delete", (name,), "danger"),),
            )
        if is_fleet:
            await designs.delete_fleet(db, user, name)
        else:
            await designs.delete(db, user, ships[0])
        return name, ships

    return await database.write(work, user)
