import base64
import json
import signal
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.command_line import run_here, start, wait_until
from support.pig import PIG
from support.playing import Visitor, few_playouts, table  # noqa: F401
from support.positions import TEXTS

import meeplecarlo as mc
from meeplecarlo.analysis.runs.progress import watcher
from meeplecarlo.server.jobs import Jobs, Stale
from meeplecarlo.server.routes import MOST_BYTES

MOVE = json.dumps({"at": 0, "option": 1})


@pytest.fixture(scope="module")
def untouched(tmp_path_factory):
    """No test that uses it may change the game."""
    folder = tmp_path_factory.mktemp("games")
    with table("gisborne", folder, seed=1) as visitor:
        before = visitor.screen(), (folder / "gisborne-1.toml").read_bytes()
        yield visitor
        assert (visitor.screen(), (folder / "gisborne-1.toml").read_bytes()) == before


@pytest.mark.parametrize(
    "path", ["", "play.js", "play.css", "game/screen", "game/progress", "position/screen"]
)
def test_every_request_needs_the_token(untouched, path):
    assert untouched.request("GET", path)[0] == 200
    for root in ("/", "/wrong/", untouched.root[:-2] + "/", "/%C3%A9/"):
        status, text = untouched.request("GET", root + path)
        assert status == 403 and b"whole address" in text


@pytest.mark.parametrize(
    "headers",
    [{"Host": "example.com"}, {"Host": "127.0.0.1:1"}, {"Origin": "http://example.com"}, {"Origin": "null"}],
    ids=str,
)
def test_a_foreign_host_or_origin_is_refused(untouched, headers):
    assert untouched.request("POST", "game/move", MOVE, headers)[0] == 403
    assert untouched.request("GET", "", None, {"Origin": f"http://127.0.0.1:{untouched.port}"})[0] == 200


@pytest.mark.parametrize("path", ["gisborne-1.toml", "../gisborne-1.toml", "play.html", "%2e%2e/cli.py"])
def test_no_file_is_served_by_its_path(untouched, path):
    assert untouched.request("GET", path)[0] == 404


def test_a_request_has_a_size_limit(untouched):
    assert untouched.request("POST", "game/move", b"", {"Content-Length": str(MOST_BYTES + 1)})[0] == 413
    assert untouched.request("POST", "game/move", iter([MOVE.encode(), b" " * MOST_BYTES]))[0] == 413


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ('{"at": 0, "option": 999}', 400, "not a legal move"),
        ('{"at": 0, "option": -1}', 400, "not a legal move"),
        ('{"at": 7, "option": 0}', 409, "has moved on"),
        ('{"at": 0, "option": true}', 400, "option: Input should be a valid integer"),
        ('{"at": 0}', 400, "option: Missing"),
        ('{"at": 0, "option": 0, "self": 1}', 400, "self: Unexpected"),
        ('{"at": 0, "option": 0, "\\ud800": 1}', 400, "not understood"),
        ("[0]", 400, "one JSON object"),
        ("[" * 100_000, 400, "one JSON object"),
        (b"\xff", 400, "one JSON object"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_move_gets_a_clear_answer(untouched, body, status, words):
    found, answer = untouched.request("POST", "game/move", body)
    assert found == status and words in json.loads(answer)["error"]


def test_what_cannot_be_done_now_is_refused(untouched):
    assert "no move to take back" in untouched.ask("game/back", 400, at=0)["error"]
    assert "no finished game 1" in untouched.ask("game/review", 400, number=1)["error"]
    assert "seats are 1 to 4" in untouched.ask("game/deal", 400, at=0, seat=5)["error"]
    assert (
        "no such thing" in untouched.ask("position/edit", 400, at=0, action="put", key="", index=99)["error"]
    )
    assert untouched.request("GET", "game/move")[0] == 405


def test_an_opened_position_runs_no_file(untouched, tmp_path):
    (file := tmp_path / "other.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')", encoding="utf-8")
    for game, words in ((file.as_posix(), "other.py, not Gisborne"), ("survive", "Survive, not Gisborne")):
        data = base64.b64encode(TEXTS["gisborne"].replace('"gisborne"', f'"{game}"').encode()).decode()
        error = untouched.ask("position/load", 400, at=0, name="mine.toml", data=data)["error"]
        assert error.startswith("mine.toml") and words in error
    assert not (tmp_path / "ran").exists()


def test_of_the_same_move_sent_at_once_one_is_made(tmp_path):
    with table("gisborne", tmp_path, seed=1) as visitor, ThreadPoolExecutor(4) as pool:
        statuses = pool.map(lambda _: visitor.request("POST", "game/move", MOVE)[0], range(4))
        assert sorted(statuses) == [200, 409, 409, 409]
        assert visitor.screen()["moves"] == 1


def test_a_bots_fault_is_told_in_the_terminal_and_not_on_the_page(tmp_path, caplog):
    @mc.policy("gisborne", compiled=False)
    def frail(view, options, params, rng):
        if view.round > 1:
            raise ValueError(f"I hold {view.hand.tolist()}")
        return 0

    with table("gisborne", tmp_path, policies=[frail], seed=1) as visitor:
        screen = visitor.play(offer=0)
        assert "A bot failed" in screen["fault"] and "I hold" in caplog.text
        assert not any(b"I hold" in body for *_, body in visitor.heard)
        assert visitor.ask("game/back", at=screen["at"])["question"]


def test_a_picture_that_fails_stops_the_game_and_doubles_no_move(tmp_path, caplog):
    picture = "\n\ndef picture(game):\n    return 1 // (game.banked[1] == 0)\n"
    (file := tmp_path / "pig.py").write_text(PIG.source.path.read_text("utf-8") + picture, "utf-8")
    with table(file, tmp_path, seed=1) as visitor:
        screen = visitor.play(offer=0)
        assert "file failed" in screen["fault"] and "picture divided by zero" in caplog.text
        assert screen["at"] == screen["moves"] and visitor.screen() == screen


def test_slow_work_shows_its_progress_is_shared_and_can_be_dropped():
    jobs, may_end, runs = Jobs(), threading.Event(), []

    def work():
        runs.append(job := watcher.get())
        job.expect(10)
        job.advance(4)
        may_end.wait()
        job.advance(6)
        return "done"

    with ThreadPoolExecutor(3) as pool:
        dropped = pool.submit(jobs.run, "hint", 1, work)
        wait_until(lambda: jobs.progress() == {"hint": {"done": 4, "total": 10, "notice": ""}})
        shared = [pool.submit(jobs.run, "hint", 2, work) for _ in range(2)]
        wait_until(lambda: len(runs) == 2)
        may_end.set()
        assert [each.result() for each in shared] == ["done", "done"]
        assert isinstance(dropped.exception(), Stale)
    assert len(runs) == 2 and jobs.progress() == {}


def test_the_command_goes_on_after_a_kill_and_ends_at_ctrl_c(tmp_path):
    words, addresses, screens = ("play", "survive", "--seat", 3, "--no-browser"), [], []
    for moves, ending in ((7, signal.SIGKILL), (0, signal.SIGINT)):
        with start(*words, cwd=tmp_path) as process:
            try:
                addresses.append(process.stdout.readline().strip())
                screens.append(Visitor(addresses[-1]).play(moves) | {"at": 0})
                assert "another process" in run_here(*words, status=2, cwd=tmp_path).stderr
            finally:
                process.send_signal(ending)
            out, err = process.communicate(timeout=60)
    assert (process.returncode, out) == (130, "") and "Traceback" not in err
    assert screens[0] == screens[1] and screens[0]["moves"] == 7
    assert all(each.startswith("http://127.0.0.1:") for each in addresses)
    assert addresses[0].split("/")[3] != addresses[1].split("/")[3]
    assert [file.name for file in (tmp_path / "survive-games").glob("*.toml")] == ["survive-1.toml"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["gisborne", "--seat", "5"], "the seats are 1 to 4"),
        (["gisborne", "--players", "3", "--policies", "expert,random,sprinter"], "2 seats beside yours"),
        (["gisborne", "--port", "70000"], "--port must be"),
        (["gisborne", "--playbook", "expert"], "has no tips"),
        (["gisborne", "--position", "none.toml"], "no such file"),
        ([PIG.written, "--position", "none.toml"], "cannot be set up by clicking"),
    ],
)
def test_bad_options_get_one_message_and_make_no_folder(words, message, tmp_path):
    words = [PIG.source.path if word == PIG.written else word for word in words]
    assert message in run_here("play", *words, "--no-browser", status=2, cwd=tmp_path).stderr
    assert list(tmp_path.iterdir()) == []


def test_a_port_that_is_taken_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert (
            f"cannot listen on port {port}"
            in run_here("play", "gisborne", "--port", port, status=2, cwd=tmp_path).stderr
        )
