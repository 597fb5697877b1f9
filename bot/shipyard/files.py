"""Reads an uploaded or local ship file."""

from bot.rules import limits
from bot.rules.muster import Recruit
from bot.rules.refusal import Refusal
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
    return [read_sheet(text)]
