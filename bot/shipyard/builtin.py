"""The designs that come with the bot."""

from functools import cache
from importlib.resources import files

from bot.rules.ships.design import Design
from bot.shipyard.notation import read_sheet


@cache
def built_in() -> tuple[Design, ...]:
    sheets = sorted((files("bot.shipyard") / "designs").iterdir(), key=lambda sheet: sheet.name)
    return tuple(read_sheet(sheet.read_text(encoding="utf-8")).design for sheet in sheets)
