import sys

import pytest

from benchmarks import crash


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL and SIGTERM")
async def test_a_few_kills_and_then_a_sigterm(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    await crash.main(5)
    assert "5 kills" in capsys.readouterr().out
