"""Counts the decisions of each kind that reach one policy, at the engine's own speed."""

from __future__ import annotations

from typing import Any

from ..engine.loop import Bot, Mind, Opaque
from ..kernels.kernel import address_of, kernel, struct_at
from ..kernels.structs import Int, Records, Struct, new_records
from ..native.cache import entry_point
from ..native.calls import Argument, call
from .match import Match


class _Turnstile(Struct):
    code = Int()
    params = Int()
    count = Int()


@kernel
def _count_and_ask(view: Any, options: Records[Any], turnstile: _Turnstile, mind: Mind) -> int:
    turnstile.count += 1
    return call(turnstile.code, (view, options, struct_at(turnstile.params, Opaque), mind))


class Census:
    """A room for the match, in which its first policy's decisions are counted."""

    def __init__(self, match: Match) -> None:
        game = self._game = match.game
        self.room = match.new_room()
        self._turnstiles = new_records(_Turnstile, len(game.decisions))
        shown = Argument(game.view, readonly=True), Argument(game.option, many=True, readonly=True)
        arguments = (*shown, Argument(_Turnstile), Argument(Mind))
        self._entry = entry_point(_count_and_ask, arguments, "the count of decisions")
        bot = struct_at(self.room.batch.bots[0], Bot)
        for kind, turnstile in enumerate(self._turnstiles):
            turnstile.code, turnstile.params = bot.code[kind], bot.params[kind]
            bot.code[kind], bot.params[kind] = self._entry.address, address_of(turnstile)

    def counts(self) -> dict[str, int]:
        return {kind: gate.count for kind, gate in zip(self._game.decisions, self._turnstiles, strict=True)}
