"""The acts that set a battle up."""

from dataclasses import dataclass, replace

from bot.referee.act import Act, Step
from bot.referee.table import Table
from bot.rules.dice import Dice
from bot.rules.events import Configured, RefereeNamed
from bot.rules.muster import set_ruling
from bot.rules.names import clean_name
from bot.rules.post import Person
from bot.rules.refusal import Refusal


@dataclass(frozen=True, kw_only=True)
class Setting(Act):
    opens = True
    previewed = True

    def for_referee(self, table: Table) -> bool:
        return not (table.battle.phase == "setup" and table.seat == table.battle.opener)


@dataclass(frozen=True, kw_only=True)
class Start(Setting):
    command = "battle start"
    name: str | None = None

    async def settled(self, table: Table) -> Act:
        if table.battle.phase != "setup":
            raise Refusal(
                f"The battle here is in turn {table.battle.turn}. "
                "End it first, or start the new one in another channel or thread.",
                "/battle end",
            )
        return self

    async def play(self, table: Table, dice: Dice) -> Step:
        battle = table.battle
        if self.name is not None:
            battle = replace(battle, name=clean_name(self.name))
        return Step(battle, [Configured(battle.name)], "start")


@dataclass(frozen=True, kw_only=True)
class SetRuling(Setting):
    command = "battle set"
    ruling: str
    value: str

    async def play(self, table: Table, dice: Dice) -> Step:
        return Step(*set_ruling(table.battle, self.ruling, self.value), "set")


@dataclass(frozen=True, kw_only=True)
class NameReferee(Setting):
    command = "battle referee"
    user: Person

    def for_referee(self, table: Table) -> bool:
        # Not one of the opener's settings: a friend as referee would win any argument.
        return True

    def options(self) -> dict[str, object]:
        return {}

    async def play(self, table: Table, dice: Dice) -> Step:
        battle, seat = table.battle, table.seat_of(self.user)
        if seat in battle.captained:
            raise Refusal("Someone who has captained a ship in this battle cannot referee it.")
        if seat in battle.referees:
            raise Refusal("They are already a referee here.")
        return Step(
            replace(battle, referees=(*battle.referees, seat)), [RefereeNamed(seat)], "referee"
        )
