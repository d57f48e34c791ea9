import meeplecarlo as mc
from meeplecarlo.analysis.replay.chances import Chances, Point, Turn
from meeplecarlo.analysis.result import basis_of
from meeplecarlo.analysis.statistics.estimate import Estimate
from meeplecarlo.reports.replay.captions import caption


def captions(game, turning=None, **options):
    """By heading. The chances are made up: seat 2's rises in the round or turn named."""
    story = basis_of(mc.replay(game, **options)).story
    headings = [(index, step.lines[0]) for index, step in enumerate(story.steps) if step.heading]
    points = [
        Point(*heading, [Estimate.exact(0.25 if heading[1] == turning else 0.75)] * 6) for heading in headings
    ]
    turns = [
        Turn(point, points[n + 1], 1, Estimate.exact(0.5))
        for n, point in enumerate(points)
        if point.title == turning
    ]
    return {title: caption(story, Chances(points, turns, 1, ""), index) for index, title in headings}


def test_gisborne_has_words_for_the_lead_a_turning_point_and_a_tie_break():
    told = captions("gisborne", "Round 2", players=5, policies="sprinter", seed=2)
    assert told["Round 1"] == ["Nobody has a point yet."]
    assert told["Round 5"] == ["Seat 4 leads with 5 points."]
    assert told["Round 2"][:3] == [
        "Turning point A: by round 3, seat 2's chance goes from 25% to 75%.",
        "Seat 2 moves 10 spaces, rises to second in the race and gains 2 points.",
        "Seat 1 moves 7 spaces, drops to fourth in the race and gains 1 point.",
    ]
    assert told["The end"] == [
        "Seat 5 wins. Seats 4 and 5 are level, and a tie goes to the pawn ahead: "
        "seat 5 is on the beach and seat 4 is on space 82.",
        "In points, seat 4 has 11, seat 5 has 11, seat 3 has 9, seat 2 has 7 and seat 1 has 6.",
    ]


def test_a_turning_point_of_survive_says_what_happened():
    told = captions("survive", "Turn 33: seat 3", players=6, policies="beeline", seed=1)
    assert told["Turn 33: seat 3"][1:] == [
        "Seat 2 loses its 2.",
        "Seat 3 saves its 5, brings its 1 nearer to an exit and gains 5 points.",
        "Seat 4 loses its 4.",
        "H7, a whirlpool tile, sinks. A serpent leaves H6. A whale leaves F8. A whale comes to C6.",
    ]


def test_a_tie_break_by_explorers_saved_gives_the_counts():
    told = captions("survive", policies="beeline", settings={"ties": "most_saved"}, seed=14)
    assert told["The end"][0].endswith("the most explorers: seat 3 saved 3 and seat 4 saved 2.")


def test_the_end_names_a_handicap_and_a_tie_on_the_jetty():
    settings = {"max_rounds": 1, "start_hand": 0, "handicap": [0, 2, 2]}
    *_, end = captions("gisborne", players=3, policies="sprinter", settings=settings, seed=1).values()
    assert end == [
        "Seat 2 wins. Seats 2 and 3 are level, and a tie goes to the pawn ahead: "
        "they are on the jetty, where seat 2 is ahead in the jetty's order.",
        "In points, seat 2 has 2 (with a handicap of +2), "
        "seat 3 has 2 (with a handicap of +2) and seat 1 has 0.",
    ]
