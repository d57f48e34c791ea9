"""What `worth` can change, and how the change is made to a match."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Final

from ...sim.engine.settings import Settings
from ...sim.play.match import Match
from ...sim.policies.restricted import restrict
from ..runs.matches import careless


@dataclass(frozen=True)
class Group:
    name: str
    title: str  # a noun phrase
    games: int  # for each of its interventions, unless told otherwise
    alternatives: bool = False  # whether its members are choices of one thing, and so worth ranking
    on_board: bool = False  # whether their short names are places


@dataclass(frozen=True)
class Intervention:
    name: str
    words: str  # a noun phrase, such as "never camping by choice"
    group: Group | None = None  # a control has none
    short: str = ""  # what tells it from the rest of a group of alternatives
    ban: tuple[int, int] = (0, 0)
    gift: tuple[int, int] = (0, 0)
    params: Mapping[str, float] = field(default_factory=dict)  # of the subject
    settings: Settings | None = None  # for everyone
    weaker_rivals: bool = False  # at a table of one policy, whose subject is at par under any settings
    control: Intervention | None = None  # what it is compared with, if not the baseline

    @property
    def against(self) -> Intervention:
        return self.control or BASELINE

    def weakens_rivals(self, match: Match) -> bool:
        return self.weaker_rivals and len(match.entrants) == 1

    def applied(self, match: Match) -> Match:
        """The match with its first seat's policy, the subject, told apart from the rest and changed."""
        subject, *rivals = match.lineup
        label = subject.label
        while label in {rival.label for rival in rivals}:
            label += " (subject)"
        subject = subject.with_params(**self.params)
        if self.ban[0] or self.gift[0]:
            subject = restrict(match.game, subject, self.ban, self.gift)
        if self.weakens_rivals(match):
            rivals = [replace(careless(rivals[0]), given_label="weaker rival")] * len(rivals)
            label = "subject"
        lineup = (replace(subject, given_label=label), *rivals)
        return replace(match, lineup=lineup, settings=self.settings or match.settings)


BASELINE: Final = Intervention("baseline", "free play")
