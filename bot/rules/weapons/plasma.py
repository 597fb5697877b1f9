"""The Phalons' plasma bolt launchers."""

from bot.rules import limits
from bot.rules.dice.tables import modified_die
from bot.rules.rulings import Rulings
from bot.rules.ships.design import Frame, System
from bot.rules.ships.ship import Ship
from bot.rules.systems.base import Launcher, Price, Threat

REACH = 30
DICE = tuple(modified_die(screens=-screens) for screens in range(7))


class PlasmaLauncher(Launcher):
    """Every other turn, a bolt that does a d6 for each strength to all in its blast."""

    name = "plasma"
    title = "Plasma"
    symbol = "burst"
    builder_name = "pbl"
    builder_fields = ("class", "leftArc", "numArcs")
    aliases = ("plasma bolt", "pbl")
    sheet_words = ("plasma bolt launcher", "plasma launcher")
    levels = range(1, limits.CLASS + 1)
    bursts = True

    def price(self, system: System, frame: Frame, rulings: Rulings) -> Price:
        return 5 * system.level, 15 * system.level

    def reach(self, system: System, ship: Ship) -> int:
        return REACH

    def threat(self, system: System) -> Threat:
        return Threat("Plasma bolt", "plasma", system.level, DICE)

    def lacks(self, system: System, ship: Ship) -> str:
        return "recharging" if system.wait else ""

    def after_firing(self, system: System) -> System:
        return system.but(fired=True, wait=2)
