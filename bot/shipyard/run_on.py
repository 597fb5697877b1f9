"""Puts commas between items that ran together, as lines do when pasted into a command's option."""

import re
from collections.abc import Callable
from functools import cache

from bot.rules.names import fold
from bot.shipyard.notation_tuning import WHOLE_CLAUSE
from bot.shipyard.tokenizer import HEADER

# A longer sheet would hold up other commands.
LONGEST_SHEET, MOST_SHEET_WORDS = 4000, 200
MOST_WORDS = 8  # in one item

_BRACKETS = r"[(\[][^()\[\]\r\n]*[)\]]"
_STRETCH = re.compile(rf'#[^\r\n]*|(?:{_BRACKETS}|"[^"\r\n]*"|[^,;|#\r\n])+')
_WORD = re.compile(rf"{WHOLE_CLAUSE}|(?:{_BRACKETS}|\S)+")
_BEFORE_MASS = re.compile(
    r"([^\r\n,;#]{1,80}?)[ :–—-]{1,4}(?=\**(?:total mass|mass|tmf)[:* ]*\d)", re.IGNORECASE
)
_MASS = re.compile(
    r"(?:^|[,;])[ \t>*•-]{0,9}(?:mass|tmf)[:*= \t]{0,9}\d", re.IGNORECASE | re.MULTILINE
)
_JOINER = re.compile(r"and|[&+/•]", re.IGNORECASE)
# What follows one of these belongs to it: `class 2 beam 3` is never a battery and a beam.
_UNFINISHED = re.compile(r"(?:class|level|cl\.?)[ -]?\d+$", re.IGNORECASE)
IsItem = Callable[[str, bool], bool]


def states_mass(sheet: str) -> bool:
    """Whether an item begins with the mass, outside any comment."""
    return bool(_MASS.search(re.sub(r"#[^\r\n]*", "", sheet)))


def parted(sheet: str, is_item: IsItem) -> str:
    """`is_item` is also told whether the words are a row of a table with mass and points."""
    if len(sheet) > LONGEST_SHEET or len(sheet.split()) > MOST_SHEET_WORDS:
        return sheet
    in_table = False

    def part(stretch: re.Match[str]) -> str:
        nonlocal in_table
        text = stretch[0]
        if text.startswith("#"):
            return text
        if header := HEADER.search(text):
            before = _items(text[: header.start()], is_item, in_table)
            in_table = True
            return ", ".join([before, header[0], _items(text[header.end() :], is_item, True)])
        return _items(text, is_item, in_table)

    title = _BEFORE_MASS.match(sheet)
    if title and not states_mass(sheet) and fold(title[1]) != "total":
        sheet = f"{title[1]}, {sheet[title.end() :]}"
    return _STRETCH.sub(part, sheet)


def _items(text: str, is_item: IsItem, in_table: bool) -> str:
    """The text as it was, unless there is exactly one way to cut it into items."""
    words = _WORD.findall(text)

    @cache
    def ways(start: int) -> list[list[str]]:
        if start == len(words):
            return [[]]
        if start and _JOINER.fullmatch(words[start]):
            return ways(start + 1)
        found: list[list[str]] = []
        for end in range(start + 1, min(start + MOST_WORDS, len(words)) + 1):
            item = " ".join(words[start:end])
            cut_short = end < len(words) and words[end][0].isalpha() and _UNFINISHED.search(item)
            if not cut_short and is_item(item, in_table):
                found += [[item, *rest] for rest in ways(end)]
        return found[:2]

    return ", ".join(ways(0)[0]) if len(ways(0)) == 1 and len(ways(0)[0]) > 1 else text
