import re
import sys

import pytest

from benchmarks import crash


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork, SIGKILL and SIGTERM")
async def test_a_few_kills_and_then_a_sigterm_once_every_kind_of_step_is_played(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(crash, "SIDE_BY_SIDE", 1)
    await crash.main(5)
    assert int(re.search(r"5 kills, (\d+) actions", capsys.readouterr().out)[1]) > 5
