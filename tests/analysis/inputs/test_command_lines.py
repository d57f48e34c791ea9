import shutil
import subprocess
import sys

import pytest

from meeplecarlo.analysis.inputs import format_value, parse_change
from meeplecarlo.analysis.inputs.command_lines import shell_line
from meeplecarlo.analysis.inputs.lineup import read_policies, write_policy
from meeplecarlo.sim.engine.game import find_game

TILES = [">.M..<W.", "..|..M.."]
BOARD = "X . .\n . # x\n"
LABELS = ["a>b|c&d", "it's, [me]", 'say "hi"', "$HOME `id` 50%!", "a\\", "a\\\\b", "x='y'", "'''", "a\u00a0b"]


def through_sh(words):
    line = shell_line(["printf", "%s\\0", *words])
    return (
        subprocess.run(["sh", "-c", line], capture_output=True, check=True).stdout.decode().split("\0")[:-1]
    )


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_tiles_are_written_as_every_shell_reads_them(platform, monkeypatch):
    monkeypatch.setattr(sys, "platform", platform)
    line = shell_line(["--set", f"course.tiles={format_value(TILES)}", "--policies", r"C:\my bots\a.py,b"])
    assert (
        line == r"""--set "course.tiles=['>.M..<W.', '..|..M..']" --policies "C:\my bots\a.py,b" """.strip()
    )


def test_on_windows_a_board_needs_no_inner_quote_and_any_other_is_doubled(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    inner = shell_line([f"board={format_value(BOARD)}"])[1:-1]
    assert '"' not in inner and parse_change(inner).data == {"board": BOARD}
    assert shell_line(["a:label='\">'", "my runs\\"]) == '''"a:label='"">'" "my runs\\\\"'''


@pytest.mark.skipif(not shutil.which("sh"), reason="needs sh")
def test_settings_labels_and_paths_come_back_through_sh():
    values = [TILES, BOARD, *LABELS]
    words = through_sh(f"key={format_value(value)}" for value in values)
    assert [parse_change(word).data["key"] for word in words] == values
    game = find_game("gisborne")
    lineup = ",".join(write_policy(game.policies["random"].with_params(label=label)) for label in LABELS)
    assert [policy.label for policy in read_policies(game, *through_sh([lineup]))] == LABELS
    paths = ["", "my rules.toml", "O'Hara's.py", 'a "b".toml', "*.toml", "~", "a\nb", "a,'\n'"]
    assert through_sh(paths) == paths
