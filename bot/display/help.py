"""The `/help` card."""

from bot.display.card import Card


def help_card() -> Card:
    card = Card(
        "firecon: dice and rules for Full Thrust", ["Each channel or thread holds one battle."]
    )
    card.add("1. Add a ship", ["`/ship add design:Galahad`", "Your opponent adds theirs."])
    card.add("2. Charge", ["`/energy`", "The turn begins when every captain has typed it."])
    card.add(
        "3. Fire",
        [
            "`/fire weapon:beam3 range:27 screens:0`",
            "Name a target, and the bot marks the damage:",
            "`/fire weapon:all range:12 target:Anvil`",
            "Then `/energy` again, for the next turn.",
        ],
    )
    card.add(
        "No table? Use the map",
        [
            "`/battle start map:true`, then add ships. Each turn, write secret `/orders`, "
            "and when the ships have moved, `/fire weapon:all target:Anvil`."
        ],
    )
    card.add(
        "At any time",
        [
            "`/status` whose move it is",
            "`/ship show` a ship's sheet",
            "`/odds` the chances of a shot",
            "`/rules` how the bot plays the game",
            "`/log` what has happened; `/undo` takes it back",
            "`/forget` erases what the bot holds about you",
        ],
    )
    card.footer = [
        "Unofficial. Full Thrust is by Ground Zero Games, capacitor Beams by Libald, "
        "and Heavy Beams by Sean Schoonmaker."
    ]
    return card
