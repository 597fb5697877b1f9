"""The designs and fleets that come with the bot."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from types import MappingProxyType

from bot.rules.rulings import Rulings
from bot.rules.ships.design import Design
from bot.rules.ships.pricing import fleet_summary
from bot.shipyard.notation import fleet_title, read_sheet, read_sheets


def _texts(folder: str) -> list[str]:
    sheets = sorted((files("bot.shipyard") / folder).iterdir(), key=lambda sheet: sheet.name)
    return [sheet.read_text(encoding="utf-8") for sheet in sheets]


@cache
def built_in() -> tuple[Design, ...]:
    return tuple(read_sheet(text).design for text in _texts("designs"))


@cache
def built_in_fleets() -> Mapping[str, tuple[Design, ...]]:
    """Each fleet's ships, by its name."""
    return MappingProxyType(
        {
            fleet_title(text): tuple(recruit.design for recruit in read_sheets(text))
            for text in _texts("fleets")
        }
    )


@cache
def built_in_fleet_summary(name: str, rulings: Rulings) -> str:
    """Remembered, because autocomplete asks for every fleet's at each key press."""
    return fleet_summary(built_in_fleets()[name], rulings)
