"""Carries an act out with the battle's own dice, and stores all that follows from it."""

from dataclasses import replace

from bot.referee import clock
from bot.referee.act import Act, Step
from bot.referee.campaigns import lay_up
from bot.referee.chance import new_seed
from bot.referee.table import Table
from bot.referee.turns import close_phase
from bot.rules.battle import Battle
from bot.rules.dice import Dice, read_dice, seed_hash, seeded
from bot.rules.events import (
    Done,
    Ended,
    Event,
    PhaseBegan,
    Reminded,
    Report,
    Ruled,
    SeedTurned,
    Waiting,
)
from bot.rules.post import Post
from bot.store import battles, journal, orders
from bot.store.format import dump_report


async def carry_out(
    table: Table, act: Act, refereed: bool = False, approver: int | None = None
) -> list[Post]:
    key = table.caller.key
    dice = Dice(read_dice(act.dice or ""), seeded(table.record.seed, key))
    step = await act.play(table, dice)
    dice.refuse_spare()
    report = Report("", 0, table.seat, (), refereed=refereed, approver=approver)
    post = await _keep(table, step, report, dice, key)
    return [post] if step.undoes else [post, *await close_if_all_done(table)]


async def close_if_all_done(table: Table) -> list[Post]:
    """The last captain awaited may be gone, not done: sunk, withdrawn or relieved."""
    if table.battle.phase == "setup":  # there, they may only be changing ships
        return []
    if table.awaited or not set(table.battle.done) & {ship.seat for ship in table.battle.live}:
        return []
    return [await close_unbidden(table, f"{table.caller.key}-end")]


async def close_unbidden(table: Table, key: str, *why: Event) -> Post:
    dice = Dice((), seeded(table.record.seed, key))
    step = await close_phase(table, dice)
    step = replace(step, events=[*why, *step.events])
    return await _keep(table, step, Report("", 0, None, ()), dice, key)


async def say(table: Table, step: Step, seat: int | None) -> Post:
    """Keep a step that is no action and rolls nothing."""
    return await _keep(table, step, Report("", 0, seat, ()), Dice(), "")


async def _keep(table: Table, step: Step, report: Report, dice: Dice, key: str) -> Post:
    """`report` says who acted; the rest of it is filled in here."""
    db, record, before, after = table.db, table.record, table.battle, step.battle
    seed_used = record.seed_number
    events = [*step.events, *await _turn_seed(table, step)]
    _advance(table, step, report)
    battles.save(db, record, after)
    await _follow_up(table, step, before)
    report = replace(
        report,
        action=step.action or "",
        turn=after.turn,
        events=(*events, *_waiting(table, step, report)),
        number=record.actions if step.action else None,
        dice=tuple(dice.used),
        entered=dice.entered,
    )
    stored = dump_report(report)
    if step.action:
        entry = journal.Entry(key, seed_used, report)
        journal.append(db, record.id, entry, stored, before, after)
    return await table.dispatch(report, (table.offer(*offer) for offer in step.offers), stored)


def _advance(table: Table, step: Step, report: Report) -> None:
    """The record's counters and clocks."""
    record, before, after = table.record, table.battle, step.battle
    new_phase = (before.turn, before.phase) != (after.turn, after.phase)
    record.stamp += new_phase or step.undoes is not None
    record.actions += step.action is not None
    clock.wind(record, after, table.now, step.tells(PhaseBegan), acted=report.seat is not None)
    # A captain who was done has been waiting, not absent.
    for seat in (report.seat, report.approver, *(before.done if new_phase else ())):
        if seat is not None:
            table.mark_present(seat)


async def _follow_up(table: Table, step: Step, before: Battle) -> None:
    """What a step changes outside its battle's own rows."""
    db, battle_id, after = table.db, table.record.id, step.battle
    if step.undoes:
        await journal.mark_undone(db, battle_id, step.undoes)
    # A captain's orders must never pass to another, not even by an undo.
    captains = {ship.number: ship.seat for ship in after.ships}
    relieved = [ship.number for ship in before.ships if captains.get(ship.number) != ship.seat]
    if relieved or step.undoes:
        await orders.clear(db, battle_id, after.turn, relieved)
    for event in step.events if after.campaign else ():
        if isinstance(event, Ended):
            await lay_up(table, after, event)


def _waiting(table: Table, step: Step, report: Report) -> list[Event]:
    sets_deadline = any(isinstance(e, Ruled) and e.ruling == "deadline" for e in step.events)
    if not (
        step.tells(PhaseBegan, Done, Reminded) or step.undoes or (sets_deadline and step.action)
    ):
        return []
    awaited = tuple(table.awaited)
    ping = step.tells(PhaseBegan, Reminded) and awaited != (report.seat,)
    return [Waiting(awaited, ping, table.record.deadline)]


async def _turn_seed(table: Table, step: Step) -> list[Event]:
    """A seed's hash is posted before its first use, and the seed when its turn is over."""
    record = table.record
    if step.battle.phase == "ended":
        return [SeedTurned(record.seed.hex(), "")]
    if not record.id:
        await battles.create(table.db, record, table.caller.parent)
    elif step.action != "energy":
        return []
    revealed = record.seed.hex()
    await battles.add_seed(table.db, record, new_seed())
    return [SeedTurned(revealed, seed_hash(record.seed))]
