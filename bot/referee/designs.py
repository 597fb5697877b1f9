"""The designs that a player can call on: their own, and the built-in ones."""

from collections.abc import Sequence
from dataclasses import replace

from bot.records import Button, Question
from bot.rules import limits
from bot.rules.actions import Recruit
from bot.rules.names import clean_name, fold, is_exactly, pick, quote
from bot.rules.refusal import Refusal
from bot.rules.ships.design import Design
from bot.shipyard.builtin import built_in
from bot.shipyard.files import named_apart
from bot.store import designs
from bot.store.connection import Db
from bot.store.database import Database


async def own(db: Db, user: int) -> list[Design]:
    return await designs.library(db, user)


async def available(db: Db, user: int) -> list[Design]:
    """A player's own design hides a built-in one of the same name."""
    saved = await own(db, user)
    names = {fold(design.name) for design in saved}
    return saved + [design for design in built_in() if fold(design.name) not in names]


def find(typed: str, among: Sequence[Design]) -> Design:
    return pick(typed, among, lambda design: [design.name], "design")


async def save(
    database: Database, user: int, name: str, recruits: Sequence[Recruit]
) -> tuple[list[Recruit], list[Design]]:
    """What was saved, and what it replaced. A fleet's ships keep the names that they have."""
    name, fleet = clean_name(name), len(recruits) > 1
    saved = named_apart(
        replace(r, design=replace(r.design, name=(fleet and r.design.name) or name))
        for r in recruits
    )
    new = {fold(recruit.design.name): recruit.design for recruit in saved}

    async def work(db: Db) -> list[Design]:
        old = {fold(design.name): design for design in await designs.library(db, user)}
        if len(old | new) > limits.DESIGNS:
            raise Refusal(
                f"A player keeps {limits.DESIGNS} designs at most, and you have {len(old)}.",
                "/design delete",
            )
        designs.save(db, user, new.values())
        return [design for key, design in old.items() if key in new and design != new[key]]

    return saved, await database.write(work, user)


async def delete(database: Database, user: int, typed: str) -> Design | Question:
    async def work(db: Db) -> Design | Question:
        design = find(typed, await available(db, user))
        if design not in await designs.library(db, user):
            raise Refusal(f"{design.name} is built in. Only your own designs can be deleted.")
        if not is_exactly(typed, design.name):
            return Question(
                f"{quote(typed)} is not the whole name of a design. Delete {design.name}?",
                (Button(f"Confirm: delete {design.name}", "delete", (design.name,), "danger"),),
            )
        await designs.delete(db, user, design)
        return design

    return await database.write(work, user)
