import random
from collections import Counter

import pytest
from support.playing import decisions_by_kind
from support.positions import TEXTS, view_of
from support.structs import as_data

import meeplecarlo as mc
from meeplecarlo.analysis.inputs.toml import parse_document
from meeplecarlo.analysis.play.seating import read_seating
from meeplecarlo.analysis.play.shelf import Shelf
from meeplecarlo.reports.play.controls import GameControls
from meeplecarlo.reports.play.editor import GameEditor
from meeplecarlo.reports.play.workbench import Workbench
from meeplecarlo.sim.engine.guide import Guide
from meeplecarlo.sim.engine.registry import GAME_NAMES, extra

every_game = pytest.mark.parametrize("game", GAME_NAMES)


def workbench(game, folder):
    seating = read_seating(game)
    return Workbench(extra(seating.game, GameEditor).editor, seating, Shelf(folder, seating.game))


@every_game
def test_a_file_that_is_opened_and_saved_is_the_same_position(game, tmp_path):
    bench, typed = workbench(game, tmp_path), [text for name, text in TEXTS.items() if name.startswith(game)]
    for text in [*typed, *(decision.position() for decision in decisions_by_kind(game).values())]:
        bench.load(parse_document(text, "mine.toml"))
        bench.edit("take", "tools-tool", 1)
        assert as_data(view_of(bench.save())) == as_data(view_of(text))


@every_game
def test_whatever_is_clicked_the_page_agrees_with_advise_and_the_draft_opens_again(game, tmp_path):
    bench, chance, verdicts = workbench(game, tmp_path), random.Random(1), Counter()
    bench.load(parse_document(TEXTS[game], "mine.toml"))
    for _ in range(60):
        screen = bench.screen()
        verdicts[bool(screen["faults"])] += 1
        if screen["faults"]:
            with pytest.raises(mc.InputError) as refusal:
                view_of(bench.editor.text())
            assert str(bench.editor.check()[0][0]) in str(refusal.value)
            again = workbench(game, tmp_path)
            assert again.screen()["layers"] == screen["layers"]
            assert again.editor.text() == (tmp_path / f"{game}-draft.toml").read_text(encoding="utf-8")
            if chance.random() < 0.7:
                bench.undo()
                continue
        field = chance.choice(
            [*screen["palette"] * 6, *(f for group in screen["groups"] for f in group["fields"])]
        )
        action, choices = chance.choice(
            [("take", field["offers"]), ("remove", field.get("held")), ("put", screen["spots"])]
        )
        try:
            bench.edit(action, field["key"], chance.randrange(len(choices or [0])))
        except mc.InputError:
            assert bench.screen() == screen
    assert min(verdicts[True], verdicts[False]) > 5


def test_the_camp_card_is_played_alone(tmp_path):
    bench, played = workbench("gisborne", tmp_path), []
    [tray] = [field for field in bench.editor.fields() if field.path == ("seat", 2, "played")]
    for index in (0, 0, len(tray.offers) - 1, len(tray.offers) - 1, 1):
        bench.edit("take", "seat-2-played", index)
        played.append(bench.editor.seats[2]["played"])
    assert played[1:] == [["bronze 1"] * 2, ["camp"], ["camp"], ["bronze 2"]]


def test_a_chip_off_the_course_and_a_late_round_can_be_taken_away(tmp_path):
    bench = workbench("gisborne", tmp_path)
    bench.load(
        bench.editor.text().replace("6 = 1", "6 = 1, 90 = 2").replace("you = 1", "you = 1\nround = 9999")
    )
    tools = [offer["words"] for offer in bench.screen()["palette"][0]["offers"]]
    bench.edit("take", "round", 0)
    assert "only on a map space" in bench.screen()["faults"][0]
    bench.edit("take", "tools-tool", tools.index("remove a chip"))
    bench.edit("put", "", max(bench.screen()["spots"]))
    assert bench.screen()["faults"] == []


def test_a_fault_names_and_marks_the_field_to_fill(tmp_path):
    bench = workbench("survive", tmp_path)
    assert bench.screen()["faults"] == ["The table is empty so far."]
    bench.load(TEXTS["survive"].replace("you = 2", 'you = 2\ndecision = "creature"'))
    screen = bench.screen()
    marked = [field["label"] for group in screen["groups"] for field in group["fields"] if field["isAtFault"]]
    assert (screen["faults"], marked) == (['A "creature" decision needs "The die shows".'], ["The die shows"])


def test_one_fault_of_survive_does_not_hide_another(tmp_path):
    bench = workbench("survive", tmp_path)
    bench.load(
        TEXTS["survive"].replace('"E3 H4"', '"G4"').replace("G1 G5", "E4").replace("D4 D6", "D4 D6 D5 J4")
    )
    screen = bench.screen()
    assert [screen["spots"][spot]["name"] for spot in screen["marked"]] == ["E4", "G4"]
    assert len(screen["faults"]) == 3


def test_your_pieces_go_with_you_to_another_seat(tmp_path):
    bench = workbench("survive", tmp_path)
    bench.load(TEXTS["survive"])
    seats = dict(bench.editor.seats)
    bench.edit("take", "you", 0)
    assert list(bench.editor.seats.values()) == [seats[2], seats[3], seats[4], seats[1]]


@every_game
def test_every_option_is_offered_or_has_a_twin_that_is(game):
    for decision in decisions_by_kind(game).values():
        match, state = decision._story.match, decision._story.state_at(decision)
        witness = extra(match.game, Guide).witness(match.game, match.settings, state, state.seat, True)
        controls = extra(match.game, GameControls).controls(match.settings, witness.seen(state))
        offers = list(controls.offers(witness, witness.seen(state), decision.options))
        assert {decision.labels[offer.option] for offer in offers} == set(decision.labels)
        assert len({offer.words for offer in offers}) == len(offers)
