"""A user's policy that asks another, and its memory and scratch."""

import math
from functools import cache

import numpy as np
import pytest
from support.policies import fault_of, marked_line, play, table_of

import meeplecarlo as mc
from meeplecarlo.analysis.inputs.lineup import read_policy
from meeplecarlo.analysis.runs.signatures import code_signature
from meeplecarlo.sim.engine.game import find_game
from meeplecarlo.sim.policies.restricted import restrict


def relay(view, options, params, rng):
    return params.base.choose()


def counts(view, options, params, rng, memory):
    memory[-1] += 1
    return int(memory[-1]) % len(options)


RELAY = mc.policy("gisborne", uses={"base": "expert"})(relay)
COUNTS = mc.policy("gisborne", memory=500, compiled=False)(counts)


def plain(function, game="gisborne", **keywords):
    return mc.policy(game, compiled=False, **keywords)(function)


@cache
def decisions(game):
    replay = mc.replay(game, policies="expert", seed=1)
    return [replay.decision(number) for number in range(1, len(replay.decisions) + 1, 3)]


@pytest.mark.parametrize(
    "base", ["expert", "master", "sprinter:noise=0.3", "search:playouts=8", COUNTS], ids=str
)
def test_a_decision_that_is_handed_over_goes_as_if_that_policy_sat_there(base):
    base = read_policy(find_game("gisborne"), base)
    assert play(RELAY.with_params(base=base), 2) == play(base, 2)


def test_a_fallback_is_any_policy_as_the_command_line_writes_it(tmp_path):
    (tmp_path / "other.py").write_text(
        "import meeplecarlo as mc\n"
        "last = mc.policy('gisborne', compiled=False)(lambda view, options, params, rng: len(options) - 1)\n",
        encoding="utf-8",
    )
    (tmp_path / "bots.py").write_text(
        "import meeplecarlo as mc\n"
        "@mc.policy('gisborne', handles='box', fallback='other.py:noise=0.5', compiled=False)\n"
        "def mine(view, options, params, rng): return 0\n",
        encoding="utf-8",
    )
    game = find_game("gisborne")
    mine, other = (read_policy(game, str(tmp_path / name)) for name in ("bots.py", "other.py"))
    same = plain(lambda view, options, params, rng: 0, handles="box", fallback=other.with_params(noise=0.5))
    assert play(mine, 2) == play(same, 2)
    slow = plain(counts, handles="box", fallback="search:playouts=8")
    assert slow.strategy.fallback.params["playouts"] == 8


def test_a_fallback_may_be_a_policy_that_it_uses():
    policy = plain(relay, uses={"base": "expert"}, handles="box", fallback="base").with_params(base="keeper")
    assert play(policy, 2) == play(find_game("gisborne").policies["keeper"], 2)


def every_way(view, options, params, rng, memory, scratch):
    """It fails if its scratch was not zeroed."""
    scratch[1] += 1
    memory[99] += scratch[1]
    if memory[99] % 3 == 0:
        return np.argmin(params.base.scores()) * int(scratch[1] == 1) - int(scratch[1] != 1)
    if memory[99] % 3 == 1:
        return params.other.choose(np.arange(len(options)) > 0)
    return params.base.choose(allowed=[option.cards != 1 for option in options])


def test_compiled_and_plain_python_ask_alike():
    keywords = {"uses": {"base": "expert", "other": COUNTS}, "memory": 100, "scratch": 2}
    assert play(mc.policy("gisborne", **keywords)(every_way), 3) == play(plain(every_way, **keywords), 3)


@pytest.mark.parametrize("allowed", [(), (1,), (0, 1), (1, 2)])
def test_a_choice_is_among_those_allowed_unless_none_is(allowed):
    def choose(view, options, params, rng):
        return params.base.choose([index in allowed for index in range(len(options))])

    policy, expert = plain(choose, uses={"base": "expert"}), find_game("gisborne").policies["expert"]
    for decision in decisions("gisborne"):
        assert policy(decision) in (allowed or [expert(decision)])


@pytest.mark.parametrize("base", ["expert", "keeper"])
def test_barred_from_the_number_that_it_would_box_a_policy_takes_the_nearest(base):
    def neither_that_nor_0(view, options, params, rng):
        usual = params.base.choose()
        return params.base.choose([option.cards not in (0, usual) for option in options])

    policy, base = plain(neither_that_nor_0, uses={"base": base}), find_game("gisborne").policies[base]
    boxes = [each for each in decisions("gisborne") if each.kind == "box" and len(each.options) > 3]
    assert {abs(policy(each) - base(each)) for each in boxes} == {1}


@pytest.mark.parametrize("game", ["gisborne", "survive"])
@pytest.mark.parametrize("base", ["expert", "master", "random", "sprinter beeline"])
def test_a_policy_chooses_what_it_scores_highest(game, base):
    seen, base = [], find_game(game).policies[base.split()[-(game == "survive")]]
    spy = plain(
        lambda view, options, params, rng: seen.append(params.base.scores()) or 0, game, uses={"base": base}
    )
    choices = [spy(decision) + base(decision) for decision in decisions(game)]
    is_top = [
        scores[choice] >= scores.max() - 1e-8 > -math.inf
        for scores, choice in zip(seen, choices, strict=True)
    ]
    takes_short_cuts = (game, base.name) == ("survive", "expert")
    assert np.mean(is_top) >= (0.95 if takes_short_cuts else 1)
    weighed = [np.isfinite(scores) for scores in seen]
    if base.name == "random":
        assert {finite.sum() for finite in weighed} == {1}
    else:
        assert all(finite.all() or finite.sum() == 1 or base.name == "master" for finite in weighed)
        assert max(len(set(scores)) for scores in seen) > 2


def test_each_policy_has_a_memory_of_its_own_for_each_seat_and_game():
    seen = []

    def noting(mark):
        def note(view, options, params, rng, memory):
            seen.append((mark, view.seat, set(memory)))
            memory[:] = 10 * mark + view.seat
            return params.base.choose() if mark == 1 else len(options) - 1

        return note

    asked, fallback = plain(noting(2), memory=3), plain(noting(3))
    policy = plain(noting(1), handles="play", fallback=fallback, uses={"base": asked}, memory=7)
    for each in (policy, restrict(find_game("gisborne"), policy, (0, 0), (0, 0))):
        match, room = table_of(each), table_of(each).new_room()
        for number in range(2):
            seen.clear()
            match.play(number, 1, room=room)
            met = [(mark, seat) for mark, seat, _ in seen]
            for place, (mark, seat, numbers) in enumerate(seen):
                assert numbers == {(10 * mark + seat) * ((mark, seat) in met[:place])}
            assert {mark for mark, _ in met} == {1, 2, 3}


def test_a_network_copies_a_teacher_that_has_memory():
    assert mc.train("gisborne", start=COUNTS, games=8, seed=1).policy.game == "gisborne"


def test_the_fault_of_a_policy_that_is_asked_is_its_own():
    def moody(view, options, params, rng, memory):
        memory[0] += 1
        return 1 // int(3 - memory[0])  # here

    message = str(fault_of(RELAY.with_params(base=mc.policy("gisborne")(moody))))
    assert f"line {marked_line(moody)}" in message
    assert 'the policy "moody" divided by zero. It was asked by "relay".' in message


@pytest.mark.parametrize(
    ("truths", "words"), [(lambda count: [True], "gave choose 1 truths for"), (range, "True or False")]
)
def test_what_is_not_a_truth_for_each_option_is_a_fault(truths, words):
    def careless(view, options, params, rng):
        return params.base.choose(truths(len(options)))  # here

    message = str(fault_of(plain(careless, uses={"base": "expert"})))
    assert f"line {marked_line(careless)}" in message and words in message


@pytest.mark.parametrize(
    "function", [counts, lambda view, options, params, rng, scratch, memory: 0], ids=["one", "both"]
)
def test_memory_is_not_taken_for_scratch(function):
    with pytest.raises(mc.InputError, match=r"must take \(view, options, params, rng, .*scratch\)"):
        mc.policy("gisborne", scratch=9)(function)


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"uses": "expert"}, "write uses as a dict"),
        ({"uses": {"base": "expret"}}, 'Did you mean "expert"'),
        (
            {"uses": {"base": "expert"}, "params": {"base": mc.Param(1, 0, 2)}},
            "params.base is declared twice",
        ),
        ({"uses": {"noise": "expert"}}, 'every policy has "noise"'),
        ({"futures": -1}, "futures must be a whole number"),
        ({"memory": 1.5}, "memory must be a whole number"),
        ({"memory": 9}, "relay must take (view, options, params, rng, memory)"),
        ({"scratch": 9}, "relay must take (view, options, params, rng, scratch)"),
    ],
)
def test_keywords_that_do_not_fit_are_refused(keywords, words):
    with pytest.raises(mc.InputError) as caught:
        mc.policy("gisborne", **keywords)(relay)
    assert words in str(caught.value)


def test_a_signature_follows_the_keywords_but_is_as_it_was_without_them():
    kinds = [{}, {"memory": 65}, {"futures": 1}, {"futures": 2}, {"features": True}]
    kinds += [{"uses": {"base": base}} for base in ("expert", "expert:noise=0.1")]
    signatures = [code_signature(mc.policy("gisborne", **each)(counts)) for each in [{"memory": 64}, *kinds]]
    assert signatures[0] == signatures[1] and len(set(signatures)) == len(kinds)
    assert len({code_signature(mc.policy("gisborne", scratch=size)(every_way)) for size in (2, 3)}) == 2


def test_a_policy_is_called_on_a_decision_of_a_replay():
    decision, memory = decisions("gisborne")[0], np.zeros(500)
    assert [COUNTS(decision, memory=memory) for _ in range(2)] == [1, 2] and memory[-1] == 2
    assert COUNTS(decision) == 1
    random = find_game("gisborne").policies["random"]
    assert (
        len({random(decision, seed=seed) for seed in range(9)}) > 1 == len({random(decision) for _ in "12"})
    )
    with pytest.raises(mc.PolicyError, match="divided by zero"):
        plain(lambda view, options, params, rng: 1 // 0)(decision)
    for call, words in {
        lambda: COUNTS(decision, memory=np.zeros(64)): r"numpy.zeros\(500\)",
        lambda: COUNTS(decision.view, decision.options): "one decision of a replay",
        lambda: COUNTS(decisions("survive")[0]): "plays gisborne, not survive",
    }.items():
        with pytest.raises(mc.InputError, match=words):
            call()


BOTS = """
import meeplecarlo as mc
@mc.policy("gisborne", params={"x": mc.Param(1, 0, 2)}, uses={"base": "random"}, compiled=False)
def top(view, options, params, rng): return params.base.choose()
@mc.policy("gisborne", compiled=False)
def last(view, options, params, rng): return len(options) - 1
"""


def test_what_is_stored_of_a_policy_with_another_base_opens_again(tmp_path, monkeypatch, undrawn):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bots.py").write_text(BOTS, encoding="utf-8")
    few, base = {"games": 4, "seed": 1}, "base=[bots.py:last]"
    mc.compare("gisborne", policies="bots.py:top,sprinter", vary=f"policy.{base}", out="both", **few)
    assert mc.replay("both/runs/variant-1", trust=True).scores
    mc.tune("gisborne", f"bots.py:top:{base}", pool="sprinter", generations=1, out="tuned", **few)
    assert read_policy(find_game("gisborne"), "tuned/tuned.toml").changes["base"].name == "last"
