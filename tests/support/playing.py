"""A table of `play` in this process, and a visitor who sends what its page would."""

import json
from contextlib import contextmanager
from functools import cache
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

import meeplecarlo as mc
from meeplecarlo.analysis.play.seating import read_seating
from meeplecarlo.server.serving import serving
from meeplecarlo.sim.engine.game import find_game

# Under these the rarer decisions come up.
_LIVELY = {
    "gisborne": {"river_limit": 4},
    "survive": {
        "boat_seats": 1,
        "range": {"shark": 6},
        "die": {"shark": 6},
        "backs": {"beach": {"dolphin": 1, "wind": 1, "whale": 1, "boat": 3, "repel_shark": 4}},
    },
}


class Visitor:
    def __init__(self, address, practice=None):
        self.address, self.practice = address, practice
        self.port, self.root = urlsplit(address).port, urlsplit(address).path
        self.heard = []

    def request(self, method, path, body=None, headers=None):
        """The status and the body. A path that begins with a slash leaves out the token."""
        connection = HTTPConnection("127.0.0.1", self.port)
        try:
            connection.request(
                method, path if path.startswith("/") else self.root + path, body, headers or {}
            )
            response = connection.getresponse()
            self.heard.append((response.status, response.getheaders(), answer := response.read()))
        finally:
            connection.close()
        return response.status, answer

    def ask(self, path, status=200, **body):
        found, answer = self.request("POST", path, json.dumps(body)) if body else self.request("GET", path)
        assert found == status, answer
        return json.loads(answer)

    def screen(self):
        return self.ask("game/screen")

    def play(self, moves=10_000, offer=-1):
        """Takes the offer at this place, so many times or to the end."""
        screen = self.screen()
        while screen["question"] and moves:
            option = screen["question"]["offers"][offer]["option"]
            screen, moves = self.ask("game/move", at=screen["at"], option=option), moves - 1
        return screen


@contextmanager
def table(game, out, position=None, playbook=None, **options):
    with serving(read_seating(game, **options), out=out, position=position, playbook=playbook) as served:
        yield Visitor(served.address, served.practice)


@cache
def decisions_by_kind(game):
    """One of each kind, from games of `expert`."""
    found, number = {}, 0
    while len(found) < len(find_game(game).decisions):
        number += 1
        for decision in mc.replay(game, seed=1, number=number, settings=_LIVELY[game]).decisions:
            found.setdefault(decision.kind, decision)
    return found


@pytest.fixture
def few_playouts(monkeypatch, kept_beliefs):
    """The defaults are sized for a person's patience."""
    monkeypatch.setattr("meeplecarlo.analysis.advise.play._MOST_GAMES", 20)
    monkeypatch.setattr("meeplecarlo.analysis.review.judging._MOST_GAMES", 4)
    monkeypatch.setattr("meeplecarlo.analysis.advise.contest._PILOT_GAMES", 2)
