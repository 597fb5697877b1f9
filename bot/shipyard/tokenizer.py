"""Cuts ship notation into items, and reads the parts of one item."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot.rules.names import fold, quote
from bot.rules.refusal import Refusal

LONGEST_ITEM = 200

_GAP = re.compile(r"(?:[\s,;\ufeff\u200b]+|#[^\r\n]*)*+")
_TEXT = re.compile(
    r"""(?P<word>name|other|unplayed)(?:[^\S\r\n]*[:=]|\b)[^\S\r\n]*+
    (?:["“](?P<quoted>(?:[^"”\r\n]|""|””)*+)["”](?=[^\S\r\n]*(?:[,;#\r\n]|$))
      |(?P<bare>[^,;#\r\n]*))""",
    re.VERBOSE | re.IGNORECASE,
)
_COUNT = re.compile(r"[x×]?(\d{1,9})\s*(?:[x×*]\s*)?", re.IGNORECASE)
_BODY = re.compile(r"(?:\([^()\r\n#]{0,100}\)|[^,;#\r\n]){1,201}")
_PARTS = re.compile(
    r"""(?:(?:class|level)[ -]?(?P<grade>\d{1,9})[ -]?)?
    (?P<word>b5[ :-]*[a-z]+(?:\ ?\+\ ?\d)?|[a-z](?:[a-z'. -]*?[a-z])??)
    (?:(?:\ ?[:=]\ ?|-|\ -\ |\ )?(?:(?:class|level)[ -]?)?(?P<number>\d{1,9}))?
    (?:\ ?\((?P<arcs>[^()]*)\)|(?<=\d)\ (?P<bare>(?!x)[a-z/ ]+?))?
    (?:(?:\ |(?<=[\d)]))[x×*]\ ?(?P<times>\d{1,9})|×\ ?(?P<by>\d{1,9}))?\.?""",
    re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class Item:
    typed: str
    line: int
    word: str
    count: int | None = None
    number: int | None = None
    arcs: str | None = None
    text: str = ""  # what follows `name`, `other` or `unplayed`, in its own letter case

    def refusal(self, cause: str, example: str = "") -> Refusal:
        return Refusal(f"Line {self.line}, {quote(self.typed)}: {cause}", example)


def items(sheet: str) -> Iterator[Item]:
    place, line = 0, 1
    while True:
        gap = _GAP.match(sheet, place)
        assert gap is not None
        line += gap[0].count("\n") + gap[0].count("\r") - gap[0].count("\r\n")
        if gap.end() == len(sheet):
            return
        item, place = _item(sheet, gap.end(), line)
        yield item


def _item(sheet: str, start: int, line: int) -> tuple[Item, int]:
    counted = _COUNT.match(sheet, start)
    count, place = (int(counted[1]), counted.end()) if counted else (None, start)
    if found := _TEXT.match(sheet, place):
        quoted = (found["quoted"] or "").replace('""', '"').replace("””", "”")
        typed = sheet[start : found.end()]
        text = quoted or found["bare"] or ""
        return Item(typed, line, fold(found["word"]), count, text=text), found.end()
    body = _BODY.match(sheet, place)
    end = body.end() if body else place
    item = Item(sheet[start:end], line, "")
    if end - start > LONGEST_ITEM:
        raise item.refusal("that is too long to be one item. Put commas between the items.")
    parts = _PARTS.fullmatch(fold(sheet[place:end].replace("\u200b", "")))
    times = parts and (parts["times"] or parts["by"])
    if not parts or (times and counted) or (parts["grade"] and parts["number"]):
        raise item.refusal(
            "an item is a word, then a whole number if it takes one, then any arcs in brackets. "
            "Commas go between items.",
            "mass 30, thrust 4, beam 2 (f/p), 2 pdaf",
        )
    number = parts["grade"] or parts["number"]
    return Item(
        item.typed,
        line,
        parts["word"].strip(),
        int(times) if times else count,
        int(number) if number else None,
        parts["arcs"] if parts["arcs"] is not None else parts["bare"],
    ), end
