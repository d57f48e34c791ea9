"""The experiments that rest on what a report has found: its advice, tips and fix, and how far they hold."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Final

from ...sim.engine.policy import Policy
from ...sim.engine.registry import extra
from ...sim.learning.learned import MASTER
from ...sim.play.match import Match
from ...sim.policies.playbook import PLAYBOOK, tips_of
from ...sim.policies.tips import Tips
from ...sim.words import opening
from ..balance.brief import BASELINE, Brief
from ..balance.goals import read_targets
from ..balance.levers import Levers
from ..balance.proof import Proof
from ..balance.search import Search
from ..inputs.arguments import named_policies
from ..playbook.card import Card
from ..playbook.edits import TipList
from ..result import basis_of
from ..runs.matches import careless
from ..simulate.findings import seat_verdict
from ..statistics.estimate import Estimate
from ..worth.effects import Effect
from ..worth.interventions import Intervention
from .cast import Cast
from .challenges import Challenges
from .checks import GAP_AXIS
from .efforts import Effort
from .evidence import Advice, Check, Evidence, GameReport, TriedTips
from .how_to_play import COST_AXIS
from .lab import Contrast, Lab, on_other_deals, table_of

_BEST_TIPS: Final = 3
_MOST_HABITS: Final = 2  # that become advice; of any other group, one does
# With no `master`, so many times the games prove a fix: a generic `usual_games` is too few to show one.
_SHARPER: Final = 4
_AGAIN: Final = 4  # one part in so many of the tips' games measures the best again


class FollowUps:
    """`settings` are the match under other values of the assumed settings."""

    def __init__(
        self, lab: Lab, cast: Cast, effort: Effort, settings: Mapping[str, Match], found: Evidence
    ) -> None:
        match = cast.match
        self._lab, self._cast, self._match, self._effort = lab, cast, match, effort
        self._settings, self._found = settings, found
        game, counts, verdict = match.game, [match.players], seat_verdict(found.summary)
        goal, levers = read_targets(game, None), Levers(game, match.settings, counts)
        self._brief = Brief(
            game, match.settings, match.seed, counts, named_policies(match), goal, levers, self._games("fix")
        )
        self._needs_fix = bool(verdict and verdict.outcome == "outside")

    def _games(self, part: str, among: int = 1) -> int:
        return self._effort.games(self._match.game, part, among)

    def _search(self, master: Policy | None) -> Search:
        session, cast = self._lab.session, self._cast
        size = _SHARPER if cast.training else 1
        proof = Proof(session, self._brief, master is not None, master, practice=cast.practice, size=size)
        return Search(session, self._brief, proof, most_fixes=1)

    def games_to_fix(self) -> int:
        if not self._needs_fix:
            return 0
        master = self._match.game.policies.get(MASTER) or self._cast.learner
        return self._brief.games_for(1) + self._search(master).games_left()

    def play(self, master: Policy | None, pool: Sequence[Policy]) -> None:
        found = self._found
        found.advice = self._advice(master if found.strong else None)
        found.gain = self._gain(master if found.strong else None)
        if self._settings:
            found.checks["seats"] = self._check_seats()
        if self._settings and found.advice:
            found.checks["habit"] = self._check_habit(found.advice[0])
        found.challenges = Challenges(self._lab, self._cast, self._effort).play(master, found, pool)
        found.tips = self._tips(master)
        if self._needs_fix:  # last, since from here on it tells the bar what is left
            with self._lab.apart("fix", self._match, self._brief.games) as session:
                (start,) = self._brief.read(session, "start", [BASELINE], 1)
                found.fix = self._search(master).run("missed", start)

    def _cost(self, match: Match, one: Intervention, games: int, family: int = 1) -> Estimate:
        """One of several alternatives is set against the others, so that being restricted costs nothing."""
        assert one.group
        peers = [each.intervention for each in self._found.effects(one.group.name) if one.group.alternatives]
        others = [each for each in peers if each != one] or [one.against]
        return self._lab.contrast(Contrast.of(on_other_deals(match, "checks"), others, [one]), games, family)

    def _advice(self, master: Policy | None) -> list[Advice]:
        """Habits that lose nearly every game come last, since they are all alike and nobody has them."""
        found, match = self._found, self._match
        words, hopeless = extra(match.game, GameReport).advice, found.summary.par / 10
        picked: list[Effect] = []
        for group, effects in basis_of(found.worth).groups.items() if found.worth else ():
            costly = [
                each
                for each in effects
                if each.change.high < 0
                and (group == "habits" if words is None else each.intervention.name in words)
            ]
            costly.sort(key=lambda each: (each.win_share.estimate <= hopeless, each.change.estimate))
            picked += costly[: _MOST_HABITS if group == "habits" else 1]
        advice = []
        for effect in picked:
            each = effect.intervention
            if (cost := self._cost(match, each, self._games("advice", len(picked)))).low > 0:
                games = self._games("strong advice", len(picked))
                strong = self._cost(table_of(match, master), each, games) if master else None
                lead = words[each.name] if words else f"{opening(each.words)} is a mistake."
                advice.append(Advice(each, lead, cost, strong, effect.win_share.estimate <= hopeless))
        return advice

    def _gain(self, master: Policy | None) -> Advice | None:
        """The habit that helps most, in a game with no advice of its own. Its cost is below 0."""
        match, games = self._match, self._games("advice", _MOST_HABITS)
        habits = self._found.effects("habits") if extra(match.game, GameReport).advice is None else ()
        if not (helpful := [each for each in habits if each.change.low > 0]):
            return None
        best = max(helpful, key=lambda each: each.change.estimate).intervention
        if (cost := self._cost(match, best, games)).high >= 0:
            return None
        strong = (
            self._cost(table_of(match, master), best, self._games("strong advice", _MOST_HABITS))
            if master
            else None
        )
        is_only_the_bots = strong is not None and strong.low > 0
        return None if is_only_the_bots else Advice(best, f"{opening(best.words)} pays.", cost, strong)

    def _check_seats(self) -> Check:
        games = self._games("checks", 2 * len(self._settings))
        every = {name: self._lab.summary(each, games) for name, each in self._settings.items()}
        tables = {name: each for name, each in every.items() if not each.stalled}
        gaps = {name: summary.seat_gap(len(tables)) for name, summary in tables.items()}
        if self._found.assumption:
            assumption, other = self._found.assumption
            gaps |= {} if other.stalled else {assumption.words: other.seat_gap()}
        answers = {1: "the seats are unfair", 0: "the seats are fair"}
        gap = self._found.summary.seat_gap()
        return Check("seats", "whether the seats are fair", answers, GAP_AXIS, gap, gaps)

    def _check_habit(self, advice: Advice) -> Check:
        habit, tables = advice.intervention, self._settings
        games = self._games("checks", 2 * len(tables))
        costs = {name: self._cost(each, habit, games, len(tables)) for name, each in tables.items()}
        verbs = {1: "is costly", 0: "hardly matters", -1: "pays"}
        answers = {side: f"{habit.words} {verb}" for side, verb in verbs.items()}
        return Check("habit", f"whether {habit.words} is costly", answers, COST_AXIS, advice.cost, costs)

    def _tip_list(self) -> TipList | None:
        """The shipped one, or else the best to be found in the game's library, if it has one."""
        game, usual = self._match.game, self._cast.usual
        if book := game.policies.get(PLAYBOOK):
            return tips_of(book.strategy)
        if not (library := extra(game, Tips)).library:
            return None
        return self._lab.playbook(self._match, [careless(usual), usual], library, self._games("playbook"))

    def _tips(self, master: Policy | None) -> TriedTips | None:
        lab, match, game = self._lab, self._match, self._match.game
        if (tips := self._tip_list()) is None:
            return None
        rival = careless(self._cast.usual)
        every, games = range(len(tips)), self._games("tips")
        _, worths = lab.tips(on_other_deals(match, "picking"), rival, tips, every, games - games // _AGAIN)
        picked = sorted(every, key=lambda index: -worths[index].estimate)[:_BEST_TIPS]
        fresh = on_other_deals(match, "tips")
        share, again = lab.tips(fresh, rival, tips, picked, games // _AGAIN + 1)
        for index, worth in zip(picked, again, strict=True):
            worths[index] = worth
        best: dict[int, Estimate | None] = {index: None for index in picked if worths[index].low > 0}
        if master and best:
            _, strong = lab.tips(fresh, master, tips, list(best), self._games("strong tips"))
            best = dict(zip(best, strong, strict=True))
        return TriedTips(Card(game, tips, worths), share, best, PLAYBOOK in game.policies)
