"""The finalists on fresh deals: at the table that was searched, at other levels of skill, and retrained."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final

from ...sim.engine.policy import Policy
from ...sim.engine.registry import extra
from ...sim.engine.settings import Settings
from ...sim.learning.generic_features import features_of
from ...sim.learning.learned import MASTER, Learned
from ...sim.words import listed
from ..compare.effects import Effects, games_for_effects, measure_effects
from ..compare.figures import SEAT_GAP
from ..compare.readings import Reading
from ..runs.matches import careless, other_seed
from ..runs.session import Session
from ..runs.steps import digest_of
from ..statistics.verdicts import TOLERANCE
from ..train.retraining import best_start, label_after, retrained
from .brief import BASELINE, Brief, Candidate, Readings
from .goals import OUTCOMES, Outcome, Target
from .levers import GameLevers

_WEAK, _STRONG = 1 / 3, 3 / 8  # times the brief's games
_EFFECT_GAMES: Final = 4_000  # at the most
_PRACTICE: Final = 4  # a network that knows the game practises for one part in so many of a usual training
_WIDER: Final = 2  # times that, to learn many rules at once

Tables = Sequence[Sequence[Policy]]  # one for each candidate


@dataclass(frozen=True)
class Level:
    """A table of players, before and after a fix, on the same deals."""

    label: str
    is_weak: bool
    before: Readings
    after: Readings


def _overshoots(target: Target, usual: Reading, before: Reading, after: Reading) -> bool:
    """Whether the figure is now out of range on the side opposite to the `usual` table's fault."""
    if target.outcome(after) in OUTCOMES[:2] or after.stalled:
        return False
    if target.name != SEAT_GAP:
        was, old, now = (reading.figure(target.name) for reading in (usual, before, after))
        up, down = now.low > target.high >= old.estimate, now.high < target.low <= old.estimate
        return (up and was.estimate < target.low) or (down and was.estimate > target.high)
    shares = usual.means(SEAT_GAP)
    best, least = int(shares.argmax()), int(shares.argmin())
    return after.lead(best, least).high < min(0, before.lead(best, least).estimate)


@dataclass(frozen=True)
class Fix:
    brief: Brief
    candidate: Candidate
    levels: Sequence[Level]  # the table that was searched comes first
    effects: Sequence[Effects]  # for each count of players
    family: int  # the fixes that were proved together

    def outcome_at(self, level: Level) -> Outcome:
        """A fix is shown to work together with the others, but one interval is enough to doubt it."""
        alone = self.brief.outcome(level.after)
        return alone if alone == "missed" else self.brief.outcome(level.after, self.family)

    @property
    def outcome(self) -> Outcome:
        return self.outcome_at(self.levels[0])

    @property
    def is_near(self) -> bool:
        """Whether the estimates meet the goal, or miss it by no more than chance alone would."""
        after = self.levels[0].after
        return self.outcome != "missed" and self.brief.miss(after) <= max(1, self.brief.blur(after))

    @property
    def works(self) -> bool:
        """As far as these games tell, and for no strong table is it shown not to."""
        strong = (self.outcome_at(level) for level in self.levels if not level.is_weak)
        return self.is_near and "missed" not in strong

    @property
    def helps(self) -> bool:
        """Whether it comes nearer to the goal. One that is shown to miss must be shown to come nearer."""
        level = self.levels[0]
        if self.brief.miss(level.after) >= self.brief.miss(level.before):
            return False
        target, before = self.brief.furthest(level.before)
        change = level.after[level.before.index(before)].change(target.name)
        return self.outcome != "missed" or before.stalled or change.low > 0 or change.high < 0

    def overshoots(self, level: Level) -> bool:
        tables = list(zip(self.levels[0].before, level.before, level.after, strict=True))
        return any(_overshoots(target, *readings) for target in self.brief.targets for readings in tables)

    @property
    def marks(self) -> list[str]:
        changes = [reading.change(SEAT_GAP, self.family) for reading in self.levels[0].after]
        less_fair = any(change.low > 0 and change.estimate > TOLERANCE for change in changes)
        return [
            *dict.fromkeys(mark for each in self.effects for mark in each.marks),
            *["less fair"] * less_fair,
        ]

    @property
    def rank(self) -> tuple[float, ...]:
        """Those that work, the surest and then the least disturbing first; then the others, by nearness."""
        strong = [level for level in self.levels if not level.is_weak]
        miss = max(self.brief.miss(level.after) for level in strong)
        if not self.works:
            return 2, miss, self.candidate.cost
        return self.outcome != "met", any(map(self.overshoots, strong)), self.candidate.cost, miss


class Proof:
    """A network that is `adapted` to the rules as they are plays those as it is, and practises only a fix.

    `practice` is the games of each retraining, if not the usual, and `size` multiplies those of each level.
    """

    def __init__(
        self,
        session: Session,
        brief: Brief,
        adapt: bool,
        adapted: Policy | None = None,
        *,
        practice: int = 0,
        size: int = 1,
    ) -> None:
        self._session, self._brief, self._adapted, self._size = session, brief, adapted, size
        self._for_effects = min(1, _EFFECT_GAMES / brief.games)
        first, *others = {policy.label: policy for policy in brief.policies}.values()
        is_network = isinstance(first.strategy, Learned) and not others
        # In a game with no `master`, a table of one network is all the strong play that there is.
        self.widens = adapt and is_network and not first.changes and MASTER not in brief.game.policies
        self._is_table = self.widens and first is adapted  # so no fix is played without practice
        start = adapted or (first if is_network else best_start(brief.game))
        self._start = replace(start, changes={}) if adapt else None
        knows_game = self._start and isinstance(self._start.strategy, Learned)
        usual = min(brief.games, features_of(brief.game).usual_games) if adapt else 0
        self.practice = practice or (-(-usual // _PRACTICE) if knows_game else usual)

    def widened(self, rules: Sequence[Settings]) -> tuple[Brief, Proof]:
        """With a table that has practised these, since a network misplays rules like none it has met."""
        brief, first, games = self._brief, self._brief.policies[0], _WIDER * self.practice
        self._session.watcher.tell("retraining")
        table, seed = (brief.game, brief.settings, brief.counts), other_seed(brief.seed, "widen")
        network = retrained(self._session, "widened", first, *table, games, seed, other_rules=rules)
        network = replace(network, given_label=first.label)
        brief = replace(brief, policies=[network])
        return brief, Proof(self._session, brief, True, network, practice=self.practice, size=self._size)

    def _weak_tables(self, table: Sequence[Policy]) -> list[list[Policy]]:
        brief, novice = self._brief, extra(self._brief.game, GameLevers).novice
        tables = [[careless(policy) for policy in table]]
        if novice and novice not in (policy.label for policy in brief.policies):
            tables.append([brief.game.policies[novice]])
        return tables

    def games(self, fixes: int) -> int:
        brief = self._brief
        sizes = [1, *[_WEAK] * len(self._weak_tables(brief.policies))]
        sizes += [_STRONG] * bool(self._start and not self._is_table)
        matches = [brief.match(BASELINE, brief.policies, count, "") for count in brief.counts if fixes]
        effects = sum(games_for_effects([match], brief.deals(match, self._for_effects)) for match in matches)
        practice = (fixes + (not self._adapted)) * self.practice
        return (1 + fixes) * (sum(brief.games_for(size * self._size) for size in sizes) + effects) + practice

    def _retrained(self, start: Policy, candidate: Candidate) -> list[Policy]:
        if self._adapted and not candidate.levers:
            return [start]
        brief, session = self._brief, self._session
        match = brief.match(candidate, [start], brief.counts[0], "practice")
        name = digest_of(session, [match])[:12] if candidate.levers else "baseline"
        table = (brief.game, match.settings, brief.counts)
        return [retrained(session, name, start, *table, self.practice, other_seed(brief.seed, "adapt"))]

    def _effects(self, candidates: Sequence[Candidate], tables: Tables, count: int) -> list[Effects]:
        brief = self._brief
        matches = [brief.match(*each, count, "effects") for each in zip(candidates, tables, strict=True)]
        return measure_effects(
            self._session, f"effects-{count}", matches, brief.deals(matches[0], self._for_effects)
        )

    def of(self, finalists: Sequence[Candidate], known: Readings | None) -> list[Fix]:
        """First come the rules as they are, as a fix that changes nothing. Alone, they may be `known`."""
        brief, session, candidates = self._brief, self._session, [BASELINE, *finalists]
        levels: list[list[Level]] = []

        def play(label: str, tables: Tables, size: float, is_weak: bool = False) -> None:
            session.watcher.tell("proving")
            step = f"proof-{len(levels) + 1}"
            found = (
                [known]
                if known and not levels
                else brief.read(session, step, candidates, size * self._size, tables=tables)
            )
            levels.append([Level(label, is_weak, found[0], readings) for readings in found])

        def retrain(start: Policy) -> Tables:
            session.watcher.tell("retraining")
            return [self._retrained(start, each) for each in candidates]

        usual = retrain(self._start) if self._start and self._is_table else [brief.policies] * len(candidates)
        weak = zip(*map(self._weak_tables, usual), strict=True)
        for tables, size in [(usual, 1), *((tables, _WEAK) for tables in weak)]:
            label = listed(list(dict.fromkeys(policy.label for policy in tables[0])))
            play(label, tables, size, is_weak=bool(levels))
        if self._start and not self._is_table:
            play(label_after(self._start), retrain(self._start), _STRONG)
        effects = [self._effects(candidates, usual, count) for count in brief.counts if finalists]
        return [
            Fix(brief, each, [own[n] for own in levels], [own[n] for own in effects], max(len(finalists), 1))
            for n, each in enumerate(candidates)
        ]


def worth_showing(proved: Sequence[Fix]) -> list[Fix]:
    """Best first."""
    shown: list[Fix] = []
    for fix in sorted((fix for fix in proved if fix.helps), key=lambda fix: fix.rank):
        own, sure = fix.candidate, [each for each in shown if each.works and each.outcome == "met"]
        # Beside one that is shown to work, one that fails is of interest only for being simpler.
        is_worse = not fix.works and any(each.candidate.cost <= own.cost for each in sure)
        only_in_number = own.nudged() and any(
            each.candidate.settings.keys() == own.settings.keys() for each in shown
        )
        if not (is_worse or only_in_number):
            shown.append(fix)
    return shown
