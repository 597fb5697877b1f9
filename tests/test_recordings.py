import pytest

from tests.recordings import FOLDER, Session, fixed_seeds, load


@pytest.mark.parametrize("name", sorted(file.stem for file in FOLDER.glob("*.jsonl")))
async def test_a_recorded_battle_plays_the_same(game, name):
    *steps, final = load(name)
    session = Session(game)
    with fixed_seeds(name):
        for step in steps:
            await session.play(step)
            assert session.steps[-1] == step
    assert await session.state() == final
