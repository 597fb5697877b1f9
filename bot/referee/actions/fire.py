"""`/fire`."""

from bot.records import Command, Message, Question
from bot.referee.buttons import confirm
from bot.referee.context import Context
from bot.referee.randomness import unseeded
from bot.rules.battle import side
from bot.rules.combat.practice import practise
from bot.rules.combat.weapon_parser import carries, read_calls
from bot.rules.dice import Dice, read_dice
from bot.rules.events import Report
from bot.rules.fire import read_attack
from bot.rules.sighting import Attack


async def fire(
    context: Context, attack: Attack, ship: str | None = None, dice: str | None = None
) -> Command | Question | list[Message]:
    battle, entered = context.battle, read_dice(dice or "")
    if not (ship or attack.target or any(s.seat == context.seat for s in battle.present)):
        return [_practice(context, attack, entered)]
    calls = read_calls(attack.weapon)
    firer = context.ship(ship, lambda ship: carries(ship, calls))
    action = read_attack(battle, firer, attack, calls)
    command = Command(action, entered)
    target = None if action.target is None else battle.ship(action.target)
    # With no enemy on the table, a friend can only be meant.
    is_friend = target and target is not firer and side(target) == side(firer)
    if target and is_friend and any(side(ship) != side(firer) for ship in battle.live):
        question = f"{target.name} is on {firer.name}'s side. Fire at it?"
        return await confirm(context, question, f"fire at {target.name}", command)
    return command


def _practice(context: Context, attack: Attack, entered: tuple[int, ...]) -> Message:
    """A roll that has nothing to do with the battle, and is not stored."""
    dice = Dice(entered, unseeded())
    events = practise(attack, context.battle.rulings, dice)
    dice.refuse_spare()
    return Message(Report("practice", 0, None, tuple(events), None, tuple(dice.used), dice.entered))
