"""A report does not play a game twice to learn the same thing, and no figure shows it."""

import numpy as np
import pytest

import meeplecarlo as mc
from meeplecarlo.analysis.report.alike import spared
from meeplecarlo.analysis.report.evidence import measured
from meeplecarlo.analysis.report.lab import Contrast, Lab, lone
from meeplecarlo.analysis.runs.matches import careless, read_match
from meeplecarlo.analysis.runs.session import Session
from meeplecarlo.analysis.worth.interventions import BASELINE
from meeplecarlo.sim.play.match import Match


@pytest.fixture
def played(monkeypatch):
    """The match, the first game and the number of games of each call of the engine."""
    calls, play = [], Match.play

    def noted(match, first, games, *more):
        calls.append((match, first, games))
        return play(match, first, games, *more)

    monkeypatch.setattr(Match, "play", noted)
    return calls


def by_subjects_seat(tallies, players):
    deals = np.arange(len(tallies)) // players
    return tallies[np.lexsort([tallies["entrant"][:, :players].argmin(axis=1), deals])]


@pytest.mark.parametrize(("game", "players"), [("gisborne", 5), ("survive", 3)])
def test_seats_that_are_alike_give_the_games_of_every_rotation(game, players):
    match = BASELINE.applied(read_match(game, "expert:noise=0.2", players=players, seed=1))
    whole, quick = (each.play(2 * players, 6 * players) for each in (match, spared(match)))
    assert whole.dtype == quick.dtype
    assert np.array_equal(by_subjects_seat(whole, players), by_subjects_seat(quick, players))


def test_free_play_costs_one_game_a_deal_and_any_other_table_all_its_rotations(played):
    match = read_match("gisborne", seed=1)
    expert = match.lineup[0]
    with Session() as session:
        Lab(session).contrast(
            Contrast([lone(match, careless(expert), expert)], [lone(match, expert, expert)]), 80
        )
    assert sum(games for *_, games in played) == 40 + 10


def test_a_fault_among_seats_that_are_alike_keeps_its_number():
    def moody(view, options, params, rng):
        return -1 if mc.random_below(rng, 1000) == 0 else 0

    match = BASELINE.applied(read_match("gisborne", mc.policy("gisborne", compiled=False)(moody), seed=1))
    numbers = []
    for each in (match, spared(match)):
        with pytest.raises(mc.PolicyError) as caught:
            each.play(4, 400)
        numbers.append(caught.value.game_number)
    assert numbers[0] == numbers[1]


def test_a_table_goes_on_from_its_recorded_games(played):
    rules = {"settings": {"max_rounds": 12}, "seed": 1}
    match, begun = (
        read_match("gisborne", **rules),
        measured(mc.simulate("gisborne", games=30, **rules))["sums"],
    )
    with Session() as session:
        whole = Lab(session).summary(match, 100)
        played.clear()
        rest = Lab(session).summary(match, 100, begun)
    assert sum(games for *_, games in played) == 70
    assert (rest.games, rest.truncated) == (100, whole.truncated) and begun["truncated"]
    assert rest.seat_gap().as_dict() == pytest.approx(whole.seat_gap().as_dict())
