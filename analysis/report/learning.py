"""What a report says of the network that it trained."""

from __future__ import annotations

from ...sim.words import counted, listed
from .. import phrases
from ..result import table
from .blocks import Dots, Finding
from .evidence import Evidence, Learning


def _standing(learning: Learning) -> str:
    if learning.beaten_by:
        return f"is weaker than {listed(learning.beaten_by)}"
    rest = [each.table for each in learning.trials if each.table not in learning.beats]
    beats = [f"beats {listed(learning.beats)}"] * bool(learning.beats)
    return ", but ".join([*beats, *[f"is not shown to beat {' or '.join(rest)}"] * bool(rest)])


def learner_findings(evidence: Evidence) -> list[Finding]:
    if not ((learning := evidence.learning) and learning.trials):
        return []
    shares = [f"{phrases.percent(each.share)} against {each.table}" for each in learning.trials]
    fact = f"One {learning.label} wins {listed(shares)}, where par is {phrases.plain_percent(learning.par)}."
    if learning.beaten_by and learning.leads:
        fact += " Better players may find another game than this report does."
    elif learning.beaten_by:
        fact += " So nothing here is checked with stronger play."
    return [Finding(f"The bot trained for this report {_standing(learning)}.", fact, "learner")]


def learner_chart(evidence: Evidence) -> Dots | None:
    if not ((learning := evidence.learning) and learning.trials):
        return None
    return Dots(
        "learner",
        table({"rivals": each.table, "win_share": each.share} for each in learning.trials),
        f"{learning.label} {_standing(learning)}",
        f"Win share of a lone {learning.label} (%)",
        [(f"At a table of {each.table}", each.share) for each in learning.trials],
        par=(learning.par, "par"),
    )


def about_learner(evidence: Evidence) -> str:
    if not (learning := evidence.learning):
        return ""
    name, default = learning.label, evidence.design.game.default_policy
    words = [f"The bot {name} is a network that learned these rules in {counted(learning.games, 'game')}."]
    if learning.leads:
        words.append(f"It plays in place of {default}, which is too slow for so many games.")
        words += ["It practised again for each other number of players."] * (len(evidence.counts) > 1)
    elif evidence.strong:
        words.append(
            "Each headline was measured again with it. Where the two ranges do not meet, the headline gives "
            "its figure too."
        )
    else:
        words += ["It is not good enough to check the headlines."] * bool(learning.beaten_by)
    if not evidence.design.game.is_simultaneous:
        words.append(
            "It always takes the choice that it rates best, so where it pays to be unpredictable it can be "
            "exploited."
        )
    words.append("Another seed trains another network, and the ranges do not cover that.")
    return " ".join(words)
