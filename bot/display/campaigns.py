"""The cards of `/campaign`."""

from collections.abc import Collection, Mapping, Sequence

from bot.display.business import fate_line
from bot.display.card import GREEN, Card
from bot.display.telling import tell
from bot.display.text import Users, bold, code, name_of, plain, wreck_line
from bot.rules.campaign import Berth, Chapter
from bot.rules.events import Ended, Founded, Refitted
from bot.rules.names import listing, plural


def _work(event: Refitted) -> str:
    return listing([*[plural(event.boxes, "box", "boxes")] * bool(event.boxes), *event.systems])


@tell.register
def _refitted(event: Refitted, card: Card, users: Users) -> None:
    card.head(f"{plain(event.ship)} is repaired", GREEN)
    card.lines.append(f"Made good: {_work(event)}.")


@tell.register
def _founded(event: Founded, card: Card, users: Users) -> None:
    card.head(f"The campaign {plain(event.campaign)} begins", GREEN)
    card.lines += [
        "Fight its first battle with `/battle start`, and pick it under campaign.",
        "When a battle ends, its ships join the roster with their damage.",
    ]


def roster_card(
    name: str, roster: Mapping[str, Berth], failures: Mapping[str, str], engaged: Collection[str]
) -> Card:
    start = code(f"/battle start campaign:{name}")
    how = f"In a battle opened with {start}, `/ship add` lists them under design."
    card = Card(f"{plain(name)}: roster", [how if roster else "Ships join it when a battle ends."])
    for key, berth in sorted(roster.items(), key=lambda item: name_of(item[1].captain)):
        ship = berth.ship
        facts = [f"hull {ship.boxes_left}/{ship.frame.boxes}"]
        facts += [f"armour {ship.armour_left}/{ship.frame.armour}"] * bool(ship.frame.armour)
        facts += [failures[key]] if key in failures else []
        facts += ["⚔️ in battle"] * (key in engaged)
        line = f"{bold(ship.name)} {' · '.join(facts)}"
        card.add(
            f"Captain {name_of(berth.captain)}", [wreck_line(ship.name) if ship.destroyed else line]
        )
    return card


def history_card(name: str, chapters: Sequence[Chapter]) -> Card:
    card = Card(
        f"{plain(name)}: history", ["Newest first." if chapters else "Nothing has happened yet."]
    )
    for chapter in chapters:
        date = f"<t:{int(chapter.at)}:d>"
        match chapter.report.events:
            case (Ended() as ended,):
                lines = [f"{date}, {plural(ended.turn, 'turn')}", *map(fate_line, ended.fates)]
                card.add(f"⚔️ {plain(ended.name) or 'A battle'}", lines)
            case (Refitted() as refit,):
                by = f"{date}, by {name_of(chapter.by)}: {_work(refit)}"
                card.add(f"🔧 {plain(refit.ship)} repaired", [by])
    return card
