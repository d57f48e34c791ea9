import re
import tomllib

import pytest
from hypothesis import given, settings, strategies as st
from support.positions import (
    KEPT,
    ROOT,
    SMALL_ISLAND,
    TEXTS,
    reads_back,
    refused_or_playable,
    view_of,
)
from support.saving import SAVED

import meeplecarlo as mc
from meeplecarlo.analysis.inputs import format_toml
from meeplecarlo.analysis.inputs.positions import read_position, write_position
from meeplecarlo.sim.engine.game import find_game
from meeplecarlo.sim.engine.guide import Guide
from meeplecarlo.sim.engine.registry import GAME_NAMES, extra
from meeplecarlo.sim.games.survive import state as survive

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
    model = extra(read_position(TEXTS[name]).game, Guide).position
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
