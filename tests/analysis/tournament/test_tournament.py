import math
import shlex
from collections import Counter

import pytest
from support.charts import layout_faults
from support.games import CIRCLE, THROWS
from support.pig import EXACT, PIG
from typer.testing import CliRunner

import meeplecarlo as mc
from meeplecarlo.analysis.result import basis_of
from meeplecarlo.analysis.runs.session import Session
from meeplecarlo.analysis.tournament import sittings
from meeplecarlo.analysis.tournament.lineups import mixed_tables
from meeplecarlo.analysis.tournament.play import read_pool
from meeplecarlo.cli import app
from meeplecarlo.reports.charts.tournament import tournament_charts
from meeplecarlo.sim.engine.game import find_game


def tournament(game, pool, games=2000, seed=1, workers=1, **options):
    return mc.tournament(game, pool=pool, games=games, seed=seed, workers=workers, **options)


def holds(figure, truth):
    return figure["low"] <= truth <= figure["high"]


def test_a_planted_cycle_is_found_and_its_mix_is_thirds():
    result = tournament(CIRCLE, THROWS)
    assert result.cycles == [["rock", "scissors", "paper"]]
    assert "There is a cycle: rock beats scissors, which beats paper, which beats rock." in result.findings
    assert result.to_dict()["dominance"]["outcome"] == "none"
    assert result.equilibrium["share"].to_list() == pytest.approx([1 / 3] * 3, abs=0.02)
    assert "not surely" in result.findings[0]
    assert [layout_faults(chart) for chart in tournament_charts(result)] == [[]] * 3


def test_pigs_exact_chances_are_recovered():
    result = tournament(PIG, "hold:at=10,hold", 20_000)
    data, truth = result.to_dict(), (EXACT[20, 10] + 1 - EXACT[10, 20]) / 2
    assert result.dominant == data["ratings"][0]["policy"] == data["equilibrium"][0]["policy"] == "hold"
    assert holds(data["ratings"][0]["win_share"], truth)
    assert holds(data["ratings"][0]["rating"], math.log(truth / (1 - truth)) / 2)
    assert holds(data["invasion"][1]["win_share"], truth)
    assert holds(data["invasion"][2]["win_share"], 1 - truth)


def test_equal_policies_are_not_ranked():
    result = tournament(PIG, "hold:label=a,hold:label=b,hold:label=c")
    assert (result.dominant, result.cycles, len(basis_of(result).leaders)) == (None, [], 3)


@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize("policies", [2, 3, 5, 10, 24])
def test_mixed_tables_seat_everyone_equally(policies, players):
    tables = mixed_tables(policies, players, seed=1)
    seats = Counter(policy for table in tables for policy in table)
    assert set(seats.values()) == {len(tables) * players // policies}
    assert {len(set(table)) for table in tables} == {min(policies, players)}


@pytest.mark.parametrize("games_in_step", [50_000, 10])
def test_it_resumes_after_an_interruption_whatever_the_workers(tmp_path, monkeypatch, undrawn, games_in_step):
    pool, play = "hold,hold:at=10,random", Session.play
    monkeypatch.setattr(sittings, "GAMES_IN_STEP", games_in_step)

    def refusing(stage):
        def step(session, matches, *arguments, **options):
            if next(iter(matches)).startswith(stage):
                raise KeyboardInterrupt
            return play(session, matches, *arguments, **options)

        return step

    whole = tournament(PIG, pool, 300, workers=2)
    monkeypatch.setattr(Session, "play", refusing("invasion"))
    with pytest.raises(KeyboardInterrupt):
        tournament(PIG, pool, 300, out=tmp_path)
    monkeypatch.setattr(Session, "play", refusing("mixed"))
    assert tournament(PIG, pool, 300, seed=None, out=tmp_path).to_dict() == whole.to_dict()
    assert (tmp_path / "charts/invasion.png").exists()


def test_the_pool():
    assert "search" not in [policy.name for policy in read_pool(find_game("gisborne"))]
    with pytest.raises(mc.InputError, match="2 to 24 different policies, not 1"):
        read_pool(PIG, "hold,hold")


def test_the_printed_command_repeats_the_tournament_and_labels_stay_text():
    words = ["tournament", "gisborne", "--games", "1", "--pool", "random:label=<b>$x$[red],sprinter,random"]
    printed = CliRunner().invoke(app, words, catch_exceptions=False).stdout
    assert " <b>$x$[red] " in printed
    assert CliRunner().invoke(app, shlex.split(printed.splitlines()[-1])[1:]).stdout == printed


def test_a_policy_with_two_seats_wins_at_most_half_in_each():
    ratings = tournament("gisborne", "expert,random", 40).ratings
    assert ratings["win_share"].sum() == pytest.approx(0.5)
    assert ratings["win_share_high"].max() <= 0.5
