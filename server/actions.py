"""What the page can ask for. A request says `at` which version of the game or position it was made."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

from pydantic import Base64Bytes, Strict

from ..analysis.advise.play import advise
from ..analysis.inputs.positions import write_position
from ..analysis.inputs.toml import parse_document
from ..analysis.play.bout import Bout
from ..analysis.play.coach import SEED, Coach
from ..analysis.play.play import Practice
from ..analysis.play.seating import read_seat
from ..analysis.replay.story import Decision
from ..reports.play import answers
from ..reports.play.screens import Json, game_screen
from ..reports.play.workbench import Workbench
from ..sim.errors import InputError, PlayError
from ..sim.names import printable
from ..sim.reading import from_here, text_of
from .jobs import Jobs, Stale

log = logging.getLogger("meeplecarlo.play")


def report_fault(fault: PlayError) -> None:
    """In the terminal alone, since it may tell what a rival sees."""
    for line in str(fault).split("\n"):
        log.warning("%s", line)


class _Versioned:
    """Counts the changes, and drops the slow work that each outdates."""

    def __init__(self, what: str, draw: Callable[[], Json], jobs: Jobs, job: str) -> None:
        self._what, self._draw, self._jobs, self._job = what, draw, jobs, job
        self.at, self.lock = 0, threading.RLock()

    def screen(self) -> Json:
        with self.lock:
            return self._draw() | {"at": self.at}

    @contextmanager
    def reading(self, at: int) -> Iterator[None]:
        with self.lock:
            if at != self.at:
                raise Stale(
                    f"the {self._what} has moved on, by a second click or in another tab. Nothing was done."
                )
            yield

    def change(self, at: int, work: Callable[[], None]) -> Json:
        """Only a refusal is sure to have changed nothing."""
        with self.reading(at):
            self.at += 1
            try:
                work()
            except InputError:
                self.at -= 1
                raise
            self._jobs.drop(self._job)
            return self.screen()


class GameActions:
    def __init__(self, practice: Practice, coach: Coach, jobs: Jobs) -> None:
        self.practice, self._coach, self._jobs = practice, coach, jobs
        self.version = _Versioned("game", self._draw, jobs, "hint")
        self._reported: PlayError | None = None

    def _draw(self) -> Json:
        screen, fault = game_screen(self.practice), self.practice.bout.fault
        if fault and fault is not self._reported:
            report_fault(fault)
        self._reported = fault
        return screen

    def screen(self) -> Json:
        return self.version.screen()

    def move(self, at: int, option: int) -> Json:
        return self.version.change(at, lambda: self.practice.move(option))

    def back(self, at: int) -> Json:
        return self.version.change(at, self.practice.take_back)

    def deal(self, at: int, seat: int) -> Json:
        you = read_seat(seat, self.practice.seating.players)
        return self.version.change(at, lambda: self.practice.deal(you))

    def open(self, at: int, number: int) -> Json:
        return self.version.change(at, lambda: self.practice.open(number))

    def remind(self, at: int, wanted: bool) -> Json:
        with self.version.reading(at):
            self.practice.remind(wanted)
            return self.screen()

    def _asked(self, at: int, option: int = 0) -> tuple[Bout, Decision]:
        """A decision never changes, so the game can go on while it is weighed."""
        with self.version.reading(at):
            return self.practice.bout, self.practice.asked(option)

    def hint(self, at: int) -> Json:
        asked = self._asked(at)
        return answers.advice_answer(self._jobs.run("hint", at, lambda: self._coach.hint(*asked)))

    def tips(self, at: int) -> Json:
        asked = self._asked(at)
        if not self._coach.tips:
            return {}
        tips, left = self._jobs.run("tips", at, lambda: self._coach.deciding_tips(*asked))
        return answers.tips_answer(*asked, tips, left)

    def coach(self, at: int, option: int) -> Json:
        asked = self._asked(at, option)
        blunder = self._jobs.run("coach", (at, option), lambda: self._coach.blunder(*asked, option))
        return answers.warning_answer(*asked, blunder)

    def review(self, number: int) -> Json:
        self.practice.check_finished(number)
        found = self._jobs.run(f"review-{number}", 0, lambda: self.practice.review(number))
        with self.version.lock:
            self.practice.keep(number, found)
        return answers.review_answer(found)

    def past(self) -> Json:
        with self.version.lock:
            return answers.past_answer(self.practice)

    def progress(self) -> Json:
        return self._jobs.progress()


class PositionActions:
    def __init__(self, bench: Workbench, game: GameActions, jobs: Jobs) -> None:
        self._bench, self._game, self._jobs = bench, game, jobs
        self._version = _Versioned("position", bench.screen, jobs, "advice")

    def screen(self) -> Json:
        return self._version.screen()

    def edit(self, at: int, action: str, key: str, index: int) -> Json:
        return self._version.change(at, lambda: self._bench.edit(action, key, index))

    def undo(self, at: int) -> Json:
        return self._version.change(at, self._bench.undo)

    def clear(self, at: int) -> Json:
        return self._version.change(at, self._bench.clear)

    def load(self, at: int, name: str, data: Annotated[Base64Bytes, Strict(False)]) -> Json:
        """The name is only for messages."""
        document = parse_document(text_of(data, printable(name)), name)
        return self._version.change(at, lambda: self._bench.load(document))

    def copy(self, at: int) -> Json:
        """From the game under way."""
        with self._game.version.lock:
            match, view = self._game.practice.bout.match, self._game.practice.asked().view
        text = write_position(match.game, match.settings, view)
        return self._version.change(at, lambda: self._bench.load(text))

    def save(self, at: int) -> Json:
        with self._version.reading(at):
            return {"file": str(from_here(self._bench.save()))}

    def advise(self, at: int) -> Json:
        """On the saved file, and so the very advice of the command."""
        file, workers = self.save(at)["file"], self._game.practice.workers
        advice = self._jobs.run("advice", at, lambda: advise(file, seed=SEED, workers=workers))
        return answers.advice_answer(advice) | {"file": file}

    def play(self, at: int) -> Json:
        game, bench = self._game, self._bench
        with self._version.reading(at), game.version.lock:
            return game.version.change(
                game.version.at, lambda: game.practice.play_on(bench.possible(), bench.editor.settings)
            )
