import doctest
import re
from pathlib import Path

import pytest

from bot.rules.pricing import bill
from bot.rules.rulings import Rulings
from bot.shipyard.notation import read_sheet

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_the_library_example_runs():
    results = doctest.testfile(str(ROOT / "docs/architecture.md"), module_relative=False)
    assert (results.failed, results.attempted > 0) == (0, True)


def test_the_example_sheets_are_legal():
    sheets = re.findall(r"^```\n((?:name|mass).*?)```", read("ships.md"), re.DOTALL | re.MULTILINE)
    assert [bill(read_sheet(sheet).design, Rulings()).faults for sheet in sheets] == [(), ()]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


async def test_every_command_is_listed_with_its_options(game):
    manual = read("commands.md")
    for command in game.bot.tree.walk_commands():
        if hasattr(command, "parameters"):
            options = (p.name if p.required else f"[{p.name}]" for p in command.parameters)
            assert f"`{' '.join((f'/{command.qualified_name}', *options))}`" in manual
