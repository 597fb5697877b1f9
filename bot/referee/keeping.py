"""Carries an act out with the battle's own dice, and stores all that follows from it."""

from dataclasses import replace

from bot.referee import clock
from bot.referee.act import Act, Step
from bot.referee.campaigns import lay_up
from bot.referee.chance import new_seed
from bot.referee.table import Table
from bot.referee.turns import close_phase
from bot.rules import seals
from bot.rules.battle import Battle
from bot.rules.dice import Dice, read_dice, seed_hash, seeded
from bot.rules.events import (
    Configured,
    Done,
    DoneTakenBack,
    Ended,
    Event,
    PhaseBegan,
    Reminded,
    Report,
    Ruled,
    TermsChanged,
    Waiting,
)
from bot.rules.post import Post
from bot.store import battles, journal, orders
from bot.store.format import dump_report, event_data


async def carry_out(
    table: Table, act: Act, refereed: bool = False, approvers: tuple[int, ...] = ()
) -> list[Post]:
    key, sealed = table.caller.key, _replace_old_seed(table)
    dice = Dice(read_dice(act.dice or ""), seeded(table.record.seed, key))
    step = await act.play(table, dice)
    dice.refuse_spare()
    if refereed:
        table.mark_refereed()
    if step.action and act.changes_terms and step.battle.phase == "setup":
        step = _with_new_terms(table, step, agreed=bool(approvers) or refereed)
    report = Report("", 0, table.seat, (), refereed=refereed, approvers=approvers, seals=sealed)
    # Whoever asked may have been away since.
    post = await _keep(table, step, report, dice, key, present=approvers[-1:] or (table.seat,))
    return [post] if step.undoes else [post, *await close_if_all_done(table)]


def _with_new_terms(table: Table, step: Step, agreed: bool) -> Step:
    """A captain's Done was for the battle as it stood. After a change they must give it again."""
    battle, seats = step.battle, table.record.seats
    imposed = step.tells(Ruled, Configured) and not agreed
    told = [seat for seat in table.other_captains if imposed or seat in table.battle.done]
    for seat in told:
        seats[seat] = replace(seats[seat], unaware=True)
    if not told:
        return step
    return replace(
        step,
        battle=replace(battle, done=tuple(seat for seat in battle.done if seat not in told)),
        events=[*step.events, TermsChanged(tuple(told))],
        offers=[*step.offers, ("Done", "done")],
    )


async def close_if_all_done(table: Table) -> list[Post]:
    """The last captain awaited may be gone, not done: sunk, withdrawn or relieved."""
    if table.battle.phase == "setup" or table.record.is_full:  # they may only be changing ships
        return []
    if table.awaited or not set(table.battle.done) & {ship.seat for ship in table.battle.live}:
        return []
    return [await close_unbidden(table, f"{table.caller.key}-end")]


async def close_unbidden(table: Table, key: str, *why: Event) -> Post:
    report = Report("", 0, None, (), seals=_replace_old_seed(table))
    dice = Dice((), seeded(table.record.seed, key))
    step = await close_phase(table, dice)
    return await _keep(table, replace(step, events=[*why, *step.events]), report, dice, key, ())


async def say(table: Table, step: Step, present: bool = True) -> Post:
    """Keep a step that is no action and rolls nothing."""
    report = Report("", 0, table.seat or None, ())
    return await _keep(
        table, step, report, Dice(), "", (table.seat,) if present and table.seat else ()
    )


async def _keep(
    table: Table, step: Step, report: Report, dice: Dice, key: str, present: tuple[int, ...]
) -> Post:
    """`report` says who acted; the rest of it is filled in here."""
    db, record, before, after = table.db, table.record, table.battle, step.battle
    is_new, seed_used = not record.id, record.seed_number
    if is_new:
        await battles.create(db, record, table.caller.parent)
    _advance(table, step, present, is_new)
    awaited = tuple(seat for seat in after.awaited if record.seats[seat].user)
    report = replace(
        report,
        action=step.action or "",
        turn=after.turn,
        events=(*step.events, *_waiting(step, awaited, report.seat, record.deadline)),
        number=record.actions if step.action else None,
        dice=tuple(dice.used),
        entered=dice.entered,
    )
    told = list(map(event_data, report.events))
    if step.action:
        digest = seals.digest(told)
        covered = {"seed": seed_used, "key": key, "digest": digest}
        covered |= {name: getattr(report, name) for name in seals.COVERED if name not in covered}
        record.chain = seals.with_action(record.chain, covered)
        if after.phase == "ended":
            report = replace(report, seals=(*report.seals, seals.seal(record.chain)))
        elif is_new or step.action == "energy":
            report = replace(report, seals=(*report.seals, _new_seed(table)))
    stored = dump_report(report, told)
    if step.action:
        entry = journal.Entry(key, seed_used, digest, report)
        record.size += journal.append(db, record.id, entry, stored, before, after)
    battles.save(db, record, after)
    await _follow_up(table, step, before)
    return await table.dispatch(report, (table.offer(*offer) for offer in step.offers), stored)


def _advance(table: Table, step: Step, present: tuple[int, ...], is_new: bool) -> None:
    """The record's counters and clocks."""
    record, before, after = table.record, table.battle, step.battle
    new_phase = (before.turn, before.phase) != (after.turn, after.phase)
    record.stamp += new_phase or step.undoes is not None
    record.actions += step.action is not None
    if new_phase or is_new or step.undoes:
        record.began_at = table.now
    for seat in present:
        table.mark_present(seat)
    clock.wind(record, after, table.now, step.tells(PhaseBegan), acted=bool(present))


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


def _waiting(
    step: Step, awaited: tuple[int, ...], actor: int | None, deadline: float | None
) -> list[Event]:
    sets_deadline = any(isinstance(e, Ruled) and e.ruling == "deadline" for e in step.events)
    news = step.tells(PhaseBegan, Done, DoneTakenBack, Reminded)
    if not (news or step.undoes or (sets_deadline and step.action)):
        return []
    return [Waiting(awaited, step.tells(PhaseBegan, Reminded) and awaited != (actor,), deadline)]


def _new_seed(table: Table) -> str:
    """Retire the seed in use, which reveals it in the export. Returns the next one's seal."""
    record, seed = table.record, new_seed()
    record.chain = seals.with_seed(record.chain, seed_hash(seed))
    battles.add_seed(table.db, record, seed, seals.seal(record.chain), table.run)
    return seals.seal(record.chain)


def _replace_old_seed(table: Table) -> tuple[str, ...]:
    """Any start may be from a backup, whose seeds have been revealed since it was made."""
    record = table.record
    return (_new_seed(table),) if record.id and record.seed_run != table.run else ()
