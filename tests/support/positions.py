"""Sample positions, and whole states drawn from them."""

import tomllib
from collections import Counter
from pathlib import Path

import meeplecarlo as mc
from meeplecarlo.analysis.inputs.positions import read_position
from meeplecarlo.sim.engine.guide import Guide
from meeplecarlo.sim.engine.loop import Control
from meeplecarlo.sim.engine.playthrough import Playthrough
from meeplecarlo.sim.engine.registry import GAME_NAMES, extra
from meeplecarlo.sim.games.survive import state as survive
from meeplecarlo.sim.kernels.chance import Rng
from meeplecarlo.sim.kernels.kernel import as_view, assign
from meeplecarlo.sim.kernels.structs import Records, Struct, fields_of
from meeplecarlo.sim.play.plans import PlanRoom

from .structs import as_data

ROOT = Path(__file__).parents[2]
KEPT = {name: ROOT / "tests" / "formats" / f"{name}-position-1.toml" for name in GAME_NAMES}
EXAMPLES = sorted((ROOT / "examples" / "positions").glob("*.toml"))
TEXTS = {path.stem: path.read_text(encoding="utf-8") for path in [*KEPT.values(), *EXAMPLES]}
SMALL_ISLAND = {
    "board": " x . . . .\n. # # # # .\n . # S # .\n. # # # # X\n",
    "values": [1, 2, 2, 5],
    "two_player_colours": 2,
    "boats": {2: [1, 1], 3: [1, 1, 0]},
    "boat_seats": 1,
    "finish_round": True,
    "backs": {
        land: dict.fromkeys(survive.BACKS, 0) | backs
        for land, backs in {
            "beach": {"shark": 1, "repel_shark": 2, "dolphin": 1},
            "forest": {"boat": 2, "wind": 1},
            "mountain": {"whirlpool": 1, "volcano": 1, "whale": 1},
        }.items()
    },
}


def view_of(position, **options):
    found = read_position(position, **options)
    return as_view(found.state, found.game.view)


def sampled(found, key):
    """A whole state that agrees with the position, made as plain Python, where every index is checked."""
    game, (spare, state), rng = found.game, (found.game.state(), found.game.state()), Rng()
    rng.state = key
    assign(spare, found.state)
    assign(state, game.new_state(found.settings, found.state.players))
    extra(game, Guide).fill_gaps(spare, rng)
    game.sample(as_view(spare, game.view), state, rng)
    return state


def check_nothing_is_lost_or_made(found, state):
    rules = state.settings
    if found.game.name == "gisborne":
        revealed = sum(seat.last_play.counts.astype(int) * seat.to_move for seat in state.seats)
        cards = state.hands.sum(axis=0) + state.boxes + state.discards + revealed
        deck = Counter(state.deck[: state.deck_size].tolist())
        assert [cards[n] + deck[n] for n in range(len(rules.kinds))] == [kind.count for kind in rules.kinds]
        assert state.discards.sum() == state.discard_size
        assert state.chip_seen.sum() == rules.chip_count - state.chips_in_stack
        return
    backs = state.seen + state.hands.sum(axis=0)
    for at in rules.island[: rules.tile_count]:
        backs[state.hexes[at].terrain, state.back[at]] += state.hexes[at].terrain != survive.SEA
    assert backs.tolist() == rules.backs.tolist()
    assert state.ending or state.seen[:, survive.VOLCANO].sum() < rules.volcanoes
    own = rules.own_explorers
    for seat, player in enumerate(state.seats):
        values = [
            *state.true_value[seat * own :][: player.picked],
            *state.to_pick[seat][: own - player.picked],
        ]
        assert sorted(values) == sorted(rules.values[:own])


def refused_or_playable(text):
    try:
        found = read_position(text + "\n")
    except mc.InputError:
        return
    game, state = found.game, sampled(found, len(text))
    check_nothing_is_lost_or_made(found, state)
    table = Playthrough(game, found.settings, state)
    for step in range(25):
        if not state.over:
            options = table.options()
            table.apply(options[(step + len(text)) % len(options)])
    trials = PlanRoom(game, found.settings, (game.policies["expert"],) * state.players, Control())
    plan = trials.trace(found.state, (), finish=True).plan
    assert trials.play(found.state, plan, 1, 0, 5)["won"].any(axis=1).all()


def public(thing):
    if isinstance(thing, Struct):
        names = [name for name, field in fields_of(type(thing)).items() if field.doc and name != "settings"]
        return {name: public(getattr(thing, name)) for name in names}
    return list(map(public, thing)) if isinstance(thing, Records) else as_data(thing)


def seen(view):
    """All that a policy may read. Which of two equal chips or tiles is out is no fact of the table."""
    data = public(view)
    if "chip_seen" in data:
        data["chip_seen"] = sorted(zip(view.settings.chips.tolist(), data["chip_seen"], strict=True))
        spaces = [(space.terrain, space.rivers) for space in view.settings.layouts]
        tiles = [(spaces[tile.first :][: tile.length], tile.rivers) for tile in view.settings.tiles]
        data["tile_laid"] = sorted(zip(tiles, data["tile_laid"], strict=False))
    if "explorers" in data:  # nor is the order of the pieces
        swum = data.pop("swum") << view.seat * view.settings.own_explorers
        pieces = (repr((each, swum >> number & 1)) for number, each in enumerate(data["explorers"]))
        data["explorers"] = sorted(zip(data.pop("value"), pieces, strict=False))
        data["unplaced"].sort()
        for name in ("boats", "creatures"):
            data[name].sort(key=repr)
        for here in data["hexes"]:
            here["boat"] = here["boat"] != survive.NONE and public(view.boats[here["boat"]])
        data["attacker"] = view.attacker != survive.NONE and public(view.creatures[view.attacker])
    return data


def reads_back(decision):
    text = decision.position()
    tomllib.loads(text)
    found = read_position(text)
    assert seen(as_view(found.state, found.game.view)) == seen(decision.view), text
    options = Playthrough(found.game, found.settings, found.state).options()
    assert sorted(map(found.game.notation(found.state, found.settings).option, options)) == sorted(
        decision.labels
    )
