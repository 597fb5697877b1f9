"""Needle beams, which are aimed at one system."""

from collections.abc import Iterator

from bot.rules.kinds import Aim, Price, Weapon, most_arcs
from bot.rules.rulings import Rulings
from bot.rules.scoring import Die, Score, die_of
from bot.rules.sheet import Frame, System

REACH = {"FT2": 9, "FB": 12}


class Needle(Weapon):
    name = "needle"
    title = "Needle"
    aliases = ("needle beam",)
    in_all = False
    needs_system = True

    def price(self, system: System, frame: Frame, rulings: Rulings) -> Price:
        return 2, 6

    def faults(self, count: int, system: System, frame: Frame) -> Iterator[str]:
        return most_arcs(1, self.title, system)

    def dice(self, system: System, frame: Frame, aim: Aim, energy: int) -> list[Die]:
        def score(face: int) -> Score:
            return Score(piercing=int(frame.edition == "FB" and face >= 5), strikes=face == 6)

        return [die_of(score)] if aim.range <= REACH[frame.edition] else []
