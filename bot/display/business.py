"""How the business of the table reads: ships joining, phases, settings and requests."""

from collections import defaultdict
from collections.abc import Sequence

from bot.display.card import BLUE, GOLD, GREEN, GREY, Card
from bot.display.telling import tell
from bot.display.text import (
    Users,
    bold,
    code,
    deadline_line,
    dice_lines,
    gauge_lines,
    plain,
    rows_of,
    whereabouts,
    who,
    who_all,
)
from bot.rules import events
from bot.rules.battle import Phase, side_title
from bot.rules.names import counted, listing, plural
from bot.rules.rulings import MEANINGS

NEXT_STEP: dict[Phase, str] = {
    "setup": "Add ships with `/ship add`. When yours are in, type `/energy`.",
    "orders": "Write your secret `/orders`, then press Done.",
    "fire": "Shoot with `/fire`, then press Done or type `/energy`.",
    "ended": "`/ship add` opens a new battle.",
}


def next_step(phase: Phase, campaign: str = "") -> str:
    if phase == "ended" and campaign:
        return f"{code(f'/battle start campaign:{campaign}')} opens the campaign's next battle."
    return NEXT_STEP[phase]


def phase_name(turn: int, phase: Phase) -> str:
    return {"setup": "Set-up", "ended": f"Ended in turn {turn}"}.get(phase, f"Turn {turn}: {phase}")


@tell.register
def _joined(event: events.Joined, card: Card, users: Users) -> None:
    side = f" · side {plain(event.side)}" if event.side else ""
    lines = [
        event.summary,
        f"Captain {who(event.seat, users)}{side}",
        *([whereabouts(event.position)] if event.position else []),
        *rows_of(counted(event.weapons), 20, ", "),
        *gauge_lines(event.gauges),
        *(f"ℹ️ {plain(note)}" for note in event.notes),
    ]
    if card.title:
        card.add(f"{plain(event.ship)} joins", lines)
    else:
        card.head(f"{plain(event.ship)} joins the battle", GREEN)
        card.lines += lines


def say(card: Card, title: str, *lines: str) -> None:
    """The title, unless a request for approval has taken it."""
    if card.title:
        card.lines.append(f"If approved: {title}")
    card.head(title, BLUE)
    card.lines += lines


@tell.register
def _withdrew(event: events.Withdrew, card: Card, users: Users) -> None:
    say(card, f"{plain(event.ship)} withdraws")


@tell.register
def _configured(event: events.Configured, card: Card, users: Users) -> None:
    say(card, f"{plain(event.name) or 'The battle'} is in set-up", NEXT_STEP["setup"])
    if event.map:
        card.lines.append("It has a map. Ships line up by side, unless you `/ship place` them.")
    if event.campaign:
        card.lines.append(f"It is part of the campaign {bold(event.campaign)}.")


@tell.register
def _ruled(event: events.Ruled, card: Card, users: Users) -> None:
    say(card, f"Ruling {plain(event.ruling)}: {event.value}", MEANINGS[event.ruling])
    if event.lacking:
        card.lines.append(
            f"⚠️ The bot lacks the permission **{listing(event.lacking)}** here. Until it is given "
            "that, phases will end on time, but it cannot remind anyone or say so."
        )
    if event.shut_out:
        card.lines.append(
            "⚠️ The bot is not a member of this private thread. **Mention it here** to add it. "
            "Until then, phases will end on time, but it cannot remind anyone or say so."
        )


@tell.register
def _reminded(event: events.Reminded, card: Card, users: Users) -> None:
    card.head("⏰ The deadline is near", GOLD)
    card.lines.append(
        "Once anyone has acted, the phase ends on time: silent ships go straight on and hold fire."
    )


@tell.register
def _time_up(event: events.TimeUp, card: Card, users: Users) -> None:
    silent = f" without {who_all(event.silent, users)}" if event.silent else ""
    card.lines.append(f"⏰ The deadline passed{silent}.")


@tell.register
def _clock_stopped(event: events.ClockStopped, card: Card, users: Users) -> None:
    card.head("The clock has stopped", GREY)
    card.lines.append("Nobody acted in this phase. The clock starts again when someone does.")


@tell.register
def _referee_named(event: events.RefereeNamed, card: Card, users: Users) -> None:
    say(card, "A referee is named", f"{who(event.seat, users)} referees this battle.")


@tell.register
def _adjusted(event: events.Adjusted, card: Card, users: Users) -> None:
    handed = [f"Its captain is now {who(event.captain, users)}."] if event.captain else []
    say(card, f"{plain(event.ship)} is adjusted", *event.changes, *handed)


@tell.register
def _undone(event: events.Undone, card: Card, users: Users) -> None:
    what = {"energy": "the turn's end", "move": "the move"}.get(event.action, event.action)
    facts = [plain(listing(event.ships, most=4))] if event.ships else []
    facts += [f"{event.damage} damage"] if event.action == "fire" else []
    lines = [" · ".join(facts)] if facts else []
    say(card, f"Action {event.number} is undone: {what}", *lines, *dice_lines(event.dice))


@tell.register
def _phase_began(event: events.PhaseBegan, card: Card, users: Users) -> None:
    card.title, card.colour = phase_name(event.turn, event.phase), BLUE
    card.lines.append(NEXT_STEP[event.phase])


@tell.register
def _done(event: events.Done, card: Card, users: Users) -> None:
    card.colour = GREY
    card.lines.append(f"{who(event.seat, users)} is done.")


@tell.register
def _done_taken_back(event: events.DoneTakenBack, card: Card, users: Users) -> None:
    card.colour = GREY
    card.lines.append(f"{who(event.seat, users)} is not done after all.")


@tell.register
def _opponent_awaited(event: events.OpponentAwaited, card: Card, users: Users) -> None:
    card.lines.append("Waiting for an opponent to bring a ship.")


@tell.register
def _terms_changed(event: events.TermsChanged, card: Card, users: Users) -> None:
    card.add(
        "The set-up has changed",
        [f"{who_all(event.seats, users)}: look it over, and press Done when you are ready."],
    )
    card.pings = [users[seat].id for seat in event.seats if seat in users]


@tell.register
def _waiting(event: events.Waiting, card: Card, users: Users) -> None:
    if event.seats:
        card.lines.append(f"Waiting for {who_all(event.seats, users)}.")
    if event.deadline:
        card.lines.append(deadline_line(event.deadline))
    if event.ping:
        card.pings = [users[seat].id for seat in event.seats if seat in users]


@tell.register
def _asked(event: events.Asked, card: Card, users: Users) -> None:
    card.head("Approval needed", GOLD)
    card.lines += [code(event.command), _needs(event.groups or (event.approvers,), users)]
    card.add("If approved", map(plain, event.effect))
    card.footer.append("Nothing has happened yet. The request lapses if play goes on.")
    card.pings = [users[seat].id for seat in event.approvers if seat in users]


@tell.register
def _approved(event: events.Approved, card: Card, users: Users) -> None:
    card.head("More approval needed", GOLD)
    card.lines += [code(event.command), _needs(event.groups, users)]


def _needs(groups: Sequence[Sequence[int]], users: Users) -> str:
    each = [listing((who(seat, users) for seat in group), "or", 4) for group in groups]
    names = ", and ".join(each) if any(len(group) > 1 for group in groups) else listing(each)
    return f"It needs {names}, or else a referee."


@tell.register
def _declined(event: events.Declined, card: Card, users: Users) -> None:
    card.head("Request declined", GREY)
    card.lines.append(code(event.command))


@tell.register
def _seed_turned(event: events.SeedTurned, card: Card, users: Users) -> None:
    if event.next_hash:
        card.footer.append(f"Next seed's hash: {event.next_hash}")


@tell.register
def _ended(event: events.Ended, card: Card, users: Users) -> None:
    card.title, card.colour = f"{plain(event.name) or 'The battle'} is over", GOLD
    card.lines.append(f"It lasted {plural(event.turn, 'turn')}. `/battle export` gives the record.")
    if event.campaign:
        card.lines.append(next_step("ended", event.campaign))
    sides: dict[str | int, list[events.Fate]] = defaultdict(list)
    for fate in event.fates:
        sides[fate.side or fate.seat].append(fate)
    for fates in sides.values():
        lost = sum(fate.points for fate in fates if fate.fate == "destroyed")
        captains = who_all(dict.fromkeys(fate.seat for fate in fates), users)
        house = " (house rules)" if any(fate.house_rules for fate in fates) else ""
        card.add(
            plain(side_title(fates[0].side, fates[0].ship)),
            [f"{captains} lost **{lost}** of {sum(f.points for f in fates)} points{house}"]
            + [fate_line(fate) for fate in fates],
        )


def fate_line(fate: events.Fate) -> str:
    hull = f", hull {fate.boxes_left}/{fate.boxes}" if fate.boxes_left else ""
    return f"{bold(fate.ship)} {fate.fate}{hull}, dealt {fate.damage_dealt}"
