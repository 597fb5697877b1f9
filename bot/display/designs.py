"""The cards of `/design`, which `firecon check` prints too."""

from collections.abc import Sequence

from bot.display.card import DESCRIPTION, GOLD, GREEN, Card, size
from bot.display.text import bold, plain
from bot.rules.actions import Recruit
from bot.rules.names import plural
from bot.rules.rulings import Rulings
from bot.rules.ships.design import Design
from bot.rules.ships.pricing import Bill, bill, figure, remarks


def _verdict(made: Bill) -> str:
    if made.faults:
        return f"breaks {plural(len(made.faults), 'rule')}"
    return "house rules" if made.house_rules else "legal"


def bill_card(recruits: Sequence[Recruit], rulings: Rulings) -> Card:
    bills = [bill(recruit.design, rulings) for recruit in recruits]
    card = Card(colour=GOLD if any(made.faults for made in bills) else GREEN)
    for recruit, made in zip(recruits, bills, strict=True):
        design = recruit.design
        title = f"{plain(design.name) or 'This design'}: {made.points} points, {_verdict(made)}"
        left = made.room - made.mass
        lines = [
            design.frame.summary,
            "`mass points`",
            *(f"`{figure(x.mass):>4} {x.points:>6}` {plain(x.item)}" for x in made.lines),
            f"`{figure(made.mass):>4} {made.priced:>6}` **Total**",
            f"Mass left: {figure(left)}" if left >= 0 else f"Mass over: {figure(-left)}",
            *(f"❌ {plain(fault)}" for fault in made.faults),
            *(f"ℹ️ {plain(note)}" for note in (*recruit.notes, *remarks(made))),
        ]
        if len(recruits) == 1:
            card.title, card.lines = title, lines
        else:
            house = ", house rules" if any(made.house_rules for made in bills) else ""
            card.title = f"{len(recruits)} ships: {sum(m.points for m in bills)} points{house}"
            card.add(title, lines)
    return card


def notation_card(title: str, sheet: str) -> Card:
    """The sheet is attached too: a code block cannot hold every name, nor the largest ships."""
    block = f"```\n{sheet}\n```"
    fits = not set("`@") & set(sheet) and size(block) < DESCRIPTION
    return Card(title, [block] if fits else [], files={"design.txt": sheet.encode() + b"\n"})


def library_card(own: Sequence[Design], built_in: Sequence[Design], rulings: Rulings) -> Card:
    def line(design: Design) -> str:
        made = bill(design, rulings)
        flag = " ❌" if made.faults else ", house rules" if made.house_rules else ""
        frame = design.frame
        return f"{bold(design.name)} {frame.edition}, mass {frame.mass}, {made.points} pts{flag}"

    card = Card("Designs", ["Put one in a battle with `/ship add`, under design."])
    card.add("Yours", [*map(line, own)] or ["None yet: `/design save` keeps one."])
    card.add("Built in", map(line, built_in))
    return card
