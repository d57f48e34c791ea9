import math
import pickle
import random
import sys

import cloudpickle
import numpy as np
import pytest
from support.policies import fault_of, marked_line, play, table_of

import meeplecarlo as mc
from meeplecarlo.gisborne import landing
from meeplecarlo.sim.engine.game import find_game
from meeplecarlo.sim.native.cache import jit_is_off

TABLE = {0: 1}
WORDS = np.dtype([("words", "U3", 2)])
needs_jit = pytest.mark.skipif(jit_is_off(), reason="nothing is compiled")


def declared(function, compiled=True):
    form = mc.heuristic if function.__code__.co_argcount == 3 else mc.policy
    return form("gisborne", handles="play", fallback="random", compiled=compiled)(function)


def assert_explained(error, function, words):
    assert f"test_faults.py, line {marked_line(function)}: " in str(error)
    assert f'"{function.__name__}"' in str(error)
    assert words in str(error)
    assert len(str(error).splitlines()) == 2


def raises(view, option, params):
    raise ValueError("no idea")  # here


def divides(view, option, params):
    return 1 / (view.round - 3)  # here


def overruns_an_array(view, option, params):
    return view.hand[view.round * 4]  # here


def overruns_in_a_helper(view, option, params):
    return mc.gisborne.points(view, view.seat + 1)  # here


def scores_nan(view, option, params):
    if view.round > 3:
        return math.nan  # here
    return 1


def scores_none(view, option, params):
    if view.round < 3:
        return 1
    return None  # here


def picks_past_the_end(view, options, params, rng, memory):
    memory[0] += mc.random_unit(rng)
    if memory[0] > 4:
        return len(options)  # here
    return 0


def picks_below_zero(view, options, params, rng):
    return -1  # here


def picks_a_fraction(view, options, params, rng):
    return 0.7  # here


def picks_an_option(view, options, params, rng):
    return options[0]  # here


def draws_from_nothing(view, options, params, rng):
    return mc.random_below(rng, 3 - view.round) * 0  # here


def draws_below_zero(view, options, params, rng):
    return mc.random_below(rng, -2)  # here


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (raises, "raised ValueError: no idea"),
        (divides, "divided by zero"),
        (overruns_an_array, "out of bounds"),
        (overruns_in_a_helper, "out of bounds"),
        (scores_nan, "NaN"),
        (scores_none, "returned None"),
        (picks_past_the_end, "must return the index of an option"),
        (picks_below_zero, "returned -1"),
        (picks_a_fraction, "returned 0.7"),
        (picks_an_option, "returned an option"),
        (draws_from_nothing, "bound of random_below"),
        (draws_below_zero, "bound of random_below"),
    ],
)
def test_a_fault_in_play_is_explained_alike_compiled_or_not(function, words):
    compiled, plain = (fault_of(declared(function, flag).with_params(noise=0.1)) for flag in (True, False))
    assert_explained(compiled, function, words)
    assert str(compiled) == str(plain)
    assert compiled.game_number == 1


def test_the_game_number_is_the_first_to_fail_and_survives_pickling():
    def rarely(view, options, params, rng):
        return -1 if mc.random_below(rng, 2000) == 0 else len(options) - 1

    policy = declared(rarely)
    error = pickle.loads(pickle.dumps(fault_of(policy, 1000)))
    assert error.game_number > 1 and f"game {error.game_number}," in str(error)
    assert len(table_of(policy).play(0, error.game_number - 1)) == error.game_number - 1
    assert fault_of(policy, error.game_number).game_number == error.game_number


def test_a_copy_sent_to_a_worker_still_knows_its_file():
    received = pickle.loads(cloudpickle.dumps(declared(divides)))
    assert_explained(fault_of(received), divides, "divided by zero")


def misspells(view, option, params):
    return option.distanse  # here


def lacks_a_param(view, option, params):
    return params.thrift  # here


def lacks_a_constant(view, option, params):
    return mc.gisborne.WOLVE  # here


def lacks_a_name(view, option, params):
    return nothing  # noqa: F821 # here


def peeks(view, option, params):
    return view.hands[0, 0]  # here


def edits_an_option(view, option, params):
    option.cards = 0  # here


def edits_its_params(view, option, params):
    params.workspace = 0  # here


def edits_its_hand(view, option, params):
    view.hand[0] = 9  # here


def sorts_its_hand(view, option, params):
    view.hand[1:].sort()  # here


def fills_its_hand(view, option, params):
    view.hand.fill(9)  # here


def adds_in_place(view, option, params):
    hand = view.hand
    hand += 1  # here


def writes_through_flat(view, option, params):
    view.hand.flat[0] = 9  # here


def writes_through_an_alias(view, option, params):
    np.ascontiguousarray(view.hand)[0] = 9  # here


def writes_to_each_row(view, option, params):
    for row in view.hand.reshape(4, 4):
        row[0] = 9  # here


def writes_through_out(view, option, params):
    np.add(view.hand, view.hand, view.hand)  # here


@pytest.mark.parametrize("compiled", [True, False])
@pytest.mark.parametrize(
    ("function", "words"),
    [
        (misspells, 'Did you mean "distance"?'),
        (lacks_a_param, "Declare it in the decorator"),
        (lacks_a_constant, 'Did you mean "WOLF"?'),
        (lacks_a_name, "is not defined"),
        (peeks, 'has no field "hands"'),
        *(
            (function, "may not change its view")
            for function in (
                edits_an_option,
                edits_its_params,
                edits_its_hand,
                sorts_its_hand,
                fills_its_hand,
                adds_in_place,
                writes_through_flat,
                writes_through_out,
                writes_through_an_alias,
                writes_to_each_row,
            )
        ),
    ],
)
def test_a_wrong_name_or_a_write_is_refused(function, words, compiled):
    error = fault_of(declared(function, compiled))
    assert_explained(error, function, words)
    assert error.game_number == (None if compiled and not jit_is_off() else 1)


def rolls_its_own_dice(view, option, params):
    return random.random()  # here


def reads_a_dict(view, option, params):
    return TABLE[0]  # here


def names_a_type_that_numba_lacks(view, option, params):
    size = 1
    return len(np.zeros(size, WORDS))  # here


def generates(view, option, params):
    return sum(seat.space for seat in view.seats)  # here


def slices(view, options, params, rng):
    return len(options[1:])  # here


def imports(view, option, params):
    import os  # here

    return len(os.sep)


@needs_jit
@pytest.mark.parametrize(
    ("function", "words"),
    [
        (rolls_its_own_dice, "could not be replayed"),
        (reads_a_dict, "compiled=False"),
        (names_a_type_that_numba_lacks, 'cannot use "WORDS"'),
        (generates, "Add brackets"),
        (slices, "cannot be sliced"),
        (imports, "top of the file"),
    ],
)
def test_what_numba_cannot_compile_gets_advice(function, words):
    assert_explained(fault_of(declared(function)), function, words)


def gives_a_helper_a_seat(view, option, params):
    return mc.gisborne.points(view, view.seats[0])  # here


def swaps_a_helpers_arguments(view, option, params):
    return landing(option, view)  # here


def leaves_out_the_view(view, options, params, rng):
    return landing(options[0])  # here


def compares_seats(view, option, params):
    return max(view.seats)  # here


def forgets_to_call(view, option, params):
    return option.distance * landing  # here


def calls_its_own_wrongly(view, option, params):
    return divides(view)  # here


@needs_jit
@pytest.mark.parametrize(
    ("function", "compiled", "plain"),
    [
        (gives_a_helper_a_seat, "points(view, seat) cannot be given (View, Seat).", "not a whole number"),
        (
            swaps_a_helpers_arguments,
            "landing(view, option) cannot be given (Option, View).",
            "inside landing(view, option)",
        ),
        (leaves_out_the_view, "landing(view, option) cannot be given (Option).", "landing() missing"),
        (compares_seats, "cannot do max(list of Seat).", "'Seat' and 'Seat'"),
        (forgets_to_call, "cannot do mul(int, the function landing).", "'int' and 'function'"),
        (calls_its_own_wrongly, "wrong arguments", "divides() missing"),
    ],
)
def test_a_wrong_type_is_laid_to_the_users_own_call(function, compiled, plain):
    assert_explained(fault_of(declared(function)), function, compiled)
    assert_explained(fault_of(declared(function, compiled=False)), function, plain)


@needs_jit
def test_a_fault_that_python_does_not_repeat_is_still_reported():
    policy = declared(lambda view, options, params, rng: 0.5 if view.round < 0 else 0)
    assert "a float on any path" in str(fault_of(policy))


def test_ctrl_c_in_plain_python_stays_an_interrupt_and_exit_does_not_exit():
    def interrupted(view, option, params):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        play(declared(interrupted, compiled=False))
    assert "SystemExit" in str(fault_of(declared(lambda view, option, params: sys.exit(), compiled=False)))


def searching_with(policy):
    return find_game("gisborne").policies["search"].with_params(policy=policy, playouts=16)


@pytest.mark.parametrize("compiled", [True, False])
def test_a_fault_in_a_playout_of_search_names_the_users_line(compiled):
    error = fault_of(searching_with(declared(picks_past_the_end, compiled)), 1)
    assert 'in a playout of "search" in game 1, the policy "picks_past_the_end"' in str(error)
    assert_explained(error, picks_past_the_end, "must return the index of an option")


def camps_or_none(view, options, params, rng):
    for index, option in enumerate(options):
        if option.cards == 0:
            return index
    return None


def must_camp(view, options, params, rng):
    index = camps_or_none(view, options, params, rng)
    if index is None:
        raise ValueError("no camp")  # here
    return index


@pytest.mark.parametrize("compiled", [True, False])
def test_an_exception_over_a_part_of_the_options_stops_the_run(compiled):
    policy = declared(must_camp, compiled)
    words = 'raised ValueError: no camp. "search" may offer it only some of the legal options.'
    assert_explained(fault_of(searching_with(policy), 1), must_camp, words)
    with pytest.raises(mc.PolicyError) as banned:
        mc.worth("gisborne", policies=[policy, "random"], only="never_camp", games=8, seed=1)
    assert f'line {marked_line(must_camp)}: in a "play" decision' in str(banned.value)
    assert "no camp. A ban may offer it only some" in str(banned.value)


@pytest.mark.parametrize("compiled", [True, False])
def test_search_fills_its_list_when_a_policy_has_no_other_choice_and_blames_it_for_nothing(compiled):
    def late(view, option, params):
        return 1 / (view.round - 2)  # here

    first = searching_with(declared(camps_or_none, compiled)).with_params(playouts=8)
    with pytest.raises(mc.PolicyError) as caught:
        mc.simulate("gisborne", policies=[first, declared(late), "sprinter"], games=4, seed=1, workers=1)
    assert f'line {marked_line(late)}: in a "play" decision of game 1, the policy "late"' in str(caught.value)
