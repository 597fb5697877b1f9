from importlib import import_module
from pkgutil import walk_packages

from bot import rules
from bot.rules.events import Event
from bot.store.json_format import EVENT_KINDS


def test_every_kind_of_event_can_be_stored():
    modules = [import_module(found.name) for found in walk_packages(rules.__path__, "bot.rules.")]
    classes = {
        value for module in modules for value in vars(module).values() if isinstance(value, type)
    }
    kinds = {kind for kind in classes if issubclass(kind, Event) and hasattr(kind, "type")}
    assert kinds == set(EVENT_KINDS)
