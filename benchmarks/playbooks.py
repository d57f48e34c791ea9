"""The shipped playbooks: their strength, where they lose most to `master`, and a quiz on their wording."""

from __future__ import annotations

import argparse
import json
import random
from dataclasses import replace
from pathlib import Path

from measuring import header, row

import meeplecarlo as mc
from meeplecarlo.analysis.phrases import with_interval
from meeplecarlo.analysis.replay.story import Story
from meeplecarlo.analysis.runs.field import Field
from meeplecarlo.analysis.runs.session import Session
from meeplecarlo.analysis.statistics.estimate import Estimate
from meeplecarlo.analysis.statistics.intervals import difference
from meeplecarlo.sim.engine.game import Game, all_games
from meeplecarlo.sim.engine.guide import Guide
from meeplecarlo.sim.engine.registry import extra
from meeplecarlo.sim.play.match import Match
from meeplecarlo.sim.policies.bots import Bots
from meeplecarlo.sim.policies.playbook import allowed_by
from meeplecarlo.sim.policies.tips import Tips

SEED = 2718  # which no search used
GAMES = {"gisborne": 40_000, "survive": 8_000}
RIVALS = ("expert:noise=0.25", "expert", "master")
QUESTIONS = 30


def strength(game: Game) -> None:
    header(game.title, *(f"`{rival}`" for rival in RIVALS))
    for players in range(game.settings_type.min_players, game.settings_type.max_players + 1):
        table = {"players": players, "games": GAMES[game.name], "seed": SEED}
        runs = (mc.simulate(game, policies=["playbook", rival], **table) for rival in RIVALS)
        shares = (Estimate(**run.to_dict()["policies"][0]["win_share"]) for run in runs)
        row(f"{players} players (par {100 / players:.1f})", *map(with_interval, shares))


def gaps(game: Game) -> None:
    """What the playbook gains if `master` makes some of its decisions: new tips are best sought there."""
    book, careless = game.policies["playbook"], game.policies["expert"].with_params(noise=0.25)
    field = Field(game, game.settings_type(), [careless], [4])
    header(game.title, "Gain, points")
    with Session() as session:
        for heading, kinds in extra(game.name, Tips).headings(game).items():
            rest = tuple(kind for kind in game.decisions if kind not in kinds)
            helped = replace(book, strategy=replace(book.strategy, handles=rest, fallback="master"))
            sums = field.measure(session, None, [book, helped], SEED, field.deals(GAMES[game.name]))
            row(heading, with_interval(difference(sums.moments, 2, reach=1), signed=True))


def quiz(game: Game, folder: Path, seed: int) -> None:
    """Real positions in which the playbook rules out most options, spread over the card's headings."""
    careless = game.policies["expert"].with_params(noise=0.25)
    match = Match(game, game.settings_type(), (game.policies["playbook"], *[careless] * 3), seed)
    bots = Bots(game, match.settings, game.new_state(match.settings, 4))
    book, headings, found = bots.address(match.lineup[0]), extra(game.name, Tips).headings(game), {}
    for number in range(1, 81, 4):
        (story := Story(match, number)).play()
        for decision in story.decisions:
            if story.labels[decision.seat - 1] == "playbook":
                allowed = allowed_by(book, decision.view, decision.options)
                if 2 * len(allowed) <= len(decision.options):
                    when = next(heading for heading, kinds in headings.items() if decision.kind in kinds)
                    found.setdefault(when, []).append((story, decision, allowed))
    chance, everything = random.Random(seed), [each for some in found.values() for each in some]
    asked = [each for some in found.values() for each in chance.sample(some, min(2, len(some)))]
    asked += chance.sample([each for each in everything if each not in asked], QUESTIONS - len(asked))
    lines, key = [], {}
    for number, (story, decision, allowed) in enumerate(asked, start=1):
        situation = extra(game.name, Guide).situation(game.notation(story.state_at(decision), match.settings))
        lines += [f"## Position {number}: seat {decision.seat} makes a {decision.kind} decision", *situation]
        lines += [decision.position().partition("format =")[2].partition("\n")[2]]
        lines += ["Options: " + "; ".join(f"[{n}] {label}" for n, label in enumerate(decision.labels)), ""]
        key[number] = allowed
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{game.name}-positions.txt").write_text("\n".join(lines), encoding="utf-8")
    (folder / f"{game.name}-key.json").write_text(json.dumps(key), encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["strength", "gaps", "quiz"])
    parser.add_argument("--out", type=Path, default=Path("out/quiz"), help="The folder for the quiz.")
    parser.add_argument("--seed", type=int, default=SEED, help="The quiz's deals.")
    arguments = parser.parse_args()
    for each in all_games():
        if arguments.part == "quiz":
            quiz(each, arguments.out, arguments.seed)
        else:
            {"strength": strength, "gaps": gaps}[arguments.part](each)
