"""The cards of `/campaign`."""

from collections.abc import Collection, Mapping, Sequence

from bot.display.card import Card
from bot.display.events.campaign import repaired_parts
from bot.display.events.result import fate_line
from bot.display.text import bold, code, name_of, plain, wreck_line
from bot.records import HistoryEntry, RosterEntry
from bot.rules.events import Ended, Refitted
from bot.rules.names import plural


def roster_card(
    name: str,
    roster: Mapping[str, RosterEntry],
    failures: Mapping[str, str],
    engaged: Collection[str],
) -> Card:
    start = code(f"/battle start campaign:{name}")
    how = f"In a battle opened with {start}, `/ship add` lists them under design."
    card = Card(f"{plain(name)}: roster", [how if roster else "Ships join it when a battle ends."])
    for key, entry in sorted(roster.items(), key=lambda item: name_of(item[1].captain)):
        ship = entry.ship
        facts = [f"hull {ship.boxes_left}/{ship.frame.boxes}"]
        facts += [f"armour {ship.armour_left}/{ship.frame.armour}"] if ship.frame.armour else []
        facts += [failures[key]] if key in failures else []
        facts += ["⚔️ in battle"] if key in engaged else []
        line = f"{bold(ship.name)} {' · '.join(facts)}"
        card.add(
            f"Captain {name_of(entry.captain)}", [wreck_line(ship.name) if ship.destroyed else line]
        )
    return card


def history_card(name: str, entries: Sequence[HistoryEntry]) -> Card:
    card = Card(
        f"{plain(name)}: history", ["Newest first." if entries else "Nothing has happened yet."]
    )
    for entry in entries:
        date = f"<t:{int(entry.at)}:d>"
        match entry.report.events:
            case (Ended() as ended,):
                lines = [f"{date}, {plural(ended.turn, 'turn')}", *map(fate_line, ended.fates)]
                card.add(f"⚔️ {plain(ended.name) or 'A battle'}", lines)
            case (Refitted() as refit,):
                by = f"{date}, by {name_of(entry.by)}: {repaired_parts(refit)}"
                card.add(f"🔧 {plain(refit.ship)} repaired", [by])
    return card
