import random
import re
import tomllib
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from hypothesis import example, given, settings, strategies as st
from support.saving import SAVED
from support.structs import as_data

import meeplecarlo as mc
from meeplecarlo.analysis.inputs import format_toml
from meeplecarlo.analysis.inputs.positions import read_position, write_position
from meeplecarlo.sim.engine.game import find_game
from meeplecarlo.sim.engine.guide import Guide
from meeplecarlo.sim.engine.loop import Control
from meeplecarlo.sim.engine.playthrough import Playthrough
from meeplecarlo.sim.engine.registry import GAME_NAMES, extra
from meeplecarlo.sim.games.survive import state as survive
from meeplecarlo.sim.kernels.chance import Rng
from meeplecarlo.sim.kernels.kernel import as_view, assign
from meeplecarlo.sim.kernels.structs import Records, Struct, fields_of
from meeplecarlo.sim.play.plans import PlanRoom

ROOT = Path(__file__).parents[3]
KEPT = {name: ROOT / "tests" / "formats" / f"{name}-position-1.toml" for name in GAME_NAMES}
EXAMPLES = sorted((ROOT / "examples" / "positions").glob("*.toml"))
TEXTS = {path.stem: path.read_text(encoding="utf-8") for path in [*KEPT.values(), *EXAMPLES]}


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
        data["explorers"] = sorted(zip(data.pop("value"), map(repr, data["explorers"]), strict=False))
        data["unplaced"].sort()
        for name in ("boats", "creatures"):
            data[name].sort(key=repr)
        for here in data["hexes"]:
            here["boat"] = here["boat"] != survive.NONE and public(view.boats[here["boat"]])
        data["attacker"] = view.attacker != survive.NONE and public(view.creatures[view.attacker])
    return data


def view_of(position, **options):
    found = read_position(position, **options)
    return as_view(found.state, found.game.view)


def reads_back(decision):
    text = decision.position()
    tomllib.loads(text)
    found = read_position(text)
    assert seen(as_view(found.state, found.game.view)) == seen(decision.view), text
    options = Playthrough(found.game, found.settings, found.state).options()
    assert sorted(map(found.game.notation(found.state, found.settings).option, options)) == sorted(
        decision.labels
    )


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
SHORT_COURSE = {
    "course": {
        "start": "S|MV",
        "tiles": ["V|M", "V|M", "WS|", "|>.<", "S", "SW"],
        "goal": ".|V",
        "removed": 1,
    },
    "chips.stack": [2],
    "cards": {colour: {"counts": [5, 5]} for colour in ("bronze", "silver", "gold")},
    "river_limit": 2,
}
TABLES = [
    ("gisborne", {"players": 5, "policies": "expert,random"}),
    ("gisborne", {"players": 3, "policies": "random", "settings": SHORT_COURSE}),
    ("survive", {"players": 6, "policies": "expert:recall=0.5,random", "preset": "rulebook"}),
    ("survive", {"players": 2, "policies": "random:recall=0.5", "settings": SMALL_ISLAND}),
    ("survive", {"players": 3, "policies": "random", "settings": SMALL_ISLAND}),
]


@settings(max_examples=10, deadline=None, derandomize=True)
@given(st.sampled_from(TABLES), st.integers(0, 10**6), st.randoms(use_true_random=False))
def test_any_position_of_a_replay_reads_back_to_the_same_view_and_options(table, seed, chance):
    decisions = mc.replay(table[0], seed=seed, **table[1]).decisions
    for decision in chance.sample(decisions, min(len(decisions), 6)):
        reads_back(decision)


@pytest.mark.parametrize(("game", "options"), [TABLES[1], TABLES[3]])
def test_every_kind_of_decision_reads_back_and_gets_advice(game, options):
    left = set(find_game(game).decisions)
    for number in range(1, 100):
        for decision in mc.replay(game, seed=1, number=number, **options).decisions:
            if decision.kind in left:
                left.remove(decision.kind)
                reads_back(decision)
                advice = mc.advise(
                    decision.position(), policies="random", games=4, seed=1, workers=1
                ).to_dict()
                assert advice["decision"] == decision.kind
                assert advice["options"][0]["steps"][0] in decision.labels
        if not left:
            break
    assert not left


def test_format_1_of_gisborne():
    view = view_of(KEPT["gisborne"])
    assert (view.seat, view.decision, view.round, view.settlements) == (1, 1, 4, 1)
    assert (view.hand[:6].tolist(), view.discards[:6].tolist()) == ([1, 1, 0, 0, 1, 2], [2, 1, 2, 1, 1, 0])
    assert (view.deck_size, view.discard_size, view.chips_in_stack, view.tiles_to_come) == (90, 16, 8, 8)
    assert [(s.space, s.rank, s.hand_size, s.boxed, s.chip_points, s.to_move) for s in view.seats] == [
        (19, 1, 3, 2, 2, False), (23, 0, 5, 0, 0, False), (9, 2, 4, 0, 0, True),
    ]  # fmt: skip
    assert (len(view.spaces), view.spaces[23].chip, view.settings.river_limit) == (27, 3, 3)
    assert (view.seats[1].last_play.distance, view.seats[1].last_play.refill) == (7, 1)


def test_format_1_of_survive():
    view = view_of(KEPT["survive"])
    assert (view.seat, view.turn, view.moves_left, view.setup_first, view.swum) == (1, 18, 2, 2, 0b1000)
    assert view.tiles_left.tolist() == [0, 0, 0, 15, 8]
    assert view.value[10:16].tolist() == [6, 5, 3, 1, survive.UNKNOWN, survive.UNKNOWN]
    places = ("ON_LAND", "SAFE", "ABOARD", "SWIMMING", "ON_LAND", "LOST")
    assert [view.explorers[n].place for n in range(10, 16)] == [getattr(survive, place) for place in places]
    assert [boat.crew[:4].tolist() for boat in view.boats if boat.aboard] == [
        [0, 1, 0, 2],
        [0, 0, 1, 0],
        [1, 0, 0, 0],
    ]
    assert [(seat.saved, seat.hand_size) for seat in view.seats] == [(1, 0), (1, 2), (0, 2), (0, 0)]
    assert view.seen[survive.BEACH, survive.NEW_SHARK] == 2  # one is named, but two are on the board
    assert view.settings.range.tolist() == [1, 3, 3]


TYPED = {
    "capitals": str.upper,
    "hyphens": lambda text: text.replace("_", "-"),
    "underscores": lambda text: text.replace("-shark", "_shark"),
    "spaces": lambda text: text.replace("-shark", " shark"),
    "True": lambda text: text.replace("true", "True").replace('"survive"', '"Island"'),
    "quoted numbers": lambda text: re.sub(r"= (\d+)\n", r'= "\1"\n', text),
    "no format": lambda text: text.replace("format = 1\n", ""),
    "no quotes": lambda text: re.sub(r'= "(.*)"\n', r"= \1\n", text),
    "no lists": lambda text: re.sub(
        r"(explorers|seen|tiles) = \[(.*)\]", lambda m: f'{m[1]} = "{m[2].replace(chr(34), "")}"', text
    ),
}


@pytest.mark.parametrize("form", [*SAVED, *TYPED])
@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_position_reads_the_same_however_it_was_typed_and_saved(game, form, tmp_path):
    saved = (SAVED | TYPED)[form](TEXTS[KEPT[game].stem])
    (file := tmp_path / "ma position \u00e9.toml").write_bytes(
        saved if isinstance(saved, bytes) else saved.encode()
    )
    typed, clean = read_position(file), read_position(KEPT[game])
    assert typed.settings == clean.settings
    assert write_position(typed.game, typed.settings, typed.state) == write_position(
        clean.game, clean.settings, clean.state
    )


def test_options_are_laid_over_the_settings_of_the_file():
    view = view_of(KEPT["survive"], preset="rulebook", changes=["moves=5"])
    assert (view.settings.moves, view.settings.climb_back, view.settings.range[1]) == (5, False, 3)


MISTAKES = [
    ("gisborne", "space = 14", "space = 15", "line 25: two pawns are on space 15"),
    ("gisborne", "space = 19", "space = 27", "line 15: seat 1 is on space 27, but the laid tiles end at 26"),
    ("gisborne", "gold 4", "gold 5", 'line 4: there is no card "gold 5": gold has [3, 4]'),
    ("gisborne", "gold 4", "gold" + " 4" * 17, "17 cards are gold 4, but the game has only 16"),
    ("gisborne", "silver 3 3", "silvr 3", 'Did you mean "silver"?'),
    ("gisborne", "23 = 3", "22 = 3", "line 9: a chip lies only on a map space. Those laid are [6, 13, 23]"),
    ("gisborne", "23 = 3", "6 = 3", "behind every pawn"),
    ("gisborne", "chips = [2]", "chips = [2, 2]", "3 chips of the stack cannot be out"),
    ("gisborne", "chips = [2]", "chips = [4]", "1 chip of 4 points cannot be out"),
    ("gisborne", "cards = 8", "cards = 120", "hold 138 cards, but the game has 122"),
    ("gisborne", "cards = 8", "", 'seat 4 needs "cards"'),
    (
        "gisborne",
        '".V..M..V.", ',
        '".V..X..V", ',
        'line 8: the tile ".V..X..V" has the unknown character "X"',
    ),
    ("gisborne", '".V..M..V.", ', '".....M..", ', "the start tile is always laid"),
    ("gisborne", '".V..M..V.", ', f'"{"." * 1400}", ', "more than 1,500 spaces"),
    ("survive", '"beach, beach"', "10", "too few tiles of the right kinds can have sunk"),
    ("survive", '"beach wind"', '"wind, wind, wind"', "line 20: too few tiles of the right kinds"),
    ("survive", '"beach wind"', "1", "name the back of each of your tiles"),
    ("survive", '"beach wind"', '"wnid"', 'Did you mean "wind"?'),
    ("survive", '"beach, beach"', '"dolphin"', "you cannot know the backs of seat 3"),
    ("gisborne", "[seat.3]", "[seat.5]", "[seat.3] is missing"),
    ("gisborne", "boxed", "boxd", 'line 17: unknown key "seat.1.boxd". Did you mean "seat.1.boxed"?'),
    ("gisborne", 'game = "gisborne"', "", "must say which game"),
    ("gisborne", 'game = "gisborne"', 'game = "survive"', "this seems to be for Gisborne"),
    ("gisborne", "you = 2", "you = 2\nformat = 2", "Upgrade meeplecarlo"),
    ("gisborne-settlement", "space = 15", "space = 15\ncards = 7", '"cards" is 7, but "hand" has 2'),
    ("gisborne-settlement", "space = 15", "space = 2", "the last player boxes nothing"),
    ("gisborne-settlement", "river_limit", "river_limt", 'line 22: unknown setting "river_limt"'),
    ("survive", "you = 2", "you = 3", "you cannot know the values of seat 2"),
    ("survive", " J6 J7", " J6", "line 4: with 18 tiles sunk this is turn 19, which is seat 3's"),
    (
        "survive",
        " G4 H8",
        " H8",
        '"mountain" has 7 tiles, but the game has 8. None of them can have sunk yet',
    ),
    ("survive", "D4 D6", "D4 D4", "line 7: D4 is named twice"),
    ("survive", "E3 H4", "E3 H14", 'line 9: there is no hex "h14". Row H runs from H1 to H12'),
    ("survive", "E3 H4", "E3 E4", "E4 is a mountain, so no boat is there"),
    ("survive", "E3 H4", "E3 E3", "two boats are in E3"),
    ("survive", "boat B10", "boat B8", "line 27: too many are in the boat at B8, which has 3 seats"),
    ("survive", "E4, 4 F3", "E4, 6 F3", "you have 2 explorers of value 6, but a player has 1"),
    ("survive", "6 E4, 4 F3", "6 E4 4 F3", "is not one explorer"),
    ("survive", "5 safe", "5 save", 'Did you mean "safe"?'),
    ("survive", "G1 G5", "G2 G5", "the shark in G2 would already have attacked the swimmer"),
    ("survive", "G1 G5", "G1 G5 A1 A2 A3", "too few shark tiles can have sunk"),
    ("survive", '"beach wind"', '"beach wind wind wind"', "only 2 beach tiles with a wind"),
    ("survive", '"beach wind"', '"beach shark"', "acts at once"),
    ("survive", '"beach, beach"', '"mountain"', "1 mountain tiles are seen or held, but only 0 have sunk"),
    ("survive", "you = 2", 'you = 2\ndecision = "creature"', 'needs the key "rolled"'),
    ("survive", "you = 2", "you = 2\nmoves_left = 2", '"moves_left" needs "decision" to be "move"'),
    ("survive-set-up", '"4 F3"', '"4 E4"', "a tile is shared only once none is empty"),
    ("survive-set-up", "E4, D4", "E4, D4, D5, D6", "the seats place in turn"),
]


@pytest.mark.parametrize(("example", "right", "wrong", "message"), MISTAKES)
def test_what_is_impossible_is_named(example, right, wrong, message):
    assert right in TEXTS[example]
    with pytest.raises(mc.InputError, match=re.escape(message)):
        read_position(TEXTS[example].replace(right, wrong, 1))


def test_a_flood_of_words_is_refused():
    with pytest.raises(mc.InputError, match="line 4: there are more words than the limit of 5,000"):
        read_position(TEXTS["gisborne"].replace("gold 4", "gold 4," * 100_000))


def test_a_rules_file_is_no_position():
    with pytest.raises(mc.InputError, match="this is not a position"):
        read_position(ROOT / "tests" / "formats" / "gisborne-rules-1.toml")


def sampled(found, key):
    """A whole state that agrees with the position, made as plain Python, where every index is checked."""
    game, (spare, state), rng = found.game, (found.game.state(), found.game.state()), Rng()
    rng.state = key
    assign(spare, found.state)
    assign(state, game.new_state(found.settings, found.state.players))
    extra(game.name, Guide).fill_gaps(spare, rng)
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
    assert state.ending or not state.seen[:, survive.VOLCANO].any()
    own = rules.own_explorers
    for seat, player in enumerate(state.seats):
        values = [
            *state.true_value[seat * own :][: player.picked],
            *state.to_pick[seat][: own - player.picked],
        ]
        assert sorted(values) == sorted(rules.values[:own])


@pytest.mark.parametrize(("name", "gap"), [("gisborne-position-1", "discards"), ("survive", "seen")])
def test_what_is_left_out_is_drawn_anew_for_each_sample(name, gap):
    found = read_position(TEXTS[name])
    states = [sampled(found, key) for key in range(10)]
    assert len({getattr(state, gap).tobytes() for state in states}) > 1
    for state in states:
        check_nothing_is_lost_or_made(found, state)
        assert (getattr(state, gap) >= getattr(found.state, gap)).all()


def hands(text):
    """Each sample's tiles in hand, by seat, terrain and back."""
    found = read_position(text)
    states = [sampled(found, key) for key in range(30)]
    for state in states:
        check_nothing_is_lost_or_made(found, state)
        assert [seat.held.tolist() for seat in state.seats] == state.hands[:4].sum(axis=2).tolist()
    return np.array([state.hands[:4] for state in states])


FORESTS_SINKING = TEXTS["survive"].replace("D4 D6 E5 E7 F5 F8 G3 G8 H9 I4 ", "E5 E7 F8 G8 H9 I4 ")


@pytest.mark.parametrize(
    ("yours", "rivals"),
    [
        ('"dolphin"', "2"),
        ('["Dolphin"]', '"2"'),
        ('"1 dolphin"', '"2 tiles"'),
        ('"dolphin"', '"?, ?"'),
        ('"a dolphin"', '"two"'),
    ],
)
def test_tiles_without_terrains_are_given_ones_that_fit(yours, rivals):
    drawn = hands(FORESTS_SINKING.replace('"beach wind"', yours).replace('"beach, beach"', rivals))
    assert (drawn.sum(axis=(2, 3)) == [0, 1, 2, 0]).all()
    assert (drawn[:, 1, :, survive.DOLPHIN].sum(axis=1) == 1).all()
    by_terrain = drawn.sum(axis=(0, 3))
    assert by_terrain[2, survive.BEACH] > by_terrain[2, survive.FOREST] > by_terrain[2, survive.MOUNTAIN] == 0


def test_a_terrain_that_is_named_is_kept_beside_one_that_is_not():
    text = FORESTS_SINKING.replace('"beach wind"', '"forest dolphin, repel whale"')
    drawn = hands(text.replace('"beach, beach"', '"2 beaches, 1"'))
    assert (drawn[:, 1, survive.FOREST, [survive.DOLPHIN, survive.REPEL_WHALE]] == 1).all()
    assert (drawn[:, 2, survive.BEACH].sum(axis=1) >= 2).all() and (drawn[:, 2].sum(axis=(1, 2)) == 3).all()


@pytest.mark.parametrize("typed", ['"beach, wind dolphin"', '"beach wind\\ndolphin"'])
def test_a_terrain_reaches_the_backs_after_it(typed):
    view = view_of(TEXTS["survive"].replace('"beach wind"', typed))
    assert view.hand[survive.BEACH, [survive.WIND, survive.DOLPHIN]].tolist() == [1, 1]


def test_a_laid_tile_that_the_settings_lack_takes_the_place_of_the_most_like_it(caplog):
    text = TEXTS["gisborne"].replace('".V..M..V."', '"..W.M..W."')
    view, usual = view_of(text), view_of(TEXTS["gisborne"])
    assert [at for at, space in enumerate(view.spaces) if space.terrain == mc.gisborne.WOLF] == [11, 16]
    assert (view.tiles_to_come, view.chips_in_stack) == (usual.tiles_to_come, usual.chips_in_stack)
    assert np.flatnonzero(view.tile_laid).tolist() == [0, 7, 9]
    assert caplog.messages == [
        'The laid tile "..W.M..W." is not in the settings. It takes the place of "W..M..W..".'
    ]
    refused_or_playable(text)


def test_a_whole_course_may_be_of_other_tiles():
    tiles = format_toml(["..M"] * 9 + ["S.."])
    text = re.sub(r"\ntiles = .*\nchips = .*", f"\ntiles = {tiles}", TEXTS["gisborne"])
    view = view_of(text)
    assert (len(view.spaces), view.tiles_to_come, view.spaces[36].terrain) == (40, 0, mc.gisborne.SWAMP)
    refused_or_playable(text)


IN_ORDER = {"order", "attacks"}  # and Gisborne's tiles, which are the course
HEADED = {"creatures", "seen", "hand", "discards", "played", "tiles"}  # as in "shark G1 G5"


def shuffled(value, key, game, chance):
    """Keys, entries, and the phrases and words within a text."""
    if key in IN_ORDER or key == "settings" or (game, key) == ("gisborne", "tiles"):
        return value
    if isinstance(value, dict):
        return {
            name: shuffled(value[name], name, game, chance) for name in chance.sample([*value], len(value))
        }
    if isinstance(value, list):
        return [shuffled(entry, key, game, chance) for entry in chance.sample(value, len(value))]
    if not isinstance(value, str) or key in ("explorers", "playing"):
        return value
    phrases = [re.split(" +", phrase.strip()) for phrase in re.split("[,+]", value.replace("\n", " "))]
    phrases = [[*p[: key in HEADED], *chance.sample(rest := p[key in HEADED :], len(rest))] for p in phrases]
    return ", ".join(map(" ".join, chance.sample(phrases, len(phrases))))


@cache
def decisions_of(game):
    return mc.replay(game, seed=1, number=3).decisions


@settings(max_examples=12, deadline=None, derandomize=True)
@given(st.sampled_from(GAME_NAMES), st.floats(0, 0.999), st.randoms(use_true_random=True))
@example("survive", 0.4, random.Random(1))
def test_shuffling_every_list_leaves_the_advice_the_same(game, progress, chance):
    text = decisions_of(game)[int(progress * len(decisions_of(game)))].position()
    keys = shuffled(tomllib.loads(text), "", game, chance)
    other = "\n".join(f"{key} = {format_toml(value)}" for key, value in keys.items())
    first, second = (mc.advise(each, policies="expert", games=6, seed=1).to_dict() for each in (text, other))
    assert first == second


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


WORDS = sorted({word for text in TEXTS.values() for word in re.findall(r"[\w.|-]+", re.sub("#.*", "", text))})
WORDS += [
    *survive.DECISIONS,
    *survive.BACKS,
    "goal",
    "camp",
    "beach",
    "jetty",
    "0",
    "-1",
    "9999",
    "1e99",
    "\u00b2",
    "",
]
VALUES = st.recursive(
    st.integers(-1, 30) | st.booleans() | st.lists(st.sampled_from([*WORDS, ","]), max_size=5).map(" ".join),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.integers(0, 30), inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.sampled_from(sorted(TEXTS)), st.data())
def test_no_values_get_past_the_checks_and_break_a_kernel(name, data):
    keys = tomllib.loads(TEXTS[name])
    model = extra(read_position(TEXTS[name]).game.name, Guide).position
    table = data.draw(st.sampled_from([keys, keys, *keys["seat"].values()]))
    key = data.draw(st.sampled_from(sorted({*table, *(model.model_fields if table is keys else ())})))
    table[key] = data.draw(VALUES)
    refused_or_playable("\n".join(f"{key} = {format_toml(value)}" for key, value in keys.items()))


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.sampled_from(sorted(TEXTS)), st.data())
def test_no_slip_of_the_hand_gives_a_traceback(name, data):
    parts = re.split(r"([\w.|-]+)", re.sub("#.*", "", TEXTS[name]))
    for index in data.draw(st.lists(st.integers(0, len(parts) - 1), min_size=1, max_size=2)):
        parts[index] = data.draw(st.sampled_from(WORDS) | st.integers(0, 30).map(str) | st.text(max_size=4))
    refused_or_playable("".join(parts))
