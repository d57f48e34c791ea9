import pickle

import polars as pl
import pytest
from support.pig import GAMES

import meeplecarlo as mc
from meeplecarlo.analysis.runs import schedule
from meeplecarlo.analysis.runs.matches import read_match
from meeplecarlo.analysis.simulate import play as simulate

MIXED = {"policies": "sprinter,random", "seed": 1}


@pytest.mark.parametrize("amount", [{"games": 30_001}, {"precision": 0.006}])
def test_figures_do_not_depend_on_workers_or_chunks(amount, monkeypatch):
    one, three = (mc.simulate("gisborne", **MIXED, **amount, workers=count).to_dict() for count in (1, 3))
    monkeypatch.setattr(schedule, "CHUNK_SECONDS", (0.001, 0.001))
    assert one == three == mc.simulate("gisborne", **MIXED, **amount, workers=2).to_dict()


def test_games_are_rounded_up_to_whole_deals():
    assert mc.simulate("gisborne", **MIXED, games=10).to_dict()["games"] == 12
    assert mc.simulate("gisborne", policies="random", games=10).to_dict()["games"] == 10


def test_the_tables_agree_with_the_games():
    run = mc.simulate("survive", policies="beeline,random,beeline", players=3, games=900, seed=1)
    games = run.games.collect()
    assert games.columns[:6] == ["game", "deal", "seat", "policy", "score", "win"]
    assert (games["game"].max(), games["deal"].max(), len(games)) == (900, 300, 2700)
    for table, key in ((run.seats, "seat"), (run.policies, "policy")):
        means = games.group_by(key).agg(pl.col("win", "score").mean()).sort(key)
        assert table.sort(key)["win_share"].to_list() == pytest.approx(means["win"].to_list())
        assert table.sort(key)["score"].to_list() == pytest.approx(means["score"].to_list())
    assert run.counters.row(0)[:2] == ("turns", pytest.approx(games["turns"].mean()))
    assert run.to_pandas().shape == games.shape


def test_tied_winners_share_the_win():
    run = mc.simulate("survive", policies="random", games=50, seed=1, settings={"moves": 0})
    assert run.games.collect()["win"].unique().to_list() == [0.25]


def test_a_long_runs_games_are_played_again_when_asked_for(monkeypatch):
    kept = mc.simulate("gisborne", **MIXED, games=6000).games.collect()
    monkeypatch.setattr(simulate, "GAMES_KEPT", 100)
    assert mc.simulate("gisborne", **MIXED, games=6000).games.collect().equals(kept)


def test_truncated_games_count_and_are_shown():
    run = mc.simulate("gisborne", policies="random", games=100, seed=1, settings={"max_rounds": 3})
    assert run.to_dict()["truncated"] == 100
    assert run.seats["win_share"].sum() == pytest.approx(1)
    assert "100 of 100 games did not end" in run.findings[0]


@pytest.mark.parametrize(
    ("options", "sentence"),
    [
        ({"settings": {"handicap": [0, 5]}, "games": 5000}, "Seat 2 is favoured"),
        ({"players": 3, "games": 300_000}, "The seats are fair"),
        ({"games": 100}, "It is undecided whether the seats are fair"),
        ({"policies": "sprinter,random", "fixed_seats": True, "games": 100}, "The policies kept their seats"),
    ],
)
def test_the_seats_verdict_follows_the_data(options, sentence):
    assert (
        mc.simulate("gisborne", **{"policies": "random", "seed": 1} | options)
        .findings[-1]
        .startswith(sentence)
    )


def test_only_a_lone_policys_share_is_exact():
    lone = mc.simulate("gisborne", policies="random", games=1, seed=1)
    assert lone.policies.row(0)[1:4] == (0.25, 0.25, 0.25)
    assert (lone.seats["win_share_low"] < lone.seats["win_share_high"]).all()
    assert (lone.counters["mean_low"] < lone.counters["mean_high"]).all()


def test_other_settings_lineups_and_parameters_compile_nothing(caplog):
    mc.simulate("gisborne", policies="expert,sprinter,random", games=4)
    caplog.set_level("INFO", "meeplecarlo.compile")
    caplog.clear()
    settings = {"max_play": 8, "course.removed": 4, "cards.gold": {"values": [3, 4, 9], "counts": [5, 5, 5]}}
    run = mc.simulate(
        "gisborne", policies="random,expert:noise=0.3,sprinter", players=5, games=5, settings=settings
    )
    assert (len(run.policies), caplog.messages) == (3, [])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"policies": "sprintr"}, 'Did you mean "sprinter"'),
        ({"policies": "random:nose=1"}, 'Did you mean "noise"'),
        ({"policies": "random:noise=2"}, "from 0 to 1"),
        ({"policies": "random:recall=1"}, 'unknown parameter "recall"'),
        ({"policies": "random:noise"}, "expected KEY=VALUE"),
        ({"policies": []}, "at least one policy"),
        ({"policies": [len]}, "Decorate it"),
        ({"policies": "random,random,random,random", "players": 3}, "only 3 players"),
        ({"players": 6}, "3 to 5 players"),
        ({"players": "many"}, "whole number"),
        ({"games": 10, "precision": 0.1}, "not both"),
        ({"workers": 0}, "whole number from 1"),
        ({"settings": {"moves": 2}}, "for Survive"),
    ],
)
def test_a_mistake_is_named(options, message):
    with pytest.raises(mc.InputError, match=message):
        mc.simulate("gisborne", **options)


def test_a_match_can_be_sent_to_another_process():
    match = read_match("survive", policies="beeline:recall=0.5,expert", seed=1, preset="rulebook")
    assert pickle.loads(pickle.dumps(match)).play(0, 8).tobytes() == match.play(0, 8).tobytes()


@pytest.mark.parametrize(
    ("game", "text", "message"),
    [
        ("gisborne", "max_play = 4\nstart_hand = 40", "line 2: .*the deck has 122"),
        ("gisborne", "[bonus]\n3 = [1, 1, 1]\n4 = [3, 2]", "line 3: .*each of the 4 ranks"),
        ("survive", f"moves = 2\n\nvalues = {[1] * 20}", "line 3: .*80 explorers"),
        ("survive", "\nhandicap = [0, 0, 0, 0, 1]", "line 2: .*seat 5"),
    ],
)
def test_settings_that_these_players_cannot_play_are_refused_at_their_line(tmp_path, game, text, message):
    (tmp_path / "house.toml").write_text(text, encoding="utf-8")
    with pytest.raises(mc.InputError, match=f"house.toml, {message}"):
        mc.simulate(game, rules=tmp_path / "house.toml")


@pytest.mark.parametrize(
    ("game", "policies"),
    [("gisborne", "expert,random"), ("survive", "expert,random"), (GAMES / "no_thanks.py", None)],
    ids=["gisborne", "survive", "file"],
)
def test_the_counters_of_the_policies_add_up_to_the_tables(game, policies):
    run = mc.simulate(game, policies=policies, games=300, seed=1, by_policy=True)
    data, split = run.to_dict(), run.counters_by_policy
    seats = [1, 3] if len(data["policies"]) == 2 else [4]
    for name in split["counter"].unique():
        assert split.filter(counter=name)["mean"] @ seats == pytest.approx(data["counters"][name]["estimate"])
    assert split["mean"].sum() > 0 and run.command.endswith(" --by-policy")


def test_a_counter_goes_to_the_seat_whose_it_is():
    run = mc.simulate("survive", policies="expert,random", games=40, seed=1, by_policy=True)
    fates = run.details["explorers"].filter(policy="expert")["fate"].cast(pl.String).to_list()
    own = dict(run.counters_by_policy.filter(policy="expert").select("counter", "mean").rows())
    for fate in ("saved", "serpent", "shark", "whirlpool", "volcano"):
        assert own.get(fate, own.get(f"lost_{fate}")) == pytest.approx(fates.count(fate) / 40)
    run = mc.simulate("gisborne", policies="camper,sprinter", games=40, seed=1, by_policy=True)
    camps = run.counters_by_policy.filter(counter="camps")["mean"]
    assert camps[0] == pytest.approx(len(run.details["plays"].filter(policy="camper", cards=0)) / 40)


def test_counters_by_policy_need_the_option_and_a_counter():
    with pytest.raises(mc.InputError, match="by_policy=True"):
        _ = mc.simulate("gisborne", games=4).counters_by_policy
    with pytest.raises(mc.InputError, match="no counter to split"):
        mc.simulate(GAMES / "pig.py", games=4, by_policy=True)
