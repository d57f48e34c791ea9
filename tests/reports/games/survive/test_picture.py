from functools import cache
from xml.etree import ElementTree

import pytest
from support.survive import position

import meeplecarlo as mc
from meeplecarlo.analysis.result import basis_of
from meeplecarlo.reports.games.survive.picture import Island
from meeplecarlo.reports.games.survive.pieces import Crowd, Piece, crowds
from meeplecarlo.sim.games.survive.notation import Notation
from meeplecarlo.sim.games.survive.state import State
from meeplecarlo.sim.kernels.structs import bytes_of


def played(game, *choices):
    """The consequences in words, and each hex's boat and pieces as they are drawn."""
    before, notation, events, lines = (
        State(bytes_of(game.state).copy()),
        Notation(game.state, game.settings),
        [],
        [],
    )

    def hear(*event):
        events.append(event)
        lines.append(notation.hear(*event))

    game.hear = hear
    game.play(*choices)
    drawn = {
        game.name(at): (
            crowd.boat,
            [f"{piece.words} {piece.fate}".strip() for piece in crowd.crew + crowd.loose],
        )
        for at, crowd in crowds(before, game.state, events).items()
    }
    return [line.strip() for line in lines if line.startswith(" ")], drawn


def test_a_whirlpool_tells_and_shows_all_that_it_takes():
    game = position(
        ["6 on B2, 2 on B3", "4 aboard A3"], backs={"B2": "whirlpool"}, sharks="A2", decision="sink"
    )
    assert played(game, "B2") == (
        [
            "Seat 1's 6 is lost to the whirlpool at B2.",
            "The whirlpool swallows the shark at A2.",
            "Seat 2's 4 is lost to the whirlpool at A3.",
            "The whirlpool destroys the boat at A3.",
        ],
        {"B2": (None, ["6 lost"]), "B3": (None, ["2"]), "A2": (None, ["K lost"]), "A3": ("lost", ["4 lost"])},
    )


@pytest.mark.parametrize(("back", "danger"), [("volcano", "volcano"), ("dolphin", "sea")])
def test_the_end_takes_all_who_are_not_safe(back, danger):
    game = position(
        ["6 on B1, 2 in A2, 3 safe", "4 aboard A3"],
        sunk="B2 B3 B4 B5 B6 C1 C2 C3 C4 C5",
        backs={"B1": back},
        decision="sink",
    )
    assert played(game, "B1") == (
        [f"Seat 1's 2 and 6 are lost to the {danger}.", f"Seat 2's 4 is lost to the {danger}."],
        {"B1": (None, ["6 lost"]), "A2": (None, ["2 lost"]), "A3": ("", ["4 lost"])},
    )


@pytest.mark.parametrize(
    ("creature", "told", "pieces"),
    [
        ("serpents", "The serpent destroys the boat at A3.", ["6 lost", "S"]),
        ("whales", "The whale destroys the boat at A3, and leaves its passengers swimming.", ["W", "6"]),
    ],
)
def test_a_wreck_is_told_and_shown(creature, told, pieces):
    lines, drawn = played(position(["6 aboard A4", ""], **{creature: "A3"}), "row A4 A3")
    assert (lines[-1], drawn) == (told, {"A3": ("lost", pieces)})


def test_a_repelled_creature_is_told_and_shown():
    game = position(
        ["", "6 in A3"], sharks="A4", hands=[[], ["repel_shark"]], decision="creature", roll="shark"
    )
    assert played(game, "A4 A3", "repel") == (
        ["Seat 2 repels it, and the shark leaves the game."],
        {"A3": (None, ["K lost", "6"])},
    )


@pytest.mark.parametrize(("count", "boat", "size"), [(9, None, 17), (6, "", 17), (10, None, 12.75)])
def test_pieces_shrink_only_in_a_great_crowd(count, boat, size):
    drawing = Crowd([Piece(0, 1)] * count, [Piece(1, 2)] * 3 * (boat is not None), boat).draw((0, 0))
    texts = ElementTree.fromstring(f"<g>{drawing}</g>").iter("text")
    assert {float(text.get("font-size")) for text in texts} == {size}


@cache
def story():
    return basis_of(mc.replay("survive", players=6, policies="beeline", seed=1)).story


@pytest.mark.parametrize(
    ("words", "marks"),
    [
        ("Lands the 2 from B1", {"marked landing": 1, "saved": 1}),
        ("Swims the 2 from K2 to K1", {"deadly": 1, "lost": 1}),
        ("Sinks the mountain H7", {"whirlpool": 7, "deadly": 2, "lost": 3}),
        ("the volcano erupts", {"volcano": 1, "deadly": 20, "lost": 25}),
    ],
)
def test_each_fate_has_its_own_marks(words, marks):
    steps = story().steps
    at = next(index for index, step in enumerate(steps) if words in step.lines[0])
    drawn = "".join(
        Island(story().match.settings).layers(
            steps[at - 1].after.state(), steps[at].after.state(), steps[at].events
        )
    )
    kinds = ("marked landing", "saved", "deadly", "lost", "whirlpool", "volcano")
    assert {kind: count for kind in kinds if (count := drawn.count(f'class="{kind}"'))} == marks


def test_the_table_counts_the_volcanos_victims_among_the_lost():
    assert Island(story().match.settings).holdings(story().state, 5) == (
        "Values safe: 1, 3, 5. Values lost: 6. Values lost to the volcano: 1, 2, 4. Holds: dolphin."
    )


def test_the_legend_names_every_terrain():
    assert {"beach", "forest", "mountain", "sea", "exit"} <= {
        words for _, words in Island(story().match.settings).legend()
    }
