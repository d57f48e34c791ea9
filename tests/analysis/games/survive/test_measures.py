import polars as pl
import pytest
from support.stepping import drama, leader_share, steps

import meeplecarlo as mc
from meeplecarlo.analysis.games.survive import claims
from meeplecarlo.analysis.result import basis_of
from meeplecarlo.analysis.runs.matches import read_match
from meeplecarlo.sim.games.survive import state as s
from meeplecarlo.sim.games.survive.board import parse_board

GAMES = 8
TABLE = {"policies": "expert,beeline,random,expert", "seed": 3, "settings": {"handicap": [0, 1]}}
CAUSES = {s.TARGET: "tile", s.MOVE: "move", s.SINK: "sinking", s.CREATURE: "die", s.REPEL: "die"}


def recount(number):
    match = read_match("survive", **TABLE)
    names, standings, tiles = ("", *parse_board(match.settings.board).names), [], [0] * 4
    rows = [
        {"fate": "volcano", "left_turn": None, "departure": "stayed", "caused_by": None, "cause": None}
        for _ in range(40)
    ]
    boated, shared = set(), set()

    def leave(state, explorer, how):
        if rows[explorer]["left_turn"] is None:
            rows[explorer] |= {"left_turn": state.turn, "departure": how}

    def hear(state, event, first, second, third):
        if event == s.Event.PLACE:
            terrain = s.TERRAINS[state.hexes[second].terrain]
            rows[first] |= {"start_hex": names[second], "start_terrain": terrain}
        elif event in (s.Event.TURN, s.Event.END):
            standings.append([0] * 4)  # the handicap is no lead
            for index, each in enumerate(state.explorers):
                standings[-1][each.owner] += state.true_value[index] * (each.place == s.SAFE)
        elif event == s.Event.SINK:
            tiles[state.mover] += second > s.VOLCANO and state.turn <= 16
            for index in (index for index, each in enumerate(state.explorers) if each.hex == first):
                leave(state, index, "sank")
        elif event == s.Event.CHOICE and third in (s.EMBARK, s.DIVE, s.BOARD):
            leave(state, first, "dived" if third == s.DIVE else "embarked")
            boated.update([first] * (third != s.DIVE))
        elif event == s.Event.CHOICE and third == s.LAND:
            rows[first] |= {"fate": "saved", "end_turn": state.turn}
        elif event == s.Event.LOSS:
            rows[first] |= {"fate": second.name.lower(), "end_turn": state.turn}
            rows[first] |= {"caused_by": state.mover + 1, "cause": CAUSES[state.decision]}

    for state, _ in steps(match, number, hear):
        aboard = [(index, each.hex) for index, each in enumerate(state.explorers) if each.place == s.ABOARD]
        boated.update(index for index, _ in aboard)
        shared.update(
            one for one, at in aboard for other, to in aboard if at == to and one // 10 != other // 10
        )
    for index, (row, each) in enumerate(zip(rows, state.explorers, strict=True)):
        afloat = "shared boat" if index in shared else "own boat" if index in boated else "swimming"
        row.setdefault("end_turn", state.turn)
        row |= {"means": afloat if row["left_turn"] else "none", "end_hex": names[each.hex]}
        row |= {"seat": each.owner + 1, "value": state.true_value[index], "opening_tiles": tiles[each.owner]}
    won = state.tally.won[:4].tolist()
    return {"rows": rows, "points": standings, "wins": [each / sum(won) for each in won]}


@pytest.fixture(scope="module")
def run():
    return mc.simulate("survive", games=GAMES, workers=1, **TABLE)


@pytest.fixture(scope="module")
def games():
    return [recount(number) for number in range(GAMES)]


def test_each_explorers_row_matches_what_was_told(run, games):
    expected = [row for game in games for row in game["rows"]]
    assert run.details["explorers"].select(*expected[0]).to_dicts() == expected
    assert len({row["fate"] for row in expected}) == 5
    assert {"swimming", "own boat", "shared boat"} <= {row["means"] for row in expected}


def test_lead_changes_and_comebacks_match_a_recount(run, games):
    expected = [drama(game["points"][1:], [n for n, win in enumerate(game["wins"]) if win]) for game in games]
    assert run.games.filter(seat=1).select("lead_changes", "comeback").collect().rows() == expected
    assert any(changes for changes, _ in expected)


def test_the_leader_at_each_stage_matches_a_recount(run, games):
    expected = [
        sum(leader_share(g["points"][(len(g["points"]) - 1) * stage // 10], g["wins"]) for g in games) / GAMES
        for stage in range(1, 10)
    ]
    assert run.measures["leaders"]["win_share"].to_list() == pytest.approx(expected)


def test_the_fates_add_up_to_the_counters(run):
    fates = run.measures["fates_by_value"].group_by("fate").agg((pl.col("share") * pl.col("out_of")).sum())
    counters = dict(run.counters.select("counter", "mean").rows())
    for fate, count in fates.rows():
        assert count == pytest.approx(counters[fate if fate == "saved" else f"lost_{fate}"] * GAMES)


def test_a_game_in_which_nobody_is_saved_still_has_every_table(run):
    still = mc.simulate("survive", policies="random", players=2, games=1, seed=1, settings={"moves": 0})
    assert still.measures.keys() == run.measures.keys()
    assert still.measures["exits"].is_empty()


def test_the_turns_of_the_end_seats_follow_a_snake_order():
    """The island's six tiles go to seats 1, 2, 3, 4, 4 and 3."""
    none = dict.fromkeys(s.BACKS, 0)
    settings = {
        "board": "x . . . . .\n # # # # # #",
        "backs": {"beach": none | {"blank": 6}, "forest": none, "mountain": none},
        "values": [1],
        "boats.4": [0] * 4,
        "turn_order": "snake",
    }
    run = mc.simulate("survive", policies="random", settings=settings, games=4, seed=1)
    assert claims.tables(basis_of(run).measures)["turns"]["turns"].to_list() == [1, 2]
