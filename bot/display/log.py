"""The log: a page of it, or all of it as a file."""

from collections.abc import Sequence

from bot.display.card import GREY, Card
from bot.display.events.report import report_card
from bot.display.text import Users, dice_lines, who, who_all
from bot.records import Button, Message
from bot.rules.events import Report
from bot.rules.names import plural


def log_card(
    entries: Sequence[tuple[Report, bool]], buttons: Sequence[Button], users: Users
) -> Card:
    card = Card("Log", [] if entries else ["No action fits."], GREY, buttons=buttons)
    for report, undone in entries:
        title = report_card(Message(report, users=users)).title
        title = f"~~{title}~~ (undone)" if undone else title
        by = "" if report.seat is None else f" · {who(report.seat, users)}"
        by += f", approved by {who_all(report.approvers, users)}" if report.approvers else ""
        lines = [f"**{report.number}.** {title}{by}", *dice_lines(report.dice)]
        lines[-1] += f" (✍️ {report.entered} entered)" if report.entered else ""
        card.add(f"Turn {report.turn}" if report.turn else "Set-up", lines)
    return card


def export_card(actions: int, seal: str, name: str, data: bytes) -> Card:
    lines = [f"{plural(actions, 'action')}, with every die. `firecon verify` checks them."]
    return Card("The battle's record", lines, footer=[f"Dice seal {seal}"], files={name: data})
