"""Who may do a referee's act, and how a captain asks for one."""

from bot.referee.act import ACTS, Act, Step
from bot.referee.chance import unseeded
from bot.referee.keeping import carry_out, say
from bot.referee.table import Table
from bot.rules.dice import Dice, read_dice
from bot.rules.events import Asked, Declined
from bot.rules.post import Post
from bot.rules.refusal import Refusal
from bot.store import requests
from bot.store.format import dump, load
from bot.store.requests import Request


async def rule_on(table: Table, act: Act, pressed: bool) -> list[Post]:
    """Carry the act out, ask for approval, or refuse."""
    who_enters = table.battle.rulings.entered_dice if read_dice(act.dice or "") else "anyone"
    if who_enters == "nobody":
        raise Refusal("This table takes no entered dice. Leave dice out, and the bot rolls.")
    if not (act.for_referee(table) or who_enters == "referee"):
        return await carry_out(table, act)
    if act.allowed(table):
        # Alone at the table, there is nobody to tell.
        return await carry_out(table, act, refereed=bool(set(table.captains) - {table.seat}))
    if not act.may_ask(table) or not table.record.id:
        raise Refusal(f"Only a referee can do /{act.command} here, or a captain with approval.")
    return [await _ask(table, act, pressed)]


async def _ask(table: Table, act: Act, pressed: bool) -> Post:
    # A rehearsal with dice that are thrown away: nobody is asked to approve the impossible.
    dice = Dice(read_dice(act.dice or ""), unseeded())
    rehearsal = await act.play(table, dice)
    dice.refuse_spare()
    record = table.record
    request = Request(record.actions, table.seat, act.command, dump(act))
    if pressed and request in (await requests.waiting(table.db, record.id)).values():
        raise Refusal("You have already asked for that, and it is waiting for approval.")
    number = await requests.add(table.db, record.id, request)
    asked = Asked(act.as_typed(), tuple(table.opponents(table.seat)))
    events = [asked, *(rehearsal.events if act.previewed else ())]
    offers = [("Approve", "approve", number), ("Decline", "decline", number)]
    return await say(table, Step(table.battle, events, None, offers), table.seat)


async def answer(table: Table, number: int, approved: bool) -> list[Post]:
    request = (await requests.waiting(table.db, table.record.id)).get(number)
    if request is None:
        raise Refusal(
            "That request has been answered, replaced or has lapsed, so nothing was done."
        )
    if request.after_action != table.record.actions:
        raise Refusal("That request lapsed with the next action. It can be asked for again.")
    own = table.seat == request.seat
    if own and approved:
        raise Refusal("You cannot approve your own request. An opponent or a referee must.")
    if not (own or table.is_referee or table.seat in table.opponents(request.seat)):
        raise Refusal("Only a captain of another side, or a referee, can answer that request.")
    await requests.remove(table.db, number)
    act = load(ACTS[request.command], request.act)
    if not approved:
        return [await say(table, Step(table.battle, [Declined(act.as_typed())], None), table.seat)]
    approver, table.seat = table.seat, request.seat
    return await carry_out(table, act, approver=approver)
