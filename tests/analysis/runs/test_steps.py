import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from support.pig import PIG

import meeplecarlo as mc
from meeplecarlo.analysis.runs import steps
from meeplecarlo.analysis.runs.matches import read_match
from meeplecarlo.analysis.runs.session import Session
from meeplecarlo.analysis.runs.steps import Sums, add_up

KEPT = Path(__file__).parents[2] / "formats" / "unfinished-step-1.json"


def summed(out=None, stop_after=None, error=KeyboardInterrupt, policies="hold:at=10,hold", deals=4500):
    """The sums, and the sizes of the blocks that went into them this time."""
    blocks = []

    def per_deal(block):
        if len(blocks) == stop_after:
            raise error
        blocks.append(len(block[0]) // 2)
        return np.sqrt(block[0]["score"][::2, :2])

    sums = Sums(per_deal)
    with Session(out=out, identity={"kind": "test"}) as session:
        add_up(session, "step", {"pig": read_match(PIG, policies, seed=1)}, deals, [sums], may_be_long=True)
    return sums.as_dict(), blocks


def test_a_step_goes_on_from_its_last_whole_block_bit_for_bit(tmp_path):
    whole, blocks = summed()
    with pytest.raises(KeyboardInterrupt):
        summed(tmp_path, stop_after=2)
    assert summed(tmp_path) == (whole, blocks[2:])
    assert summed(tmp_path) == (whole, [])


def test_a_step_is_saved_as_it_goes_for_a_kill(tmp_path, monkeypatch):
    monkeypatch.setattr(steps, "SECONDS_TO_SAVE", -1)
    with pytest.raises(MemoryError):
        summed(tmp_path, stop_after=3, error=MemoryError)
    assert summed(tmp_path) == (summed()[0], [1000, 500])


def test_a_block_that_ctrl_c_cut_short_is_left_out(tmp_path, monkeypatch):
    play = Session.play

    def cut_short(session, matches, deals, hear, **options):
        play(session, matches, 1700, hear)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Session, "play", cut_short)
        summed(tmp_path)
    assert summed(tmp_path) == (summed()[0], [1000, 1000, 1000, 500])


def test_a_slow_policy_loses_only_a_few_deals():
    slow = mc.heuristic("pig", compiled=False)(lambda view, option, params: view.at_stake * option.kind)
    assert summed(policies=[slow, "hold"], deals=10)[1] == [4, 4, 2]


def test_the_kept_unfinished_step_of_format_1_resumes(tmp_path):
    whole, blocks = summed(tmp_path)
    shutil.copy(KEPT, tmp_path / "steps" / "step.json")
    assert json.loads(KEPT.read_text(encoding="utf-8"))["value"][0]["moments"]["deals"] == 2000
    resumed, played = summed(tmp_path)
    assert played == blocks[2:]
    assert resumed["moments"]["total"] == pytest.approx(whole["moments"]["total"])
