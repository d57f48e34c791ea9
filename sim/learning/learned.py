"""A network as a policy: a user's, or the `master` that is shipped with a game."""

from __future__ import annotations

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Final

from ..engine.game import Game
from ..engine.policy import Policy, Strategy
from ..engine.settings import Settings
from ..kernels.kernel import address_of
from ..words import listed
from .generic_features import features_of
from .network import Widths, layouts_for
from .thinking import Desk, chooser_for, new_desk
from .trained import Trained, read_trained, trained_bytes

MASTER: Final = "master"
TRAINED: Final = "trained"
_DOCS: Final = {
    MASTER: "A small network that has learned the game by playing it. The strongest of the fast policies.",
    TRAINED: "A network made by train.",
}

log = logging.getLogger("meeplecarlo.learning")


@dataclass(frozen=True, eq=False, kw_only=True)
class Learned(Strategy):
    rules: Game
    trained: Callable[[], Trained]
    file: Path | None = None
    _noticed: dict[str, object] = field(default_factory=dict, init=False, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        """A cluster's worker is sent the weights, and needs no file."""
        if self.name == MASTER:
            return super().__reduce__()
        return _received, (self.rules, trained_bytes(self.rules, self.trained()), self.file)

    def misfits(self, settings: Settings, players: int) -> list[str]:
        """How this table differs from those that it was trained at."""
        trained, name = self.trained(), self.file or self.name
        changed = trained.other_settings(settings)
        notices = [f"{name} was trained with other settings for {listed(changed)}"] if changed else []
        if players not in trained.players:
            counts = listed([str(count) for count in trained.players])
            notices.append(f"{name} was trained for {counts} players, not {players}")
        return notices

    def notice_changes(self, settings: Settings, players: int) -> None:
        for notice in self.misfits(settings, players):
            if self._noticed.setdefault(notice, mine := object()) is mine:  # once, among all threads
                log.warning("%s, so it may play below its strength. The command train adapts it.", notice)


def _learned(
    game: Game, name: str, widths: Widths, trained: Callable[[], Trained], file: Path | None
) -> Learned:
    @cache
    def weights() -> Any:
        return trained().network.as_struct(layouts_for(features_of(game), widths).weights)

    def workspace(game: Game, state: Any, settings: Settings) -> Desk:
        strategy.notice_changes(settings, state.players)
        desk = new_desk(game, widths, settings, state.players)
        desk.weights = address_of(vars(desk).setdefault("kept", weights()))
        return desk

    declared: dict[str, Any] = {"built_in": True, "workspace": workspace, "trained": trained, "file": file}
    strategy = Learned(game.name, name, _DOCS[name], chooser_for(game, widths), False, rules=game, **declared)
    return strategy


def trained_policy(game: Game, trained: Trained, file: Path | None = None) -> Policy:
    return Policy(_learned(game, TRAINED, trained.network.widths, lambda: trained, file))


def _received(game: Game, data: bytes, file: Path | None) -> Strategy:
    return trained_policy(game, read_trained(game, data), file).strategy


def master_policy(game: Game) -> Policy:
    """Its file is read only when it plays."""
    file = Path(__file__).parents[1] / "games" / game.name / "master.npz"
    trained = cache(lambda: read_trained(game, file.read_bytes()))
    return Policy(_learned(game, MASTER, Widths(), trained, None))
