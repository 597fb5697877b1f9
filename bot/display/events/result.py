"""The score, the battle's being decided, and its end."""

from collections import defaultdict
from collections.abc import Iterable

from bot.display.card import GOLD, Card
from bot.display.events.battle import next_step
from bot.display.events.registry import write
from bot.display.text import Users, bold, first_of, plain, who_all
from bot.rules.battle import side_title
from bot.rules.events.result import Decided, Ended, Fate, Score, Scored, Verdict
from bot.rules.names import plural


def score_line(scores: Iterable[Score]) -> str:
    ranked = sorted(scores, key=lambda score: -score.points)
    parts = [f"{plain(s.title)}\N{NO-BREAK SPACE}**{s.points:,.10g}**" for s in ranked]
    return f"Score: {' · '.join(first_of(parts, 400))}"


def headline(verdict: Verdict) -> str:
    winner = next((score.title for score in verdict.scores if score.side == verdict.winner), "")
    return f"Victory for {plain(winner)}" if winner else "A draw"


def verdict_lines(verdict: Verdict) -> list[str]:
    return [f"🏆 **{headline(verdict)}.** {plain(verdict.why)}", score_line(verdict.scores)]


@write.register
def _scored(event: Scored, card: Card, users: Users) -> None:
    card.lines.append(score_line(event.scores))


@write.register
def _decided(event: Decided, card: Card, users: Users) -> None:
    card.head("The battle is decided", GOLD)
    card.lines += verdict_lines(event.verdict)
    card.lines.append("Any captain can now end the battle. Until then, `/undo` still works.")
    card.pings = [users[seat].id for seat in event.captains if seat in users]


@write.register
def _ended(event: Ended, card: Card, users: Users) -> None:
    card.title, card.colour = f"{plain(event.name) or 'The battle'} is over", GOLD
    if event.verdict:
        card.lines += verdict_lines(event.verdict)
    card.lines.append(f"It lasted {plural(event.turn, 'turn')}. `/battle export` gives the record.")
    if event.campaign:
        card.lines.append(next_step("ended", event.campaign, event.map))
    sides: dict[str | int, list[Fate]] = defaultdict(list)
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


def fate_line(fate: Fate) -> str:
    hull = f", hull {fate.boxes_left}/{fate.boxes}" if fate.boxes_left else ""
    return f"{bold(fate.ship)} {fate.fate}{hull}, dealt {fate.damage_dealt}"
