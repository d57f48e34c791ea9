from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest
from support.stepping import steps

from meeplecarlo.analysis.runs.matches import read_match
from meeplecarlo.analysis.worth.catalogue import interventions_for
from meeplecarlo.analysis.worth.interventions import BASELINE, Intervention
from meeplecarlo.sim.games.gisborne import state as g
from meeplecarlo.sim.games.survive import interventions as can, state as s
from meeplecarlo.sim.games.survive.board import parse_board
from meeplecarlo.sim.kernels.chance import Rng
from meeplecarlo.sim.kernels.kernel import as_view
from meeplecarlo.sim.policies.restricted import BY_LOT, restrict


def changed(game, name, policies="random"):
    roomy = {"boat_seats": 8} if policies == "beeline" else None  # so that boats are often shared
    match = read_match(game, policies=policies, seed=4, settings=roomy)
    return (interventions_for(match, name)[0] if name else BASELINE).applied(match)


def choices(match, games):
    """The subject's."""
    for number in range(games):
        for state, option in steps(match, number):
            if option and state.tally.entrant[state.seat] == 0:
                yield state, option


def crew(state, option):
    boarding = state.decision == s.MOVE and option.action in (s.EMBARK, s.BOARD)
    seats = state.boats[state.hexes[option.target].boat].crew.tolist() if boarding else [0] * 4
    return seats.pop(state.seat), max(seats)


def plays(colour):
    return lambda state, option: state.decision == g.PLAY and any(option.counts[2 * colour : 2 * colour + 2])


def camps(least, most):
    return lambda state, option: (
        state.decision == g.PLAY and not option.cards and least <= state.seats[state.seat].hand_size <= most
    )


def moves(*actions):
    return lambda state, option: state.decision == s.MOVE and option.action in actions


BARRED = {
    ("gisborne", "never_bronze"): plays(0),
    ("gisborne", "never_silver"): plays(1),
    ("gisborne", "never_gold"): plays(2),
    ("gisborne", "never_camp"): camps(1, 999),
    ("gisborne", "never_camp_short"): camps(1, 2),
    ("gisborne", "always_camp_short"): lambda v, o: v.decision == g.PLAY and o.cards and sum(v.hand) <= 2,
    ("gisborne", "always_box"): lambda v, o: v.decision == g.BOX and o.cards < v.due,
    ("gisborne", "never_box"): lambda v, o: v.decision == g.BOX and o.cards,
    ("gisborne", "never_box_leading"): lambda v, o: v.decision == g.BOX and o.cards and v.order[0] == v.seat,
    ("gisborne", "never_mix"): lambda v, o: v.decision == g.PLAY and o.colour == g.MIXED,
    ("survive", "never_swim"): moves(s.DIVE, s.SWIM, s.JUMP),
    ("survive", "never_share"): lambda v, o: crew(v, o)[1],
    ("survive", "never_majority"): lambda v, o: crew(v, o)[0] >= crew(v, o)[1] > 0,
    ("survive", "never_move_creatures"): lambda v, o: (
        (v.decision == s.CREATURE and o.action != s.PASS) or v.tile >= s.MOVE_SERPENT
    ),
    ("survive", "never_play_tiles"): lambda v, o: v.decision in (s.TILE, s.REPEL) and o.action != s.PASS,
    ("survive", "wait"): lambda v, o: v.turn <= 8 and moves(s.DIVE, s.EMBARK)(v, o),
}


@pytest.mark.parametrize(("game", "name"), BARRED)
def test_what_is_barred_is_done_in_free_play_and_not_under_the_ban(game, name):
    policy = "beeline" if name in ("never_share", "never_majority") else "random"
    barred = BARRED[game, name]
    number = next(
        number
        for number in range(40)
        for state, option in steps(changed(game, None, policy), number)
        if option and state.tally.entrant[state.seat] == 0 and barred(state, option)
    )
    assert not any(barred(*choice) for choice in choices(changed(game, name, policy), number + 1))


@pytest.mark.parametrize(("game", "policy"), [("gisborne", "expert"), ("survive", "expert:recall=0.5")])
def test_the_wrapper_alone_changes_nothing(game, policy):
    match = read_match(game, policies=f"{policy}:noise=0.1,random", seed=1)
    wrapped = (restrict(match.game, match.lineup[0], (0, 0), (0, 0)), *match.lineup[1:])
    assert replace(match, lineup=wrapped).play(0, 60).tobytes() == match.play(0, 60).tobytes()


def test_every_intervention_of_a_game_runs_the_same_code():
    match = read_match("survive", seed=1)
    strategies = {each.applied(match).lineup[0].strategy for each in interventions_for(match)}
    assert {strategy.name for strategy in strategies} == {"expert", "restricted"}
    assert len(strategies) == 2


@pytest.mark.parametrize(("name", "decision"), [("hex_G4", s.PLACE), ("berth_C5", s.MOOR)])
def test_a_place_is_taken_in_every_rotation(name, decision):
    match = changed("survive", name)
    at = parse_board(match.settings.board).hex_named(name[-2:]) + 1
    for number in range(4):
        state, option = next(step for step in steps(match, number) if step[0].decision == decision)
        assert (state.tally.entrant[state.seat], option.target) == (0, at)
        assert decision == s.MOOR or option.value == 6


def test_the_best_explorer_goes_on_the_terrain():
    placed = [
        state.hexes[option.target].terrain
        for state, option in choices(changed("survive", "on_mountain"), 2)
        if state.decision == s.PLACE and option.value == 6
    ]
    assert placed == [s.MOUNTAIN] * 2


def banned(ban, policies):
    return Intervention("ban", "a ban", ban=ban).applied(read_match("survive", policies=policies, seed=4))


@pytest.mark.parametrize(("ban", "pick"), [(can.HIGH_FIRST, max), (can.LOW_FIRST, min)])
def test_explorers_leave_land_in_order(ban, pick):
    def in_order(ban):
        for state, option in choices(banned((ban, 0), "random"), 2):
            if moves(s.DIVE, s.EMBARK)(state, option):
                own = range(10 * state.seat, 10 * state.seat + 10)
                yield option.value == pick(
                    state.value[n] for n in own if state.explorers[n].place == s.ON_LAND
                )

    assert set(in_order(ban)) == {True}
    assert False in in_order(0)


def test_one_kind_of_decision_is_left_to_chance():
    def steps_out(ban):
        match = banned(ban, "expert,random")
        placed = (step for number in range(4) for step in islice(steps(match, number), 24))
        return [
            state.hexes[option.target].exit_distance
            for state, option in placed
            if state.decision == s.PLACE and state.tally.entrant[state.seat] == 0
        ]

    assert len(set(steps_out((BY_LOT, s.PLACE)))) > len(set(steps_out((BY_LOT, s.MOVE))))
    assert steps_out((BY_LOT, s.MOVE)) == steps_out((0, 0))


def sampled(match, state):
    imagined = match.game.new_state(match.settings, match.players)
    match.game.sample(as_view(state, match.game.view), imagined, Rng())
    return imagined


@pytest.mark.parametrize(("name", "held", "boxed"), [("extra_gold_4", 6, 0), ("boxed_card", 5, 1)])
def test_a_given_card_comes_out_of_the_deck(name, held, boxed):
    match = changed("gisborne", name)
    state, _ = next(choices(match, 1))
    assert (state.seats[state.seat].hand_size, state.seats[state.seat].boxed) == (held, boxed)
    assert boxed or state.hand[5] > 0
    for each in (state, sampled(match, state)):
        deck = Counter(each.deck[: each.deck_size].tolist())
        counts = [deck[kind] + each.hands[:, kind].sum() + each.boxes[kind] for kind in range(6)]
        assert counts == [25, 25, 20, 20, 16, 16]


def test_a_given_tile_is_counted_by_every_seats_samples():
    match = changed("survive", "extra_dolphin")

    def dolphins(state):
        on_island = [at for at in state.settings.island[:40] if state.hexes[at].terrain != s.SEA]
        return sum(state.back[at] == s.DOLPHIN for at in on_island) + state.hands[:, :, s.DOLPHIN].sum()

    for count, (state, _) in enumerate(steps(match, 0)):
        assert count or dolphins(state) == 5
        if count % 25 == 0:
            assert dolphins(sampled(match, state)) == dolphins(state)
