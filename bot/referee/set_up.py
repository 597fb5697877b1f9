"""The acts that set a battle up."""

from dataclasses import dataclass, replace

from bot.referee import campaigns
from bot.referee.act import Act, Step
from bot.referee.table import Table
from bot.rules.deployment import deploy
from bot.rules.dice import Dice
from bot.rules.events import Configured, RefereeNamed
from bot.rules.muster import set_ruling
from bot.rules.names import clean_name, fold
from bot.rules.post import Person
from bot.rules.refusal import Refusal
from bot.store.campaigns import Campaign


@dataclass(frozen=True, kw_only=True)
class Setting(Act):
    opens = True

    def for_referee(self, table: Table) -> bool:
        return not (table.battle.phase == "setup" and table.seat == table.battle.opener)


@dataclass(frozen=True, kw_only=True)
class Start(Setting):
    command = "battle start"
    name: str | None = None
    map: bool | None = None
    campaign: str | None = None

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
        if self.map is not None:
            battle = deploy(replace(battle, map=self.map))
        campaign = await self._campaign(table)
        battle = replace(battle, campaign=campaign.id if campaign else None)
        await campaigns.check_muster(table, battle)
        event = Configured(battle.name, battle.map, campaign.name if campaign else "")
        return Step(battle, [event], "start")

    async def _campaign(self, table: Table) -> Campaign | None:
        if self.campaign is None:
            return await campaigns.find(table, None) if table.battle.campaign else None
        return None if fold(self.campaign) == "none" else await campaigns.find(table, self.campaign)


@dataclass(frozen=True, kw_only=True)
class SetRuling(Setting):
    command = "battle set"
    ruling: str
    value: str

    async def play(self, table: Table, dice: Dice) -> Step:
        battle, event = set_ruling(table.battle, self.ruling, self.value)
        if event.ruling == "deadline" and battle.rulings.deadline:
            event = replace(event, lacking=table.caller.lacking, shut_out=table.caller.shut_out)
        return Step(battle, [event], "set")


@dataclass(frozen=True, kw_only=True)
class NameReferee(Setting):
    command = "battle referee"
    user: Person

    def for_referee(self, table: Table) -> bool:
        # Not one of the opener's settings: a friend as referee would win any argument.
        return True

    def touches(self, table: Table, step: Step) -> set[int]:
        return set(table.captains)  # a referee has power over every ship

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


def next_battle(table: Table) -> Start:
    """The campaign's next battle, after the one that ended here."""
    ended = table.current_or_last()
    return Start(map=ended.battle.map, campaign=ended.campaign_name)
