"""Reports of games that have no `master`, for which a network is trained."""

import shlex
from dataclasses import replace

import numpy as np
import pytest
from support.pig import GAMES, PIG
from typer.testing import CliRunner

import meeplecarlo as mc
from meeplecarlo.analysis.inputs.trained_files import load_trained
from meeplecarlo.analysis.report.blinding import without_own_gap
from meeplecarlo.analysis.report.efforts import Effort
from meeplecarlo.analysis.report.lab import Lab
from meeplecarlo.analysis.report.result import Report
from meeplecarlo.analysis.result import basis_of
from meeplecarlo.analysis.runs.matches import read_match
from meeplecarlo.analysis.runs.session import Session
from meeplecarlo.analysis.runs.signatures import is_slow_match
from meeplecarlo.analysis.statistics.estimate import Estimate
from meeplecarlo.cli import app
from meeplecarlo.sim.engine.features import feature_names
from meeplecarlo.sim.engine.game import find_game
from meeplecarlo.sim.learning.generic_features import features_of
from meeplecarlo.sim.learning.learned import trained_policy
from meeplecarlo.sim.learning.network import Network, Widths, untrained
from meeplecarlo.sim.learning.trained import Trained
from meeplecarlo.sim.play.match import Match

FEW = Effort("few", 0.04, most_places=0, other_settings=False)
SHORT = {"seed": 1, "settings": {"goal": 12}, "effort": FEW}  # so the first seat is far ahead
TIPS = '''
@mc.heuristic
def dare(view, move, params):
    """Roll on."""
    return move.kind == ROLL


@mc.heuristic
def flinch(view, move, params):
    """Hold at once."""
    return move.kind == HOLD


TIPS = [flinch, dare]
'''


@pytest.fixture(scope="module")
def botless(tmp_path_factory):
    """Pig with tips in place of its bot, so that its default policy is `search`."""
    file = tmp_path_factory.mktemp("game") / "botless.py"
    file.write_text((GAMES / "pig.py").read_text("utf-8").partition("@mc.heuristic")[0] + TIPS, "utf-8")
    return find_game(file)


@pytest.fixture(scope="module")
def led(botless, tmp_path_factory):
    """Its report, the results folder, and the games that were played with `search` in them."""
    folder, slow, play = tmp_path_factory.mktemp("results"), [], Match.play

    def counted(match, first, games, *more, **options):
        slow.append(games * is_slow_match(match))
        return play(match, first, games, *more, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Match, "play", counted)
        return mc.report(botless, results=folder, **SHORT), folder, sum(slow)


@pytest.fixture(scope="module")
def checked():
    return mc.report(PIG, policies="hold:at=2", **SHORT)


def words_of(report):
    outline = basis_of(report)
    return " ".join([outline.scope, *report.findings, *(repr(each.blocks) for each in outline.sections)])


def test_a_network_checks_a_bot_that_it_beats(checked):
    evidence = basis_of(checked).evidence
    assert (evidence.subject, evidence.strong.label) == ("hold:at=2", "learner")
    assert "The bot trained for this report beats hold:at=2." in " ".join(checked.findings)
    assert ("search", "hold:at=2") in {(each.challenger, each.table) for each in evidence.challenges}
    assert "learner" in checked.tables["fix"]["players"]
    assert "master" not in words_of(checked)


def test_a_network_that_is_weaker_than_the_bot_checks_nothing():
    report = mc.report(PIG, seed=1, effort=replace(FEW, size=0.01))
    evidence = basis_of(report).evidence
    assert "is weaker than hold." in " ".join(report.findings)
    assert evidence.strong is None and "checked with learner" not in basis_of(report).scope
    assert [each.lead for each in basis_of(report).answers[1].findings][-1] == "This game has no tips yet."


def test_a_network_plays_in_place_of_a_slow_default_policy(led):
    report, _, slow_games = led
    evidence = basis_of(report).evidence
    assert evidence.design.entrants == ["learner"] and evidence.strong is None
    assert report.tables["learner"]["rivals"].to_list() == ["random", "search"]
    assert report.tables["learner"]["win_share_low"][0] > 0.6
    assert report.tables["upsets"]["stronger"].to_list() == ["learner"]
    assert 0 < slow_games < 100
    assert "--policies" not in report.command and "master" not in words_of(report)


def test_a_network_that_is_weaker_than_search_is_said_to_be(led):
    evidence = basis_of(led[0]).evidence
    trials = [each._replace(share=Estimate(0.3, 0.2, 0.4)) for each in evidence.learning.trials[1:]]
    report = Report(replace(evidence, learning=replace(evidence.learning, trials=trials)))
    assert "The bot trained for this report is weaker than search." in " ".join(report.findings)


def test_a_fix_is_judged_by_a_network_that_has_practised_it(led):
    (fix,) = basis_of(led[0]).evidence.fix.proved
    match = fix.levels[0].after[0].match
    assert match.settings.handicap[1] > 0
    practised = match.lineup[0].strategy.trained()
    before = fix.levels[0].before[0].match.lineup[0].strategy.trained()
    assert practised.settings == match.settings and practised.network.digest != before.network.digest


def test_tips_are_picked_from_the_library(led):
    assert [tip["tip"] for tip in led[0].to_dict()["tips"]] == ["dare"]
    assert basis_of(led[0]).answers[1].findings[0].lead == "Roll on."


def test_a_finished_report_plays_nothing_again(botless, led, monkeypatch):
    monkeypatch.setattr(Session, "play", None)
    assert mc.report(botless, results=led[1], **SHORT).to_dict() == led[0].to_dict()


def test_the_printed_command_trains_the_same_network(led, tmp_path, monkeypatch, undrawn):
    monkeypatch.chdir(tmp_path)
    command = basis_of(led[0]).evidence.command_to_train
    assert CliRunner().invoke(app, shlex.split(command)[1:], catch_exceptions=False).exit_code == 0
    (kept,) = led[1].glob("adapted/*/trained.npz")
    game = basis_of(led[0]).evidence.design.game
    own, again = (load_trained(game, file) for file in (kept, tmp_path / "learner" / "trained.npz"))
    assert own.strategy.trained().network.digest == again.strategy.trained().network.digest


def test_each_player_count_has_a_network_that_has_practised_there(caplog):
    report = mc.report(GAMES / "goofspiel.py", seed=1, settings="cards=3", effort=replace(FEW, size=0.003))
    assert report.tables["gaps_by_count"]["players"].to_list() == ["2 players", "3 players", "4 players"]
    assert not caplog.records  # a network gives notice at a table that is new to it


def test_a_gap_that_the_network_makes_itself_is_not_the_seats():
    match = read_match(GAMES / "goofspiel.py", players=2, seed=1)
    features = features_of(match.game)
    matrices = untrained(features, 1, Widths()).matrices
    matrices["outputs"][:] = np.random.default_rng(1).normal(size=matrices["outputs"].shape)
    matrices["first"][feature_names(features.situation).index("seat[0]")] *= 100
    policy = trained_policy(match.game, Trained(Network(matrices), match.settings, (2,)))
    with Session() as session:
        lab, styled = Lab(session), replace(match, lineup=(policy, policy))
        told = lab.summary(styled, 1000)
        assert told.seat_gap().low > 0.02
        blind = without_own_gap(lab, styled, told).seat_gap()
        assert blind.low == 0 and blind.high < told.seat_gap().low
