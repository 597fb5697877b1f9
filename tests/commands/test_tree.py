import re

import discord
from discord import app_commands

NAMED_THINGS = {"ship", "target", "weapon", "system", "design", "topic", "campaign", "versus"}


def nodes(spec):
    yield spec
    for option in spec.get("options", ()):
        yield from nodes(option)


async def test_the_tree_is_within_discords_limits(game):
    tree = game.bot.tree
    assert 0 < len(tree.get_commands()) <= 100
    for top in (command.to_dict(tree) for command in tree.get_commands()):
        assert (top["contexts"], top["integration_types"]) == ([0, 1], [0])
        characters = 0
        for node in nodes(top):
            assert re.fullmatch(r"[a-z_-]{1,32}", node["name"])
            assert 1 < len(node["description"]) <= 100, node["name"]
            assert not node["description"].endswith("…"), "discord.py had to shorten it"
            options, choices = node.get("options", ()), node.get("choices", ())
            assert len(options) <= 25
            assert len(choices) <= 25
            assert len({option["type"] <= 2 for option in options}) <= 1
            required = [option.get("required", False) for option in options]
            assert required == sorted(required, reverse=True)
            characters += len(node["name"] + node["description"])
            characters += sum(len(choice["name"] + str(choice["value"])) for choice in choices)
        assert characters <= 8000


async def test_every_option_that_names_something_autocompletes(duel):
    for command in duel.bot.tree.walk_commands():
        for option in command.parameters if isinstance(command, app_commands.Command) else ():
            assert option.autocomplete or option.name not in NAMED_THINGS
            if option.autocomplete:
                await duel.alice.hints(command.qualified_name, option.name)
                assert not await duel.carol.hints(command.qualified_name, option.name, "zzz")


async def test_only_the_guilds_intent(game):
    assert game.bot.intents == discord.Intents(guilds=True)


async def test_an_unchanged_tree_is_not_synced_again(game):
    await game.restart()
    assert [request.method for request in game.env.http_requests].count("PUT") == 1


async def test_help_is_private_and_gives_a_first_command(game):
    assert "/ship add design:Galahad" in await game.alice.privately("help")
