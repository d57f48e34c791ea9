"""Opens the table, and serves it on a thread of its own, so that Ctrl-C waits for nothing."""

from __future__ import annotations

import logging
import os
import secrets
import socket
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Final

import uvicorn

from ..analysis.inputs import PathLike, user_path
from ..analysis.inputs.numbers import whole_number
from ..analysis.play.coach import Coach, read_tips
from ..analysis.play.play import Practice
from ..analysis.play.seating import Seating
from ..analysis.play.shelf import opened
from ..analysis.runs.session import Session
from ..reports.play.editor import GameEditor
from ..reports.play.workbench import Workbench, read_editor
from ..sim.engine.registry import extra
from ..sim.errors import InputError
from ..sim.names import quoted
from .actions import GameActions, PositionActions
from .guard import HOST, Guard
from .jobs import Jobs
from .routes import application

_LAST_PORT: Final = 65_535


@dataclass(frozen=True)
class Served:
    address: str
    practice: Practice
    thread: threading.Thread

    def wait(self) -> None:
        """In short spells, since on Windows a long one is deaf to Ctrl-C."""
        while self.thread.is_alive():
            self.thread.join(0.1)


def _listen(port: int | str | None) -> socket.socket:
    number = 0 if port is None else whole_number(port)
    if number is None or not 0 <= number <= _LAST_PORT:
        raise InputError(f"--port must be a whole number up to {_LAST_PORT}, not {quoted(str(port))}.")
    try:
        listener = socket.create_server((HOST, number))
    except OSError as error:
        why = os.strerror(error.errno or 0)
        raise InputError(
            f"cannot listen on port {number}: {why}. Leave out --port to get a free one."
        ) from None
    # Else an answer's body may wait 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


@contextmanager
def serving(
    seating: Seating,
    *,
    out: PathLike | None = None,
    port: int | str | None = None,
    position: PathLike | None = None,
    playbook: PathLike | None = None,
    workers: int | str | None = None,
) -> Iterator[Served]:
    game, jobs, token = seating.game, Jobs(), secrets.token_urlsafe(24)
    coach, editor = Coach(read_tips(game, playbook), workers), extra(game, GameEditor).editor
    if position is not None and editor is None:
        raise InputError(f"a position of {game.title} cannot be set up by clicking. advise reads it.")
    given = read_editor(editor, seating, position) if editor and position is not None else None
    with ExitStack() as stack:
        session, listener = stack.enter_context(Session(workers=workers)), stack.enter_context(_listen(port))
        shelf = stack.enter_context(opened(user_path(f"{game.name}-games" if out is None else out), game))
        bench = Workbench(editor, seating, shelf, given) if editor else None
        session.compile(game, [], seating.bots)
        actions = GameActions(session.off_thread(Practice, seating, shelf, workers), coach, jobs)
        app = application(
            token, actions, PositionActions(bench, actions, jobs) if bench else None, position is not None
        )
        compiler, number = logging.getLogger("meeplecarlo.compile"), listener.getsockname()[1]
        compiler.addHandler(jobs)
        stack.callback(compiler.removeHandler, jobs)
        config = uvicorn.Config(
            Guard(app, number, token),
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            date_header=False,
        )
        server = uvicorn.Server(config)
        # The server closes its own copy, in its own time.
        thread = threading.Thread(target=server.run, args=([listener.dup()],), daemon=True)
        thread.start()
        stack.callback(setattr, server, "should_exit", True)
        yield Served(f"http://{HOST}:{number}/{token}/", actions.practice, thread)
