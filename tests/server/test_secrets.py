"""Two games that differ only in hidden things send the same bytes, up to the last move."""

from pathlib import Path

import pytest
from support.playing import few_playouts, table  # noqa: F401

from meeplecarlo.analysis.play.bout import Bout
from meeplecarlo.sim.engine.game import find_game
from meeplecarlo.sim.engine.loop import deal_key
from meeplecarlo.sim.engine.playthrough import deal
from meeplecarlo.sim.games.gisborne import state as race
from meeplecarlo.sim.games.survive import state as island
from meeplecarlo.sim.games.survive.helpers import is_kept
from meeplecarlo.sim.kernels.structs import bytes_of
from meeplecarlo.sim.play.match import Rerun

pytestmark = pytest.mark.usefixtures("few_playouts")
YOU, RIVALS = 1, (0, 2)
BLUFF = Path(__file__).parents[1] / "support" / "bluff.py"


def islander(view, options):
    """It never uses a tile, attacks where it can, and otherwise goes by what all can see."""
    if view.decision in (island.TILE, island.REPEL):
        return 0
    prey = [n for n, one in enumerate(options) if view.hexes[one.target].swimmers]
    return (
        prey[0]
        if prey and view.decision == island.CREATURE
        else (view.turn * 7 + view.moves_left) % len(options)
    )


def other_values_and_tiles(state, option):
    if state.decision == island.PICK and state.seat != YOU:
        waiting = state.to_pick[state.seat, : state.settings.own_explorers - state.seats[state.seat].picked]
        waiting[:] = waiting[::-1].copy()
    if state.decision == island.SINK and state.seat != YOU and is_kept(state.back[option.target]):
        state.back[option.target] = island.REPEL_SHARK


def runner(view, options):
    """It never shows its gold."""
    return max(range(len(options)), key=lambda n: options[n].distance * (not options[n].counts[4:].any()))


def other_gold(state, option):
    for seat in RIVALS:
        state.hands[seat, 4:6] = 0, state.hands[seat, 4:6].sum()


def sent(game, folder, patch, script, *, seed, same_deal=True, disguise=None, moves=10_000, **options):
    """All that reaches the browser before the end, with the finished game."""
    choice, begin, apply = Bout._choice, Rerun.begin, Rerun.apply

    def scripted(bout, rerun, decision):
        if decision.seat - 1 != YOU and decision.number > len(bout._choices):
            bout._choices.append(script(decision.view, decision.options))
        return choice(bout, rerun, decision)

    def begin_alike(rerun):
        rerun.room.batch.seed = 1 if same_deal else seed
        begin(rerun)

    def disguised(rerun, option):
        if disguise:
            disguise(rerun.state, option)
        apply(rerun, option)

    folder.mkdir()
    with patch.context() as patched:
        patched.chdir(folder)
        patched.setattr(Bout, "_choice", scripted)
        patched.setattr(Rerun, "begin", begin_alike)
        patched.setattr(Rerun, "apply", disguised)
        with table(game, "games", seat=YOU + 1, seed=seed, **{"players": 3} | options) as visitor:
            visitor.request("GET", "")
            visitor.ask("game/remind", at=0, wanted=True)
            screen = visitor.play(min(moves, 1), offer=0)
            if moves > 1 and game != BLUFF:
                at = visitor.play(26 if game == "survive" else 3)["at"]
                for action in ("hint", "tips", "back"):
                    visitor.ask(f"game/{action}", at=at)
                visitor.ask("game/coach", at=at + 1, option=0)
                visitor.ask("position/copy", at=0)
            visitor.ask("game/past")
            screen = visitor.play(moves - min(moves, 1), offer=-1 if game == "gisborne" else 0)
            return visitor.heard[: -1 if screen["result"] else None], visitor.practice.bout


def test_in_survive(tmp_path, monkeypatch):
    options = {"settings": {"range": {"shark": 6}, "die": {"shark": 6}}}
    first, one = sent("survive", tmp_path / "a", monkeypatch, islander, seed=1, **options)
    second, other = sent(
        "survive", tmp_path / "b", monkeypatch, islander, seed=987, disguise=other_values_and_tiles, **options
    )

    def asked(bout, kind):
        return sum(each.kind == kind and each.seat - 1 != YOU for each in bout.decisions)

    assert asked(one, "tile") > asked(other, "tile") and asked(one, "repel") < asked(other, "repel")
    assert one.state.true_value.tolist() != other.state.true_value.tolist()
    assert len(first) > 50 and first == second


def test_in_gisborne(tmp_path, monkeypatch):
    options = {"settings": {"river_limit": 40}}
    first, one = sent("gisborne", tmp_path / "a", monkeypatch, runner, seed=1, **options)
    second, other = sent(
        "gisborne", tmp_path / "b", monkeypatch, runner, seed=987, disguise=other_gold, **options
    )
    assert one.state.hands.tolist() != other.state.hands.tolist()
    assert len(first) > 20 and first == second


def test_while_a_rival_has_chosen_in_secret(tmp_path, monkeypatch):
    first, one = sent("gisborne", tmp_path / "a", monkeypatch, runner, seed=1, moves=0)
    second, other = sent("gisborne", tmp_path / "b", monkeypatch, lambda view, options: 0, seed=1, moves=0)
    assert one.state.secret_plays[0].cards and other.state.secret_plays[0].colour == race.CAMP
    assert first == second


def test_in_a_game_in_one_file(tmp_path, monkeypatch):
    game, seeds = find_game(BLUFF), {}
    for seed in range(1_000):  # until two deals look alike
        dealt = deal(game, game.settings_type(), 2, deal_key(seed, 0))
        dealt.state.seat = YOU
        if (twin := seeds.setdefault(bytes_of(dealt.view()).tobytes(), seed)) != seed:
            break
    options = {"same_deal": False, "players": 2, "policies": "random", "settings": {"long": True}}

    def draws_then_drops(view, options):
        return int(view.rounds < 3)

    first, one = sent(BLUFF, tmp_path / "a", monkeypatch, draws_then_drops, seed=twin, **options)
    second, other = sent(BLUFF, tmp_path / "b", monkeypatch, draws_then_drops, seed=seed, **options)
    assert one.witness.drawing(one.state) != other.witness.drawing(other.state)
    assert len(first) > 10 and first == second
    assert ["Seat 1 moves.", "  deck_size is now 9.", "  hand_sizes of seat 1 is now 2."] in [
        step.lines for step in one.steps
    ]
