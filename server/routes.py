"""Each action at its address. The page's files are made once, so no request names a file."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any, Final

from pydantic import ConfigDict, ValidationError, validate_call
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route

from ..reports.pages import render_page
from ..reports.play.screens import Json
from ..sim.errors import InputError, PlayError
from ..sim.words import opening
from .actions import GameActions, PositionActions, report_fault
from .jobs import Stale

MOST_BYTES: Final = 256 * 1024  # in a request's body
_SCRIPTS: Final = (
    "play.js",
    "play-wire.js",
    "play-board.js",
    "play-game.js",
    "play-help.js",
    "play-position.js",
)


def _json(data: Json, status: int = 200) -> Response:
    return Response(json.dumps(data, separators=(",", ":")), status, media_type="application/json")


def _refusal(message: str, status: int) -> Response:
    """A file's name keeps its case."""
    return _json({"error": opening(message) if message.partition(" ")[0].isalpha() else message}, status)


def _answer(action: Callable[..., Json], body: bytes) -> Response:
    try:
        arguments = json.loads(body or b"{}")
    except (ValueError, RecursionError):
        arguments = None
    if not isinstance(arguments, dict):
        return _refusal("a request must be one JSON object.", 400)
    try:
        return _json(action(**arguments))
    except ValidationError as invalid:
        first = invalid.errors()[0]
        what = ": ".join(map(str, [*first["loc"][:1], first["msg"]]))
        return _refusal(f"the request is not understood. {what}.", 400)
    except PlayError as fault:
        report_fault(fault)
        return _refusal("a bot, a tip or the game's file failed. The terminal says why.", 500)
    except InputError as error:
        return _refusal(str(error), 409 if isinstance(error, Stale) else 400)
    except OSError as error:
        return _refusal(str(error), 500)


def _route(folder: str, action: Callable[..., Json], method: str) -> Route:
    checked = validate_call(config=ConfigDict(strict=True))(action)

    async def respond(request: Request) -> Response:
        try:
            return await run_in_threadpool(_answer, checked, await request.body())
        except ClientDisconnect:
            return Response(status_code=400)

    return Route(f"/{folder}/{action.__name__}", respond, methods=[method])


def _file(path: str, template: str, kind: str, **values: Any) -> Route:
    text = render_page(template, **values).encode(errors="backslashreplace")
    return Route(path, lambda request: Response(text, media_type=f"text/{kind}"))


def application(
    token: str, game: GameActions, position: PositionActions | None, begins_set_up: bool
) -> Starlette:
    page = {"title": game.practice.seating.game.title, "most_bytes": MOST_BYTES}
    routes = [
        _file("/", "play.html", "html", **page, has_editor=bool(position), begins_set_up=begins_set_up),
        _file("/play.css", "play.css", "css"),
        *(_file(f"/{name}", name, "javascript") for name in _SCRIPTS),
    ]
    asking = (game.hint, game.tips, game.coach, game.review)
    routes += [_route("game", action, "GET") for action in (game.screen, game.past, game.progress)]
    routes += [
        _route("game", action, "POST")
        for action in (game.move, game.back, game.deal, game.open, game.remind, *asking)
    ]
    if position:
        changes = (position.edit, position.undo, position.clear, position.load, position.copy)
        routes += [_route("position", position.screen, "GET")]
        routes += [
            _route("position", action, "POST")
            for action in (*changes, position.save, position.advise, position.play)
        ]
    return Starlette(routes=[Mount(f"/{token}", routes=routes)], max_body_size=MOST_BYTES)
