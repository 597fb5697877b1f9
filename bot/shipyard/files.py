"""Reads an uploaded or local ship file."""

from collections.abc import Iterable
from dataclasses import replace

from bot.rules import limits
from bot.rules.actions import Recruit
from bot.rules.names import fold, numbered
from bot.rules.refusal import Refusal
from bot.shipyard.builder_import import read_builder
from bot.shipyard.notation import read_sheet


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Refusal(f"That file is over the limit of {limits.FILE_BYTES // 2**20} MB.")


def read_file(data: bytes) -> list[Recruit]:
    check_size(len(data))
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(
            "That file is not UTF-8 text. A picture or a PDF cannot be read; "
            "a text file must be saved with the encoding UTF-8."
        ) from None
    is_json = text.lstrip().startswith(("{", "["))
    return named_apart(read_builder(text)) if is_json else [read_sheet(text)]


def named_apart(recruits: Iterable[Recruit]) -> list[Recruit]:
    """A fleet file calls all the ships of a class by one name, so the later ones are numbered."""
    taken: set[str] = set()
    apart = []
    for recruit in recruits:
        name = recruit.design.name
        if name and fold(name) in taken:
            recruit = replace(recruit, design=replace(recruit.design, name=numbered(name, taken)))
        taken.add(fold(recruit.design.name))
        apart.append(recruit)
    return apart
