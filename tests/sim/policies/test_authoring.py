import pickle
import subprocess
import sys
from types import ModuleType

import cloudpickle
import numba
import numpy as np
import pytest
from support.policies import play, table_of

import meeplecarlo as mc
from meeplecarlo.analysis.runs.signatures import code_signature
from meeplecarlo.sim.engine.game import find_game
from meeplecarlo.sim.kernels.structs import bytes_of, size_of
from meeplecarlo.sim.play.match import Rerun

WEIGHTS = [1, 2.5, 3]
RANDOMLY = {"handles": ["play"], "fallback": "random"}


@numba.njit
def held(view, kind):
    return view.hand[kind]


def wander(view, options, params, rng, memory):
    memory[view.decision] += mc.random_unit(rng)
    scores = np.array([worth(view, option) for option in options])
    if memory[view.decision] > params.patience:
        memory[view.decision] = 0
        return mc.random_below(rng, len(options))
    return np.argmax(scores)


wanderers = [
    mc.policy("gisborne", params={"patience": mc.Param(2, 0, 9)}, compiled=compiled, **RANDOMLY)(wander)
    for compiled in (True, False)
]


def worth(view, option, depth=1):
    if depth > 0:
        return worth(view, option, depth - 1) + held(view, 0)
    return WEIGHTS[option.colour % 3] * mc.gisborne.landing(view, option)


def notebook(source, names=None):
    names = {"__name__": "__main__", "mc": mc} if names is None else names
    exec(source, names)
    return names


def test_compiled_and_plain_python_play_the_same_games():
    compiled, plain = (policy.with_params(noise=0.1) for policy in wanderers)
    assert play(compiled) == play(plain)
    assert play(compiled) != play(compiled.with_params(patience=0))


def test_memory_is_zeroed_for_each_game():
    match = table_of(wanderers[0])
    assert match.play(0, 6)[5] == match.play(5, 1)[0]


@pytest.mark.parametrize("compiled", [True, False])
def test_a_users_sprinter_plays_as_the_built_in_one(compiled):
    mine = mc.heuristic("gisborne", compiled=compiled, **RANDOMLY)(lambda view, option, params: option.total)
    assert play(mine) == play(find_game("gisborne").policies["sprinter"])


def ask_every_gisborne_helper(view, option, params):
    g, space = mc.gisborne, mc.gisborne.landing(view, option)
    near = g.chip_at(view, space) + g.crosses_river(view, space) + g.terrain_at(view, space)
    own = g.points(view, view.seat) + g.wolf_loss(view, view.seat) + g.unseen_cards(view, 0)
    return (near + own + g.next_chip(view, space) + g.mean_card(view)) % 3 - g.spaces_to_go(view, space)


def ask_every_survive_helper(view, option, params):
    s, at = mc.survive, option.target
    total = s.boat_threat(view, at) + s.swimmer_threat(view, at) + s.in_reach(view, s.SHARK, at)
    total += s.back_chance(view, s.lowest_terrain(view), s.WIND) + s.sinkings_left(view)
    total += s.in_hand(view, s.WIND) + s.unseen_backs(view, s.BEACH, s.WIND) + s.expected_value(view, 0)
    for index, boat in enumerate(view.boats):
        total += s.controls(view, index, view.seat) * s.distance(view, boat.hex, at)
    total += s.sea_distance(view, at, s.NOWHERE) if at % 8 == 0 else 0
    return total % 5 - s.exit_distance(view, at)


@pytest.mark.parametrize(
    ("game", "kind", "function"),
    [("gisborne", "play", ask_every_gisborne_helper), ("survive", "sink", ask_every_survive_helper)],
)
def test_every_public_helper_works_in_both_ways(game, kind, function):
    assert {name for name in getattr(mc, game).__all__ if name.islower()} <= {*function.__code__.co_names}
    compiled, plain = (
        mc.heuristic(game, handles=kind, fallback="random", compiled=flag)(function) for flag in (True, False)
    )
    assert play(compiled, 3) == play(plain, 3)


def test_plain_python_gets_copies_and_plain_numbers():
    shown = []

    @mc.policy("gisborne", compiled=False)
    def hoard(view, options, params, rng, memory):
        shown.append((view, options, rng, memory, view.round))
        return len(options) - 1

    play(hoard, 1)
    view, options, rng, memory, _ = shown[0]
    assert len(bytes_of(view).base) == size_of(find_game("gisborne").view)
    assert isinstance(bytes_of(options).base.base, bytes)
    assert bytes_of(rng).base is None and memory.base is None
    assert [view.round for view, *_ in shown] == [then for *_, then in shown]
    assert {type(view.hand[0]), type(options[0].total)} == {int}
    assert not hasattr(view, "hands")


def test_a_rerun_chooses_as_the_batch_did():
    match = table_of(wanderers[1])
    rerun = Rerun(match, 2)
    rerun.begin()
    while not rerun.state.over:
        options = rerun.options()
        rerun.apply(options[rerun.choose(options)])
    assert rerun.state.tally.score.tolist() == match.play(2, 1)["score"][0].tolist()


CELL = """
import numpy as np
SIGN = np.array([1])
@mc.heuristic("gisborne", handles=["play"], fallback="random")
def mine(view, option, params):
    return SIGN[0] * below(option)
def below(option):
    return option.total
"""


def test_a_copy_in_another_process_keeps_the_globals_as_they_were():
    names = notebook(CELL)
    names["SIGN"][0] = -1
    script = (
        "import pickle, sys, meeplecarlo.analysis.runs.signatures as s;"
        "import meeplecarlo.analysis.runs.matches as m;"
        "mine = pickle.load(sys.stdin.buffer);"
        "match = m.read_match('gisborne', policies=mine, seed=1);"
        "print(s.code_signature(mine), match.play(0, 5)['score'].tolist())"
    )
    sent = cloudpickle.dumps(names["mine"])
    heard = subprocess.run([sys.executable, "-c", script], input=sent, capture_output=True, check=True)
    scores = table_of(find_game("gisborne").policies["sprinter"]).play(0, 5)["score"].tolist()
    assert heard.stdout.decode().strip() == f"{code_signature(names['mine'])} {scores}"


def test_a_cell_that_is_run_again_takes_its_new_helper_from_further_down(tmp_path):
    names, signatures = {"__name__": "__main__", "mc": mc}, []
    for index, source in enumerate([CELL, CELL.replace("option.total", "option.cards")]):
        (file := tmp_path / f"{index}.py").write_text(source)
        signatures.append(code_signature(notebook(compile(source, file, "exec"), names)["mine"]))
    assert signatures[0] != signatures[1] == code_signature(notebook(compile(source, file, "exec"))["mine"])


HELPERS = """
import threading
SIGN = 1
def far(option):
    return SIGN * option.total
def near(option):
    return -option.total
"""


def with_helpers(score, extra=""):
    helpers = ModuleType("helpers")
    exec(HELPERS + extra, vars(helpers))
    source = (
        "def through(module, option): return module.far(option)\n"
        f"mine = mc.heuristic('gisborne', compiled=False, **RANDOMLY)(lambda view, option, params: {score})"
    )
    return notebook(source, {"__name__": "__main__", "mc": mc, "RANDOMLY": RANDOMLY, "helpers": helpers})[
        "mine"
    ]


@pytest.mark.parametrize("score", ["getattr(helpers, 'f' + 'ar')(option)", "through(helpers, option)"])
def test_plain_python_finds_any_name_in_a_helper_module_here_and_on_a_worker(score):
    mine, expected = with_helpers(score), play(find_game("gisborne").policies["sprinter"], 2)
    assert play(mine, 2) == expected
    assert play(pickle.loads(cloudpickle.dumps(mine)), 2) == expected


def test_what_getattr_could_find_changes_no_signature():
    score = "helpers.far(option) * hasattr(helpers, 'far')"
    assert code_signature(with_helpers(score)) == code_signature(with_helpers(score, "MORE = 2"))
    assert code_signature(with_helpers(score)) != code_signature(with_helpers(score, "SIGN = 2"))


def test_a_module_used_only_by_dots_travels_without_its_other_members():
    mine = with_helpers("helpers.far(option) + getattr(option, 'cards')", "LOCK = threading.Lock()")
    assert play(pickle.loads(cloudpickle.dumps(mine)), 1) == play(mine, 1)


def test_policies_made_in_a_loop_keep_their_own_values():
    source = "made = []\nfor k in (1, 2):\n made.append(mc.heuristic('gisborne')(lambda v, o, p: k))"
    assert [policy.strategy.function(0, 0, 0) for policy in notebook(source)["made"]] == [1, 2]


def test_a_strategy_that_arrives_twice_is_one_strategy():
    sent = cloudpickle.dumps(wanderers[0])
    assert pickle.loads(sent).strategy is pickle.loads(sent).strategy


def test_a_built_in_policy_pickles_by_name():
    expert = find_game("survive").policies["expert"]
    sent = pickle.dumps(expert.with_params(noise=0.5))
    assert len(sent) < 500
    assert pickle.loads(sent).strategy is expert.strategy


def test_the_signature_ignores_comments_blank_lines_and_docstrings():
    edited = "# A note.\n\n" + CELL.replace("params):\n", 'params):\n    """Runs."""\n\n    # Far.\n')
    assert code_signature(notebook(edited)["mine"]) == code_signature(notebook(CELL)["mine"])


@pytest.mark.parametrize(
    ("old", "new"),
    [("[1]", "[2]"), ("total", "cards"), ("* below", "+ below"), ('"random"', '"sprinter"'), ("play", "box")],
)
def test_the_signature_notices_a_change(old, new):
    assert code_signature(notebook(CELL.replace(old, new))["mine"]) != code_signature(notebook(CELL)["mine"])


def test_the_signature_looks_into_objects_of_the_users_own():
    source = (
        "class Model:\n def __init__(self): self.weights = {'a': {1, 2}}\n def score(self): return 5\n"
        "model = Model()\nmine = mc.heuristic('gisborne', compiled=False)(lambda v, o, p: model.score())"
    )
    sources = (source, source + "\n", source.replace("2}", "3}"), source.replace("5", "6"))
    first, same, *others = (code_signature(notebook(each)["mine"]) for each in sources)
    assert first == same and first not in others


@pytest.mark.parametrize(
    ("declare", "message"),
    [
        (lambda: mc.heuristic(worth), "name the game"),
        (lambda: mc.heuristic("gisbourne"), 'Did you mean "gisborne"'),
        (lambda: mc.heuristic("survive", handles=["moves"]), 'Did you mean "move"'),
        (lambda: mc.heuristic("survive", handles=[]), "handles is empty"),
        (lambda: mc.heuristic("survive", fallback="sprinter"), "unknown Survive policy"),
        (lambda: mc.heuristic("survive", fallback=wanderers[0]), "plays gisborne"),
        (lambda: mc.heuristic("survive", params=["a"]), "as a dict"),
        (lambda: mc.heuristic("survive", params={"a": 1})(worth), "as Param"),
        (lambda: mc.heuristic("survive", params={"noise": mc.Param(0, 0, 1)})(worth), "Rename"),
        (lambda: mc.heuristic("survive")(wander), "use @policy"),
        (lambda: mc.policy("survive")(worth), "use @heuristic"),
        (lambda: mc.policy("survive")(wanderers[0]), "made from a function"),
    ],
)
def test_a_wrong_declaration_is_refused_at_once(declare, message):
    with pytest.raises(mc.InputError, match=message):
        declare()
