"""Phases, who is awaited, and the clock."""

from bot.display.card import BLUE, GOLD, GREY, Card
from bot.display.events.battle import next_step, phase_name
from bot.display.events.registry import write
from bot.display.text import (
    Users,
    deadline_line,
    who,
    who_all,
)
from bot.rules import events


def phase_began(event: events.PhaseBegan, card: Card, on_map: bool) -> None:
    card.title, card.colour = phase_name(event.turn, event.phase), BLUE
    card.lines.append(next_step(event.phase, "", on_map))


@write.register
def _done(event: events.Done, card: Card, users: Users) -> None:
    card.colour = GREY
    card.lines.append(f"{who(event.seat, users)} is done.")


@write.register
def _done_taken_back(event: events.DoneTakenBack, card: Card, users: Users) -> None:
    card.colour = GREY
    card.lines.append(f"{who(event.seat, users)} is not done after all.")


@write.register
def _opponent_awaited(event: events.OpponentAwaited, card: Card, users: Users) -> None:
    card.lines.append("Waiting for an opponent to bring a ship.")


@write.register
def _terms_changed(event: events.TermsChanged, card: Card, users: Users) -> None:
    card.add(
        "The set-up has changed",
        [f"{who_all(event.seats, users)}: look it over, and press Done when you are ready."],
    )
    card.pings = [users[seat].id for seat in event.seats if seat in users]


@write.register
def _waiting(event: events.Waiting, card: Card, users: Users) -> None:
    if event.seats:
        card.lines.append(f"Waiting for {who_all(event.seats, users)}.")
    if event.deadline:
        card.lines.append(deadline_line(event.deadline))
    if event.ping:
        card.pings = [users[seat].id for seat in event.seats if seat in users]


@write.register
def _reminded(event: events.Reminded, card: Card, users: Users) -> None:
    card.head("⏰ The deadline is near", GOLD)
    card.lines.append(
        "Once anyone has acted, the phase ends on time: silent ships go straight on and hold fire."
    )


@write.register
def _time_up(event: events.TimeUp, card: Card, users: Users) -> None:
    silent = f" without {who_all(event.silent, users)}" if event.silent else ""
    card.lines.append(f"⏰ The deadline passed{silent}.")


@write.register
def _clock_stopped(event: events.ClockStopped, card: Card, users: Users) -> None:
    card.head("The clock has stopped", GREY)
    card.lines.append("Nobody acted in this phase. The clock starts again when someone does.")


@write.register
def _seed_turned(event: events.SeedTurned, card: Card, users: Users) -> None:
    if event.next_hash:
        card.footer.append(f"Next seed's hash: {event.next_hash}")
