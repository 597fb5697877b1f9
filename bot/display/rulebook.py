"""`/rules`: the manual's own rules pages, as cards."""

import re
from functools import cache
from importlib.resources import files

from bot.display.card import Card
from bot.rules.names import pick
from bot.rules.refusal import Unknown
from bot.rules.rulings import MEANINGS


@cache
def pages() -> dict[str, str]:
    found = sorted((files("bot") / "rulebook").iterdir(), key=lambda page: page.name)
    return {page.name.removesuffix(".md"): page.read_text(encoding="utf-8") for page in found}


def _title(topic: str) -> str:
    return pages()[topic].partition("\n")[0].removeprefix("# ")


def topics() -> list[tuple[str, str]]:
    return [(topic, _title(topic)) for topic in pages()]


def _headings(topic: str) -> list[str]:
    rulings = (ruling for ruling in MEANINGS if f"**Ruling** `{ruling}:" in pages()[topic])
    return [topic, *re.findall(r"^#+ (.*)", pages()[topic], re.MULTILINE), *rulings]


def topic_card(typed: str) -> Card:
    try:
        topic = pick(typed, list(pages()), lambda topic: [topic], "topic")
    except Unknown:
        topic = pick(typed, list(pages()), _headings, "topic")
    opening, *sections = (part.split("\n", 1) for part in pages()[topic].split("\n## "))
    card = Card(_title(topic), _paragraphs(opening[1]))
    for heading, body in sections:
        card.add(heading, _paragraphs(body))
    return card


def _paragraphs(text: str) -> list[str]:
    """The files are wrapped for an editor, and Discord would keep those line ends."""
    return [" ".join(part.split()) for part in re.split(r"\n\n|\n(?=- )", text) if part.strip()]
