"""What each option could be, for autocomplete: a value and a few words about it."""

from collections.abc import Iterator, Mapping
from typing import Any

Hints = Iterator[tuple[str, str]]
Options = Mapping[str, Any]  # those already filled in
