"""`/rules`: the manual's own rules pages, as cards, and a search through them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.resources import files

from bot.display.card import Card
from bot.records import Button
from bot.rules.catalogue import VARIANTS, spelled
from bot.rules.names import closest, fold, listing, pick, quote, without_detail
from bot.rules.refusal import Ambiguous, Unknown
from bot.rules.rulings import MEANINGS

MOST_PAGES, MOST_PASSAGES = 5, 3  # in the answer to a search
# What players call things, and what the pages do.
SYNONYMS = {
    "armor": "armour",
    "defense": "defence",
    "shield": "screen",
    "firecon": "fire control",
    "fcs": "fire control",
    "engine": "drive",
    "npv": "points",
    "syntax": "notation",
    "retreat": "leaving",
    "ai": "computer",
}
# The page for each of these kinds of system, by whatever name a sheet may give it.
SYSTEM_PAGES = {
    **dict.fromkeys(("pds", "pdaf", "adaf", "adfc"), "point-defence"),
    **dict.fromkeys(("launcher", "magazine", "rack"), "salvo-missiles"),
    **dict.fromkeys(("kgun", "mkp", "scattergun"), "kravak"),
    **dict.fromkeys(("pulser", "plasma", "shroud"), "phalons"),
    "hangar": "fighters",
    "cargo": "design",
}


@cache
def pages() -> dict[str, str]:
    found = sorted((files("bot") / "rulebook").iterdir(), key=lambda page: page.name)
    return {page.name.removesuffix(".md"): page.read_text(encoding="utf-8") for page in found}


def _title(topic: str) -> str:
    return pages()[topic].partition("\n")[0].removeprefix("# ")


@cache
def _vocabulary() -> list[str]:
    """Every word of the pages, the shortest first."""
    words = {*re.findall(r"[a-z][a-z_]{2,}", fold(" ".join(pages().values()))), *SYNONYMS}
    return sorted(words, key=lambda word: (len(word), word))


def topics(typed: str = "") -> Iterator[tuple[str, str]]:
    """The pages, and then the words that begin as `typed` does, each with where it is found."""
    yield from ((topic, _title(topic)) for topic in pages())
    if len(start := fold(typed)) > 1:
        for word in [start, *(word for word in _vocabulary() if word.startswith(start))][:10]:
            page = _system_page(word)
            if word not in pages() and (found := [page] if page else list(_search(word))):
                yield word, f"in {listing(found, most=3)}"


def _system_page(words: str) -> str | None:
    """The page about the system that is named, with or without its class."""
    name = words.rstrip("0123456789 -")
    found = VARIANTS.get(name) or spelled(name, on_sheet=True)
    return SYSTEM_PAGES.get(found[0].name) if found else None


def _headings(topic: str) -> list[str]:
    rulings = (ruling for ruling in MEANINGS if f"**Ruling** `{ruling}:" in pages()[topic])
    return [topic, *re.findall(r"^#+ (.*)", pages()[topic], re.MULTILINE), *rulings]


def topic_card(typed: str) -> Card:
    """The page that `typed` names, or else the passages that mention it."""
    words = _in_our_words(without_detail(typed))
    if page := _system_page(words):
        return _page_card(page)
    for names in (lambda topic: [topic], _headings):
        with suppress(Unknown, Ambiguous):
            return _page_card(pick(words, list(pages()), names, "topic"))
    for stem in (words, re.sub(r"(?<=[a-z]{3})(?:ing|ed)$", "", words)):
        if found := _search(stem):
            return _search_card(stem, found)
    near = closest(words, [*pages(), *_vocabulary()], cutoff=0.75)
    hint = f"Did you mean {near}?" if near else f"The pages are {listing(pages(), most=20)}."
    raise Unknown(f"The rules say nothing of {quote(typed)}. {hint}")


def _in_our_words(typed: str) -> str:
    return " ".join(
        SYNONYMS.get(word.removesuffix("s"), SYNONYMS.get(word, word))
        for word in fold(typed).split()
    )


def _sections(topic: str) -> list[list[str]]:
    """Each heading with its text. The page's title and opening come first."""
    return [part.split("\n", 1) for part in pages()[topic].split("\n## ")]


def _page_card(topic: str) -> Card:
    opening, *sections = _sections(topic)
    card = Card(_title(topic), _paragraphs(opening[1]))
    for heading, body in sections:
        card.add(heading, _paragraphs(body))
    return card


def _search(typed: str) -> dict[str, list[str]]:
    """By page, the passages that have these words. The pages with the most come first."""
    if not (stem := _in_our_words(typed).removesuffix("s")):
        return {}
    wanted = re.compile(rf"\b{re.escape(stem)}(?:e?s)?\b", re.IGNORECASE)
    found = {topic: [p for p in _passages(topic) if wanted.search(p)] for topic in pages()}
    return {t: found[t] for t in sorted(found, key=lambda topic: -len(found[topic])) if found[t]}


@cache
def _passages(topic: str) -> list[str]:
    """A page's paragraphs, each led by its heading, without which it can mislead."""
    opening, *sections = _sections(topic)
    headed = (
        f"- *{heading}:* {paragraph.removeprefix('- ')}"
        for heading, body in sections
        for paragraph in _paragraphs(body)
    )
    return [*(f"- {p.removeprefix('- ')}" for p in _paragraphs(opening[1])), *headed]


def _search_card(words: str, found: dict[str, list[str]]) -> Card:
    shown, others = list(found)[:MOST_PAGES], list(found)[MOST_PAGES:]
    card = Card(f"The rules on {quote(words)}")
    for topic in shown:
        more = len(found[topic]) - MOST_PASSAGES
        card.add(_title(topic), found[topic][:MOST_PASSAGES])
        card.add(_title(topic), [f"- And {more} more on that page."] if more > 0 else [])
    card.footer = [f"Also in {listing(others)}."] if others else []
    card.buttons = [
        Button(topic.replace("-", " ").capitalize(), "rules", (topic,)) for topic in shown
    ]
    return card


def _paragraphs(text: str) -> list[str]:
    """The files are wrapped for an editor, and Discord would keep those line ends."""
    return [" ".join(part.split()) for part in re.split(r"\n\n|\n(?=- )", text) if part.strip()]
