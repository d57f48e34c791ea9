"""The optional rules, and what each does to a seat's knowledge and to the strategies."""

import random
from collections import Counter

import pytest
from support.survive import dealt, position
from support.survive_referee import Referee

import meeplecarlo as mc
from meeplecarlo import survive as h
from meeplecarlo.analysis.inputs import resolve_settings
from meeplecarlo.sim.engine.playthrough import Playthrough
from meeplecarlo.sim.games.survive import state as s
from meeplecarlo.sim.games.survive.game import GAME
from meeplecarlo.sim.games.survive.helpers import sinkings_to_come
from meeplecarlo.sim.games.survive.reasons import reasons
from meeplecarlo.sim.games.survive.turns import mover_of, turns_until
from meeplecarlo.sim.games.survive.view import sample_by
from meeplecarlo.sim.kernels.chance import Rng
from meeplecarlo.sim.kernels.kernel import address_of
from meeplecarlo.sim.kernels.structs import bytes_of
from meeplecarlo.sim.policies.playouts import new_belief

ON_LAND = ["1 on C1", "1 on C2", "1 on C3"]
TWO_VOLCANOES = {"volcanoes": 2, "backs": {"mountain": {"volcano": 2, "whirlpool": 3}}}


def sinking(back, explorers=("1 on B3", ""), **more):
    return position(explorers, backs={"B3": back}, decision="sink", **more).play("B3")


def asked_in_turns(game, turns):
    """Every move is a walk, so that a seat is asked as often as it may move."""
    asked = []
    while game.state.turn <= turns:
        asked.append(game.asked())
        game.play((game.choices("walk") or game.choices("pass") or game.choices())[-1])
    return asked


def test_s3_the_set_up_may_run_backwards_from_the_last_seat_and_seat_1_still_plays_first():
    game, seats = dealt(3, setup_start="last", values=[1, 2]), {"place": [], "moor": [], "pick": []}
    while game.state.turn == 0:
        seats[game.asked()[1]].append(game.state.seat)
        game.apply(game.options()[0])
    assert (seats["place"], seats["moor"], game.state.seat) == ([2, 1, 0] * 2, [2, 1, 0, 0, 1, 2], 0)


def test_s3_in_snake_order_every_second_round_runs_backwards():
    asked = asked_in_turns(position(ON_LAND, decision="tile", turn_order="snake"), 8)
    assert [seat for seat, decision in asked if decision == "tile"] == [0, 1, 2, 2, 1, 0, 0, 1]


@pytest.mark.parametrize("order", ["clockwise", "snake"])
def test_the_wait_for_a_turn_is_that_of_counting_the_turns(order):
    state = dealt(turn_order=order).state
    for turn in range(1, 10):
        state.turn, state.mover = turn, mover_of(state, turn)
        coming = [mover_of(state, turn + step) for step in range(1, 9)]
        assert [turns_until(state, seat) for seat in range(4)] == [coming.index(n) + 1 for n in range(4)]


def test_s6_tiles_are_played_up_to_the_limit_or_until_the_player_passes():
    def after_one():
        game = position(["1 in A7", ""], hands=[["dolphin"] * 3], decision="tile", tiles_per_turn=2)
        return game.play("dolphin", "A7 A6")

    assert (after_one().choices(), after_one().view().tiles_played) == (["dolphin", "pass"], 1)
    assert after_one().play("pass").asked() == after_one().play("dolphin", "A6 A5").asked() == (0, "move")


def test_s7_a_seats_first_turn_has_its_own_number_of_moves():
    asked = asked_in_turns(position(ON_LAND, decision="tile", first_turn_moves=[0, 5]), 5)
    assert [seat for seat, decision in asked if decision == "move"] == [1] * 5 + [2] * 3 + [0] * 3 + [1] * 3


def test_s13_a_blank_is_seen_by_all_and_does_nothing():
    game = sinking("blank")
    assert (game.explorers(0), game.hand(0), game.asked()) == ("1 in B3", [], (0, "creature"))
    assert game.view().seen[s.BEACH, s.BLANK] == 1


def test_s15_defenders_are_asked_clockwise_in_a_round_that_runs_backwards():
    more = {"hands": [["repel_shark"], [], ["repel_shark"]], "sharks": "A4", "roll": "shark"}
    game = position(
        ["1 in A3", "", "1 in A3"], seat=1, turn=5, decision="creature", turn_order="snake", **more
    )
    asked = [game.play(choice).asked() for choice in ("A4 A3", "pass", "pass")]
    assert asked == [(2, "repel"), (0, "repel"), (0, "tile")]


def test_s16_only_the_last_of_the_volcanoes_ends_the_game():
    backs = dict.fromkeys(("B1", "B2", "B3"), "volcano")
    game = position(["1 on B1", ""], backs=backs, decision="sink", volcanoes=2).play("B1")
    assert (game.asked(), game.explorers(0)) == ((0, "creature"), "1 in B1")
    assert game.play("pass", "pass", "B2").state.over


@pytest.mark.parametrize(
    ("ties", "winners"),
    [("shared", [0, 1, 2, 3]), ("later_seat", [3]), ("earlier_seat", [0]), ("most_saved", [1, 2])],
)
def test_s16_ties_decides_among_the_highest_scores_alone(ties, winners):
    explorers = ["4 safe", "1 safe, 3 safe", "1 safe, 3 safe", "3 safe", "1 safe, 3 safe"]
    game = sinking("volcano", explorers, ties=ties, handicap=[0, 0, 0, 1, -1])
    assert (game.scores(), game.winners()) == ([4, 4, 4, 4, 3], winners)


def test_s16_finish_round_completes_a_backward_round_in_its_order():
    game, seats = sinking("volcano", ON_LAND, seat=2, turn=4, turn_order="snake", finish_round=True), []
    while not game.state.over:
        seats.append(game.state.seat)
        game.play("pass", "pass")
    assert seats == [1, 0]


def test_s18_open_values_are_seen_once_placed_and_never_forgotten():
    game = dealt(3, setup_start="first", open_values=True)
    game.state.recall[:] = 0
    game.play("6", "D4", "2")
    assert game.state.remembered[0, 10] == s.UNKNOWN
    view = game.play("D5", "1", "D6").view()
    assert view.value[[0, 10, 20, 11]].tolist() == [6, 2, 1, s.UNKNOWN]
    assert [h.expected_value(view, explorer) for explorer in (10, 11)] == [2, (28 - 2) / 9]


def test_the_expected_end_allows_for_the_volcanoes_that_it_takes():
    assert h.sinkings_left(dealt(**TWO_VOLCANOES).view()) == 32 + 2 * 9 / 3
    sure, more = sinkings_to_come(dealt(**TWO_VOLCANOES).view())
    assert sure + 2 * more == 40
    backs = {"B1": "volcano", "C1": "volcano", "C5": "volcano"}
    assert h.sinkings_left(position(backs=backs, volcanoes=2).view()) == 6 + 2
    assert h.sinkings_left(position(backs=backs, sunk="B1", volcanoes=2).view()) == 5 + 2


def test_a_blank_is_in_no_hand_so_its_chance_is_its_share_of_the_island():
    view = position(backs={"B1": "blank", "B2": "blank"}, hands=[[], ["dolphin"]]).view()
    chances = [h.back_chance(view, s.BEACH, back) for back in range(s.BACK_COUNT)]
    assert (chances[s.BLANK], sum(chances)) == pytest.approx((2 / 6, 1))


@pytest.mark.parametrize("believing", [False, True])
@pytest.mark.parametrize("open_values", [False, True])
def test_a_sample_keeps_to_what_is_known_under_the_house_rules(open_values, believing):
    backs = {
        "beach": {"shark": 0, "blank": 2, "volcano": 1},
        "forest": {"whale": 0, "blank": 1, "volcano": 1},
    }
    game = dealt(3, open_values=open_values, volcanoes=3, backs=backs, moves=1, tiles_per_turn=2)
    rng, stream, belief = random.Random(1), Rng(), new_belief(GAME, [0] * 3)
    sample = Playthrough(GAME, game.settings, GAME.new_state(game.settings, 3))
    while not game.state.over:
        if rng.random() < 0.1:
            sample_by(game.view(), sample.state, stream, address_of(belief) * believing)
            Referee.check_state(sample.state)
            assert bytes_of(sample.view()).tobytes() == bytes_of(game.view()).tobytes()
        game.apply(rng.choice(game.options()))


def test_a_real_mix_of_tiles_with_blanks_plays_from_a_rules_file(tmp_path):
    (rules := tmp_path / "mix.toml").write_text(
        "[backs]\n"
        "beach = { shark = 2, blank = 1 }\n"
        "forest = { boat = 1, blank = 2 }\n"
        "mountain = { whirlpool = 1, volcano = 2, blank = 2 }\n"
    )
    story = mc.replay("survive", rules=rules, settings={"volcanoes": 2}, policies="beeline", seed=1).story
    told = Counter(line.rpartition(": ")[2].partition(".")[0] for line in story.splitlines())
    assert told["a blank, so nothing happens"] >= 3
    assert told["a volcano, but it takes 1 more to end the game"] == told["the volcano erupts"] == 1


@pytest.mark.parametrize(
    ("ties", "verdict"),
    [
        ("shared", "Seat 1 and Seat 2 share the win. They are level, and no rule separates them."),
        ("later_seat", "Seat 2 wins. Seats 1 and 2 are level, and a tie goes to the later seat."),
        ("earlier_seat", "Seat 1 wins. Seats 1 and 2 are level, and a tie goes to the earlier seat."),
    ],
)
def test_a_replay_explains_a_tie_that_was_broken(ties, verdict):
    settings = {"ties": ties, "moves": 0, "values": [1], "handicap": [1, 1]}
    game = mc.replay("survive", players=3, policies="random", settings=settings, seed=1)
    assert game.story.endswith(verdict)
    assert verdict in " ".join(game.findings)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("volcanoes=2", '"volcanoes" is 2, but "backs" has only 1'),
        ("volcanoes=0", "volcanoes.* 1"),
        ("tiles_per_turn=0", "tiles_per_turn.* 1"),
        ("first_turn_moves=[1,-2]", "first_turn_moves.*-2"),
        ("first_turn_moves=[31]", "first_turn_moves.*30"),
        ("first_turn_moves=[3,3,3,3,3,3,3]", "first_turn_moves.*6"),
        ("first_turn_moves=[1,2,3,3,0]", "has 0 for seat 5, but there are 4 players"),
    ],
)
def test_what_cannot_be_played_is_refused(change, cause):
    with pytest.raises(mc.InputError, match=cause):
        resolve_settings(GAME, changes=[change], players=4)


def test_the_preset_as_written_lifts_the_limit_on_tiles_and_boards_from_the_water():
    settings = resolve_settings(GAME, preset="as-written")
    assert (settings.tiles_per_turn, settings.land_to_boat) == (40, False)


@pytest.mark.parametrize(("open_values", "prey"), [(False, "one of seat 2's"), (True, "seat 2's 6")])
def test_a_reason_names_a_rivals_value_only_if_it_is_open(open_values, prey):
    game = position(["", "6 in A3"], sharks="A4", decision="creature", roll="shark", open_values=open_values)
    found = reasons(game.view(), [game.option("A4 A3")], game.view())
    assert [words for _, words in found] == [f"attacks {prey}"]
