"""Requests: asking for the consent that an act needs, and answering."""

from bot.referee import consent
from bot.referee.act import ACTS, Act, Step
from bot.referee.chance import unseeded
from bot.referee.consent import Group
from bot.referee.keeping import carry_out, say
from bot.referee.table import Table
from bot.rules import limits
from bot.rules.dice import Dice, read_dice
from bot.rules.events import Approved, Asked, Declined
from bot.rules.post import Post
from bot.rules.refusal import Refusal
from bot.store import requests
from bot.store.format import dump, load
from bot.store.requests import Request


async def rule_on(table: Table, act: Act) -> list[Post]:
    """Carry the act out, ask for approval, or refuse."""
    if not (_is_referees_act(table, act) or act.unready(table)):
        return await carry_out(table, act)
    if consent.may_referee(table, act.new_captain(table)):
        # Alone at the table, there is nobody to tell.
        return await carry_out(table, act, refereed=bool(table.other_captains))
    if table.seat not in (*table.captains, act.new_captain(table)) or not table.record.id:
        raise Refusal(f"Only a referee can do /{act.command} here, or a captain with approval.")
    rehearsal, groups = await _rehearse(table, act)
    if not groups:
        return await carry_out(table, act, refereed=bool(table.other_captains))
    return [await _ask(table, act, rehearsal, groups)]


def _is_referees_act(table: Table, act: Act) -> bool:
    who_enters = table.battle.rulings.entered_dice if read_dice(act.dice or "") else "anyone"
    if who_enters == "nobody":
        raise Refusal("This table takes no entered dice. Leave dice out, and the bot rolls.")
    return who_enters == "referee" or act.for_referee(table)


async def _rehearse(table: Table, act: Act) -> tuple[Step, list[Group]]:
    """What the act would do, with dice that are thrown away, and who must approve that."""
    dice = Dice(read_dice(act.dice or ""), unseeded())
    step = await act.play(table, dice)
    dice.refuse_spare()
    every_side = _is_referees_act(table, act)
    touched = act.touches(table, step) if every_side else set()
    groups = consent.needed(table, every_side, touched | act.unready(table))
    excused = act.excused(table)
    return step, [group for group in groups if not excused.issuperset(group)]


async def _ask(table: Table, act: Act, rehearsal: Step, groups: list[Group]) -> Post:
    record, stored = table.record, dump(act)
    waiting = await requests.waiting(table.db, record.id, record.actions)
    own = {
        request.act: (id_, request)
        for id_, request in waiting.items()
        if request.seat == table.seat and request.command == act.command
    }
    if stored in own:  # asked for twice, it is still done once
        id_, request = own[stored]
        groups = _outstanding(groups, request.approvers)
    elif sum(request.seat == table.seat for request in waiting.values()) >= limits.REQUESTS:
        raise Refusal(
            f"You have {limits.REQUESTS} requests waiting, which is the limit. "
            "Decline one of them, or wait for an answer."
        )
    else:
        request = Request(table.seat, act.command, stored)
        id_ = await requests.add(table.db, record.id, record.actions, request)
    effect = act.effect(table, rehearsal)
    approvers = tuple(captain for group in groups for captain in group)
    asked = Asked(act.as_typed(table), approvers, tuple(groups), tuple(effect))
    events = [asked, *(() if effect else rehearsal.events)]
    return await say(table, Step(table.battle, events, None, _answers(id_)), present=False)


def _answers(request: int) -> list[tuple[str, str, int]]:
    return [("Approve", "approve", request), ("Decline", "decline", request)]


def _outstanding(groups: list[Group], approvers: tuple[int, ...]) -> list[Group]:
    return [group for group in groups if not set(group) & set(approvers)]


async def answer(table: Table, id_: int, approved: bool) -> list[Post]:
    """Approve or decline a request. The last approval that it needs carries it out."""
    record = table.record
    waiting = await requests.waiting(table.db, record.id, record.actions)
    if id_ not in waiting:
        raise Refusal(
            "That request has been answered, or has lapsed with a later action, so nothing was "
            "done. It can be asked for again."
        )
    request = waiting.pop(id_)
    act, own = load(ACTS[request.command], request.act), table.seat == request.seat
    if own and approved:
        raise Refusal("You cannot approve your own request. An opponent or a referee must.")
    asker, groups = table.as_seat(request.seat), list[Group]()
    referee = consent.may_referee(table, act.new_captain(asker))
    if not (own or referee):
        _, groups = await _rehearse(asker, act)
        _check_say(table, groups, request.approvers if approved else ())
    typed, approvers = act.as_typed(asker), (*request.approvers, table.seat)
    if not approved:
        await requests.remove(table.db, id_)
        return [await say(table, Step(table.battle, [Declined(typed)], None), present=not own)]
    if groups := _outstanding(groups, approvers):
        await requests.set_approvers(table.db, id_, approvers)
        step = Step(table.battle, [Approved(typed, tuple(groups))], None, _answers(id_))
        return [await say(table, step)]
    await requests.remove(table.db, id_)
    if referee:
        table.mark_refereed()
    stamp, table.seat = record.stamp, request.seat
    posts = await carry_out(table, act, approvers=approvers)
    if record.stamp == stamp:
        # An undo is of whatever came last, so one that was asked for earlier must lapse.
        kept = [id_ for id_, request in waiting.items() if request.command != "undo"]
        await requests.renew(table.db, kept, record.actions)
    return posts


def _check_say(table: Table, groups: list[Group], approvers: tuple[int, ...]) -> None:
    if table.seat in approvers:
        raise Refusal("You have approved that already. It is waiting for someone else.")
    # With nobody's consent left to need, as when an opponent has since gone absent, any will do.
    if not any(table.seat in group for group in groups or [tuple(table.captains)]):
        raise Refusal(
            "Only a captain of another side, the captain of a ship that it touches, or a referee "
            "can answer that request."
        )
