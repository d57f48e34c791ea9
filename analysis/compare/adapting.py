"""`--adapt`: each variant is played by networks that have practised under it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Final

from ...sim.engine.game import Game
from ...sim.engine.policy import Policy
from ...sim.errors import InputError
from ...sim.learning.generic_features import features_of
from ...sim.learning.learned import Learned
from ...sim.names import quoted
from ...sim.play.match import Match
from ...sim.words import counted, listed
from ..runs.matches import other_seed
from ..runs.session import Session
from ..train.retraining import best_start, label_after, retrained
from .variants import Variant, folder_name

_PRACTICE: Final = 10  # games for each that is measured, up to the usual length of a training


def _starts(variant: Variant) -> dict[str, Policy]:
    """What each policy that learns starts from, by its label."""
    entrants = variant.match.entrants
    networks = {label: each for label, each in entrants.items() if isinstance(each.strategy, Learned)}
    if not networks and len(entrants) > 1:
        raise InputError(
            f"--adapt retrains networks, and the policies of {quoted(variant.name)} include none. "
            "Name master or a trained.npz among them, or give the whole table one policy."
        )
    return networks or dict.fromkeys(entrants, best_start(variant.match.game))


def _lesson(match: Match, start: Policy) -> Any:
    return match.settings.model_dump_json(), match.players, start.strategy


class Adapting:
    """The baseline practises too, and for as long, so that a change is not just that of more training."""

    def __init__(self, game: Game, variants: Sequence[Variant], games: int) -> None:
        self._variants, self._starts = variants, [_starts(variant) for variant in variants]
        self.games_each = min(_PRACTICE * games, features_of(game).usual_games)

    @property
    def games(self) -> int:
        pairs = zip(self._variants, self._starts, strict=True)
        lessons = {_lesson(variant.match, start) for variant, starts in pairs for start in starts.values()}
        return len(lessons) * self.games_each

    @property
    def note(self) -> str:
        labels = dict.fromkeys(label_after(start) for starts in self._starts for start in starts.values())
        return (
            f"Each variant, and the baseline, is played by {listed(list(labels))}, after "
            f"{counted(self.games_each, 'game')} of practice under it. "
            "The intervals leave out how another training would differ."
        )

    def variants(self, session: Session) -> list[Variant]:
        learned: dict[Any, Policy] = {}

        def adapted(match: Match, start: Policy, name: str) -> Policy:
            if (lesson := _lesson(match, start)) not in learned:
                table, seed = (match.game, match.settings, [match.players]), other_seed(match.seed, "adapt")
                learned[lesson] = retrained(session, name, start, *table, self.games_each, seed)
            own = start.changes if isinstance(start.strategy, Learned) else {}
            return replace(learned[lesson].with_params(**own), given_label=label_after(start))

        found = []
        for number, (variant, starts) in enumerate(zip(self._variants, self._starts, strict=True)):
            match, name = variant.match, folder_name(number)
            seats = {
                label: adapted(match, start, name + f"-{place + 1}" * bool(place))
                for place, (label, start) in enumerate(starts.items())
            }
            lineup = tuple(seats.get(policy.label, policy) for policy in match.lineup)
            found.append(replace(variant, match=replace(match, lineup=lineup)))
        return found
