import json
import re
import shutil
from pathlib import Path

import pytest
from support.pig import PIG
from support.playing import few_playouts, table  # noqa: F401
from support.positions import TEXTS

import meeplecarlo as mc
from meeplecarlo.analysis.play import coach
from meeplecarlo.sim.policies.bots import Bots
from meeplecarlo.sim.policies.playbook import allowed_by

FORMATS = Path(__file__).parents[2] / "formats"
pytestmark = pytest.mark.usefixtures("few_playouts")


def without_version(screen):
    return screen | {"at": 0, "takenBack": 0}


def test_the_bots_take_the_other_seats_in_order(tmp_path):
    with table(
        "gisborne", tmp_path, seat=2, policies="sprinter,random:label=you,expert", players=5
    ) as visitor:
        assert visitor.practice.bout.labels == ["sprinter", "you", "you (2)", "expert", "expert"]
        screen = visitor.ask("game/deal", at=0, seat=5)
        assert [seat["label"] for seat in screen["seats"]] == [
            "sprinter",
            "you (2)",
            "expert",
            "expert",
            "you",
        ]
        assert screen["number"] == 1  # a game with no move is not kept


def test_a_move_taken_back_is_in_the_record_and_gets_the_same_replies(tmp_path):
    with table("gisborne", tmp_path, seat=3, policies="random", seed=1) as visitor:
        before, after = visitor.play(2), visitor.play(1)
        number = visitor.practice.bout.made[-1].number
        assert without_version(visitor.ask("game/back", at=after["at"])) == without_version(before)
        assert f"taken_back = [{number}]" in (tmp_path / "gisborne-1.toml").read_text(encoding="utf-8")
        assert without_version(visitor.play(1)) == without_version(after)
        assert "game is over" in visitor.ask("game/back", 400, at=visitor.play()["at"])["error"]


def test_a_restart_changes_nothing_even_for_a_bot_with_a_memory(tmp_path):
    @mc.policy("gisborne", compiled=False)
    def counting(view, options, params, rng, memory):
        memory[0] += 1
        return (int(memory[0]) + mc.random_below(rng, 2)) % len(options)

    ends = []
    for folder, spells in (("whole", [9]), ("broken", [4, 5])):
        for moves in spells:
            with table("gisborne", tmp_path / folder, policies=[counting], seed=1) as visitor:
                visitor.play(moves)
        ends.append((tmp_path / folder / "gisborne-1.toml").read_text(encoding="utf-8"))
    assert ends[0] == ends[1]


def test_other_options_begin_another_game_and_a_reviewed_one_is_not_taken_up(tmp_path):
    def opens(moves, review=False, **options):
        with table(PIG, tmp_path, seed=2, settings={"goal": 40}, **options) as visitor:
            screen = visitor.screen()
            visitor.play(moves, offer=-1)
            if review:
                visitor.ask("game/review", number=screen["number"])
            return screen["number"], screen["moves"]

    assert [opens(1), opens(1, seat=2), opens(0), opens(0, seat="2")] == [(1, 0), (2, 0), (1, 1), (2, 1)]
    assert [opens(10_000)[0], opens(0, review=True)[0], opens(0)[0]] == [1, 1, 3]
    assert list(tmp_path.glob("*.old*")) == []


def test_a_game_that_was_left_can_go_on_and_each_has_a_seed_of_its_own(tmp_path):
    with table("gisborne", tmp_path) as visitor:
        left = visitor.play(2)
        visitor.ask("game/deal", at=left["at"], seat=2)
        assert [row["can"] for row in visitor.ask("game/past")["rows"]] == ["", "open"]
        assert without_version(visitor.ask("game/open", at=left["at"] + 1, number=1)) == without_version(left)
        assert len({record.match.seed for record in visitor.practice.shelf.records.values()}) == 2


def test_no_file_of_yours_is_lost(tmp_path, caplog):
    (damaged := tmp_path / "gisborne-1.toml").write_text("game = [", encoding="utf-8")
    with table("gisborne", tmp_path, seed=1) as visitor:
        assert visitor.screen()["number"] == 2 and "gisborne-1.toml, line 1" in caplog.text
        (tmp_path / "gisborne-2.toml").write_text("mine", encoding="utf-8")
        visitor.play(1)
    assert damaged.read_text(encoding="utf-8") == "game = ["
    assert (tmp_path / "gisborne-2.old.toml").read_text(encoding="utf-8") == "mine"
    assert mc.replay(tmp_path / "gisborne-2.toml").decisions[0].choice is not None


def test_what_you_wrote_into_a_file_between_two_starts_is_kept(tmp_path):
    def visit():
        with table("gisborne", tmp_path, seed=1) as visitor:
            visitor.play(1)
            visitor.ask("position/edit", at=0, action="take", key="hand", index=0)
        return {file.name: file.read_text(encoding="utf-8") for file in tmp_path.glob("*.toml")}

    visit()
    texts = visit()
    assert sorted(texts) == ["gisborne-1.toml", "gisborne-draft.toml"]
    for name, text in texts.items():
        (tmp_path / name).write_text(f"{text}# mine", encoding="utf-8")
    after = visit()
    assert all(after[name.replace(".", ".old.")] == f"{text}# mine" for name, text in texts.items())


def test_a_given_position_does_not_replace_your_draft(tmp_path):
    with table("gisborne", tmp_path, position=TEXTS["gisborne"]) as visitor:
        given = visitor.ask("position/screen")["groups"]
        edited = visitor.ask("position/edit", at=0, action="take", key="seat-1-boxed", index=9)["groups"]
    draft = (tmp_path / "gisborne-draft.toml").read_bytes()
    with table("gisborne", tmp_path, position=TEXTS["gisborne"]) as visitor:
        screen = visitor.ask("position/screen")
        assert screen["groups"] == given != edited and "Undo brings back" in screen["prompt"]
        assert visitor.ask("position/undo", at=0)["groups"] == edited
    with table("gisborne", tmp_path, position=TEXTS["gisborne"]) as visitor:
        visitor.ask("position/clear", at=0)
    assert (tmp_path / "gisborne-draft.old.toml").read_bytes() == draft


def test_a_game_from_a_position_is_kept_and_its_board_holds_a_long_course(tmp_path, caplog):
    position = """game = "gisborne"
        you = 1
        hand = "gold 4"
        tiles = ["%s", "%s", "%s"]
        seat = { 1 = { space = 0 }, 2 = { space = 70, cards = 1 }, 3 = { space = 1, cards = 1 } }"""
    with table("gisborne", tmp_path, position=position % (("M" + "." * 35,) * 3), seed=1) as visitor:
        dealt, screen = visitor.screen(), visitor.ask("position/play", at=0)
        assert screen["board"]["box"][3] > dealt["board"]["box"][3]
        notices = len(caplog.records)
        assert visitor.ask("game/back", at=visitor.play(1)["at"])["question"]
        assert len(caplog.records) == notices > 0
        visitor.ask("position/play", at=0)
        assert visitor.ask("game/deal", at=visitor.screen()["at"], seat=1)["number"] == 3


@pytest.mark.parametrize("damage", ["", "[" * 100_000], ids=["deleted", "nested"])
def test_a_summary_that_is_lost_comes_back_with_the_review(damage, tmp_path):
    with table(PIG, tmp_path, seed=2, settings={"goal": 20}) as visitor:
        visitor.play()
        visitor.ask("game/review", number=1)
        past, file = visitor.ask("game/past"), tmp_path / "pig-1.review.json"
        file.write_text(damage, encoding="utf-8") if damage else file.unlink()
        assert visitor.ask("game/past")["rows"][0]["lost"] is None
        visitor.ask("game/review", number=1)
        assert visitor.ask("game/past") == past


def test_a_move_that_cannot_be_saved_is_not_made(tmp_path, monkeypatch):
    def full(files):
        raise OSError(28, "No space left on device")

    with table("gisborne", tmp_path, seed=1) as visitor:
        monkeypatch.setattr("meeplecarlo.analysis.play.shelf.write_whole", full)
        assert "No space left" in visitor.ask("game/move", 500, at=0, option=1)["error"]
        assert visitor.screen()["moves"] == 0


def test_your_values_lie_face_down_until_you_ask(tmp_path):
    with table("survive", tmp_path, seed=1) as visitor:
        hidden = visitor.play(24)
        shown = visitor.ask("game/remind", at=hidden["at"], wanted=True)

    def values(screen):
        drawn = "".join(screen["layers"][layer] for layer in screen["frames"][-1]["layers"])
        words = json.dumps([screen["steps"], screen["question"]["offers"], screen["frames"][-1]["seats"]])
        return sorted(re.findall(r">(\d)<", drawn)), re.findall(r"(?:the|an?|'s) \d\b", words)

    assert values(hidden) == ([], [])
    assert values(shown)[0] == list("1112233456") and values(shown)[1]


def test_a_position_shows_your_values_and_the_next_deal_does_not(tmp_path):
    with table("survive", tmp_path, position=TEXTS["survive"]) as visitor:
        assert visitor.ask("position/play", at=0)["reminded"]
    with table("survive", tmp_path) as visitor:
        assert visitor.screen()["reminded"] and not visitor.ask("game/deal", at=0, seat=1)["reminded"]
    assert list(tmp_path.glob("*.old*")) == []


def test_the_tips_are_those_that_leave_what_the_playbook_would_play(tmp_path):
    with table("survive", tmp_path, seed=1) as visitor:
        first = visitor.ask("game/tips", at=0)
        assert (first["tips"], first["leave"]) == (
            ["Place your lowest explorers first."],
            "That leaves: pick a 1.",
        )
        visitor.play(23)
        bout = visitor.practice.bout
        game, decision = bout.match.game, bout.asked
        bots = Bots(game, bout.match.settings, bout.state)
        whole = allowed_by(bots.address(game.policies["playbook"]), decision.view, decision.options)
        tips, left = coach.Coach(coach.read_tips(game, None)).deciding_tips(bout, decision)
        assert tips and left == whole


def test_the_coach_lets_the_best_option_pass(tmp_path):
    with table(
        "gisborne", tmp_path, position=Path(__file__).parents[3] / "examples/positions/gisborne.toml"
    ) as visitor:
        screen = visitor.ask("position/play", at=0)
        offers = {offer["words"].partition(":")[0]: offer["option"] for offer in screen["question"]["offers"]}
        assert visitor.ask("game/coach", at=screen["at"], option=offers["play bronze 1"]) == {"warning": None}
        assert visitor.ask("game/coach", at=screen["at"], option=offers["play gold 4"])["warning"]


def test_the_kept_files_of_format_1_still_open(tmp_path):
    shutil.copytree(FORMATS / "games-1", tmp_path, dirs_exist_ok=True)
    assert mc.replay(tmp_path / "survive-1.toml").story.count("Start: from a position") == 1
    findings = mc.review(tmp_path / "survive-1.toml", policies="expert", playouts=2).findings
    assert "Seat 2 (you)" in findings[1] and any(each.startswith("At the start") for each in findings)
    with table("gisborne", tmp_path, seat=2, seed=1) as visitor:
        past, summary = (
            visitor.ask("game/past"),
            json.loads((tmp_path / "gisborne-1.review.json").read_bytes()),
        )
        assert visitor.screen()["number"] == 2 and visitor.screen()["moves"] == 3
        assert past["rows"][1]["lost"].startswith(f"{summary['lost']['estimate'] * 100:.1f} (")
        assert past["rows"][1]["note"] == f"Seat 2 against expert; 1 move taken back; {summary['graded']}."
        assert visitor.ask("position/screen")["faults"] == [
            "Two pawns are on space 3. Only the jetty and the beach are shared."
        ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("you = 2\ncommand", "you = 5\ncommand", r"no \[seat.5\]"),
        ('"E3"', '"G4"', r"line \d+: G4 is a mountain"),
    ],
)
def test_a_record_with_a_wrong_seat_or_position_is_refused(old, new, message):
    text = (FORMATS / "games-1" / "survive-1.toml").read_text(encoding="utf-8")
    with pytest.raises(mc.InputError, match=message):
        mc.replay(text.replace(old, new))
