"""The result of `playbook`."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Final

from ...sim.engine.policy import Policy
from ...sim.names import quoted
from ...sim.play.match import Match
from ...sim.policies.tips import sentence
from ...sim.words import counted, listed
from .. import phrases
from ..inputs.lineup import write_policy
from ..inputs.policy_files import is_shipped
from ..result import Result, as_json, table
from ..runs.field import Field
from .brief import Brief
from .card import Card
from .proof import Proof

if TYPE_CHECKING:
    import polars as pl

CARD_FILE: Final = "playbook.html"


@dataclass(frozen=True)
class Chosen:
    brief: Brief
    proof: Proof

    @property
    def field(self) -> Field:
        return self.brief.field

    def table(self, policy: Policy) -> Match:
        """With the first of the pool in the other seats."""
        field = self.field
        rivals = [replace(field.pool[0], given_label="rival")] * (field.counts[0] - 1)
        return Match(field.game, field.settings, (policy, *rivals), self.brief.seed)

    @property
    def par(self) -> float:
        return sum(1 / count for count in self.field.counts) / len(self.field.counts)

    @property
    def card(self) -> Card:
        return Card(self.field.game, self.proof.tips, self.proof.worths)

    def _rival(self, label: str) -> str:
        return "careless players" if label == self.brief.careless.label else label

    @property
    def first_rival(self) -> str:
        return self._rival(self.field.pool[0].label)

    @property
    def strength(self) -> str:
        count, shares = len(self.proof.tips), self.proof.shares
        wins = [f"{phrases.percent(share)} against {self._rival(label)}" for label, share in shares.items()]
        follower = f"A bot that knows only {'this tip' if count == 1 else f'these {count} tips'}"
        if count == 0:
            follower = "No tip was shown to help. A bot that plays at random"
        return f"{follower} wins {listed(wins)}. Par is {phrases.plain_percent(self.par)}."

    def with_truncation(self, findings: list[str]) -> list[str]:
        proof = self.proof
        return phrases.with_truncation(findings, proof.truncated, (len(proof.shares) + 1) * proof.games)


class Playbook(Result[Chosen]):
    """A few tips, with what each is worth on fresh deals. `playbook` makes one."""

    _TABLES = ("tips", "win_shares", "growth")

    def __init__(self, chosen: Chosen, policy: Policy) -> None:
        super().__init__(chosen, chosen.table(policy), chosen.brief.command)
        self.policy: Policy = policy
        """The bot that follows these tips, and knows nothing else."""

    @property
    def findings(self) -> list[str]:
        chosen = self._basis
        about = [*self._about_start(), *self._about_unchosen(), *self._about_left_out()]
        return chosen.with_truncation([chosen.strength, *about])

    def _about_start(self) -> list[str]:
        chosen, gain = self._basis, self._basis.proof.gain
        if (given := chosen.brief.start) is None:
            return []
        start = "the shipped playbook" if is_shipped(given) else f"the tips of {write_policy(given)}"
        if gain.low == gain.high:
            return [f"The search found nothing better than {start}."] * bool(chosen.brief.games)
        against = f"Against {chosen.first_rival}"
        if gain.low <= 0 <= gain.high:
            change = phrases.points(gain, signed=True)
            return [f"{against} it is not shown to differ from {start}: the change is {change}."]
        size, way = phrases.points(phrases.size(gain)), "more" if gain.low > 0 else "less"
        before = phrases.percent(chosen.proof.start)
        return [f"{against} it wins {size} {way} than {start}, whose share is {before}."]

    def _about_unchosen(self) -> list[str]:
        proof = self._basis.proof
        measured = [tip.strategy for tip in (*proof.tips, *(tip for tip, _ in proof.left_out))]
        names = [quoted(tip.name) for tip in self._basis.brief.own if tip.strategy not in measured]
        advice = "To measure a tip, put it in a playbook file, and give that as --start with --games 0."
        return [f"The search did not choose your {listed(names)}. {advice}"] if names else []

    def _about_left_out(self) -> list[str]:
        return [
            f'"{sentence(tip)}" is left out: its worth, {phrases.wins(worth)}, is not shown to be above 0.'
            for tip, worth in self._basis.proof.left_out
        ]

    def _share_rows(self) -> list[dict[str, Any]]:
        return [{"against": label, "win_share": share} for label, share in self._basis.proof.shares.items()]

    def _growth_rows(self) -> list[dict[str, Any]]:
        proof = self._basis.proof
        added = [None, *(index + 1 for index in proof.learning_order)]
        return [
            {"tips": count, "added": number, "win_share": share}
            for count, (number, share) in enumerate(zip(added, proof.growth, strict=True))
        ]

    @property
    def tips(self) -> pl.DataFrame:
        """The tips in order. A tip's worth is the win share lost when it alone is struck out."""
        return table(self._basis.card.rows)

    @property
    def win_shares(self) -> pl.DataFrame:
        """Of one seat that follows the tips, at a table of each rival."""
        return table(self._share_rows())

    @property
    def growth(self) -> pl.DataFrame:
        """The win share with only so many of the tips, and the number of the one last added."""
        return table(self._growth_rows())

    def _facts(self) -> dict[str, Any]:
        chosen, proof = self._basis, self._basis.proof
        left_out = [{"text": sentence(tip), "tip": tip.name, "worth": worth} for tip, worth in proof.left_out]
        return {
            "player_counts": list(chosen.field.counts),
            "pool": [rival.label for rival in chosen.field.pool],
            "start": chosen.brief.start and chosen.brief.start.label,
            "games": chosen.brief.games,
            "check_games": proof.games,
            "par": chosen.par,
            "tips": chosen.card.as_json(),
            "left_out": as_json(left_out),
            "win_shares": as_json(self._share_rows()),
            "growth": as_json(self._growth_rows()),
            "win_share": proof.growth[-1].as_dict(),
            "start_win_share": proof.start.as_dict(),
            "gain": proof.gain.as_dict(),
            "policy": write_policy(self.policy),
        }

    def _lines(self) -> list[str]:
        return [
            *(f"{row['number']}. {row['when']}: {row['text']}" for row in self._basis.card.rows),
            *self.findings,
        ]

    def _size(self) -> str:
        return counted(len(self._basis.proof.tips), "tip")
