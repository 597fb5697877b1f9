"""Cuts a sheet into items, whatever its layout, and reads the parts of one item."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.rules.names import clean_name, fold, quote
from bot.rules.refusal import Refusal
from bot.rules.ships.tuning import Settings, read_settings
from bot.shipyard.notation_tuning import PRICED, at_with, end_of_settings
from bot.shipyard.phrases import reworded

LONGEST_ITEM = 200
MOST_ITEMS = 400

_WRAPPERS = {"```": "```", "`": "`", '"': '"', "'": "'", "“": "”", "‘": "’"}
_MARKS = "*_`\"'“”‘’ \t"
_GAP = re.compile(
    r"""(?:[\s,;|\ufeff\u200b]+
      |\#[^\r\n]*
      |(?:```|~~~)(?:[a-z]{1,12}(?=[\r\n]))?                  # a code fence
      |[>*_=`"'“”‘’•◦▪·]|[-+–—](?!\d)|\d{1,2}[.)](?=[ \t])    # quote marks, rules and bullets
      |(?:armaments?|weapons|ordnance|defen[cs]es|sensor\ suite|(?:drive\ )?systems|drives)
        (?:\**:(?!\ ?\d+\s*(?:[,;\r\n]|$))|(?=\**[\r\n]))     # a heading
      |(?:crew|notes?):[^\r\n]{0,200}(?=[\r\n])
    )*+""",
    re.VERBOSE | re.IGNORECASE,
)
_TEXT = re.compile(
    r"""(?:ship\ (?=name)|(?=ship:))?
    (?P<word>name|other|unplayed|ship(?=:))(?:\*{0,2}[^\S\r\n]*[:=](?:\*{1,2}(?=\s))?|\b)[^\S\r\n]*+
    (?:["“](?P<quoted>(?:[^"”\r\n]|""|””)*+)["”]
      (?P<settings>[^\S\r\n]+with\b[^,;#\r\n]*)?(?=[^\S\r\n]*(?:[,;#\r\n]|$))
      |(?P<bare>[^,;#\r\n]*))""",
    re.VERBOSE | re.IGNORECASE,
)
_COUNT = re.compile(r"[x×]?(\d{1,9})\s*(?:[x×*]\s*)?", re.IGNORECASE)
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}[^\S\r\n]*(?:[,;\r\n]|$))")
_BODY = re.compile(
    rf"""(?:[(\[][^()\[\]\r\n\#]{{0,100}}[)\]]
      |{_THOUSANDS.pattern}|,(?=\ \d[ -]arcs?\ *(?:[,;\r\n]|$))
      |(?:(?<=heavy)|(?<=fast)|(?<=range)|(?<=robot)),(?=[a-z ,-]{{1,60}}\ group)  # of fighters
      |(?:(?<=heavy)|(?<=fast)),(?=[a-z ,-]{{1,60}}(?:fighter|interceptor))
      |[^,;|\#\r\n]
    ){{1,201}}""",
    re.VERBOSE | re.IGNORECASE,
)
_PARTS = re.compile(
    r"""(?:(?:class|level)[ -]?(?P<grade>\d{1,9})[ -]?)?
    (?P<word>b5[ :-]*[a-z]+(?:\ ?\+\ ?\d)?|[a-z](?:[a-z'. -]*?[a-z])??)
    (?:(?:\ ?[:=]\ ?|-|\ -\ |\ )?(?:(?:class|level)[ -]?)?(?P<number>\d{1,9}))?
    (?:\ ?\((?P<arcs>[^()]*)\)|(?<=\d)\ (?P<bare>(?!x)[a-z/ ]+?))?
    (?:(?:\ |(?<=[\d)]))[x×*]\ ?(?P<times>\d{1,9})|×\ ?(?P<by>\d{1,9}))?\.?""",
    re.VERBOSE,
)
# A design's table has a mass and a points column. The bot works those out for itself.
HEADER = re.compile(r"(?:item|system)s?[ \t]+mass[ \t]+(?:points|pts|cost)", re.IGNORECASE)
COLUMNS = re.compile(r"(.+?)(?: (?:-+|\d+(?:\.\d+)?)){2}")
# Without the header, they are taken off only where they cannot be the item's own number.
_SURE_COLUMNS = re.compile(r"(.*[\d)]|\d.*(?= \d))(?: (?:-+|\d+(?:\.\d+)?)){2}")


@dataclass(frozen=True, slots=True)
class Item:
    typed: str
    line: int
    word: str = ""  # empty if it does not have an item's form
    count: int | None = None
    number: int | None = None
    arcs: str | None = None
    text: str = ""  # what follows `name`, `other` or `unplayed`, in its own letter case
    layers: tuple[int, ...] = ()  # of armour, innermost first, where `number` is their sum
    settings: Settings = ()  # those after `with`

    def refusal(self, cause: str, example: str = "") -> Refusal:
        return Refusal(f"Line {self.line}, {quote(self.typed)}: {cause}", example)

    def cleaned(self, most: int) -> str:
        """Its text as a name of `most` characters at most."""
        try:
            return clean_name(self.text, most=most)
        except Refusal as refusal:
            raise self.refusal(refusal.message) from None


def unwrapped(text: str) -> str:
    """Without a code fence or quote marks round the whole, and with its lines where they were."""
    body = text.strip()
    for opening, closing in _WRAPPERS.items():
        if body.startswith(opening) and body.endswith(closing):
            inside = body[len(opening) : -len(closing)]
            if opening == "```":
                inside = re.sub(r"^[a-z]{1,12}(?=[\r\n]|\s*\{)", "", inside)
            return text[: text.index(opening)] + inside
    return text


def items(sheet: str, line: int = 1) -> Iterator[Item]:
    place, in_table = 0, False
    for _ in range(MOST_ITEMS + 1):
        gap = _GAP.match(sheet, place)
        assert gap is not None
        line += lines_in(gap[0])
        if (start := gap.end()) == len(sheet):
            return
        if found := _with_text(sheet, start, line):
            item, place = found
            yield item
            continue
        body = _BODY.match(sheet, start)
        assert body is not None
        item, place = Item(body[0].rstrip(_MARKS), line), body.end()
        if (place := _end_of_item(item, sheet, start, place)) != body.end():
            item = Item(sheet[start:place].rstrip(_MARKS), line)
        words = fold(re.sub(rf"\*\*|\u200b|{_THOUSANDS.pattern}", "", item.typed))
        if HEADER.fullmatch(words):
            in_table = True
            continue
        row = (COLUMNS if in_table else _SURE_COLUMNS).fullmatch(words)
        words, tuning = at_with(row[1] if row else words)
        try:
            settings, arcs = ((), "") if tuning is None else read_settings(tuning)
            meant = reworded(f"{words} {arcs}" if arcs else words)
        except Refusal as refusal:
            raise item.refusal(refusal.message, refusal.example) from None
        if settings and len(meant) != 1:
            raise item.refusal("settings are for one system. Write it as an item of its own.")
        item = replace(item, settings=settings) if settings else item
        yield from (_parsed(item, words) for words in meant)
    raise Refusal(f"Line {line}: a sheet has {MOST_ITEMS} items at most.")


def _end_of_item(item: Item, sheet: str, start: int, end: int) -> int:
    """With any further settings that follow it after commas."""
    try:
        end = end_of_settings(sheet, start, end) if end - start <= LONGEST_ITEM else end
    except Refusal as refusal:
        raise item.refusal(refusal.message) from None
    if end - start > LONGEST_ITEM:
        raise item.refusal("that is too long to be one item. Put commas between the items.")
    return end


def lines_in(text: str) -> int:
    """How many line ends it has, of any kind."""
    return text.count("\n") + text.count("\r") - text.count("\r\n")


def _count(text: str, start: int) -> tuple[int | None, int]:
    counted = _COUNT.match(text, start)
    return (int(counted[1]), counted.end()) if counted else (None, start)


def _with_text(sheet: str, start: int, line: int) -> tuple[Item, int] | None:
    count, place = _count(sheet, start)
    if not (found := _TEXT.match(sheet, place)):
        return None
    quoted = (found["quoted"] or "").replace('""', '"').replace("””", "”")
    bare = re.sub(r"^\*\*|\*\*$", "", (found["bare"] or "").strip())
    word, text = fold(found["word"]).replace("ship", "name"), quoted or bare
    item, end = Item(sheet[start : found.end()], line, word, count, text=text), found.end()
    clause = PRICED.search(sheet, found.start("bare"), end) if bare and word == "other" else None
    if not (clause or found["settings"]):
        return item, end
    if word != "other":
        raise item.refusal("only a system can be tuned.")
    begin = clause.start() if clause else found.start("settings")
    end = _end_of_item(item, sheet, begin, end)
    try:
        settings, _ = read_settings(fold(sheet[begin:end]).removeprefix("with"))
    except Refusal as refusal:
        raise item.refusal(refusal.message, refusal.example) from None
    text = quoted or sheet[found.start("bare") : begin].strip()
    return replace(item, typed=sheet[start:end], text=text, settings=settings), end


def _parsed(item: Item, words: str) -> Item:
    if found := _with_text(words, 0, item.line):
        return replace(found[0], typed=item.typed, settings=item.settings)
    if layered := re.fullmatch(r"armour (\d{1,4}(?:/\d{1,4})+)", words):
        layers = tuple(map(int, layered[1].split("/")))
        return replace(item, word="armour", number=sum(layers), layers=layers)
    count, place = _count(words, 0)
    parts = _PARTS.fullmatch(words, place)
    times = parts and (parts["times"] or parts["by"])
    if not parts or (times and count is not None) or (parts["grade"] and parts["number"]):
        return item
    number = parts["grade"] or parts["number"]
    return replace(
        item,
        word=parts["word"].strip(),
        count=int(times) if times else count,
        number=int(number) if number else None,
        arcs=parts["arcs"] if parts["arcs"] is not None else parts["bare"],
    )
