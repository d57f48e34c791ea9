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
from meeplecarlo.analysis.playbook.edits import without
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
from meeplecarlo.sim.policies.playbook import allowed_by, book_of, tips_of
from meeplecarlo.sim.policies.tips import Tips

SEED = 2718  # which no search used
GAMES = 40_000
RIVALS = ("expert:noise=0.25", "expert", "master")
QUESTIONS = 30


def strength(game: Game) -> None:
    header(game.title, *(f"`{rival}`" for rival in RIVALS))
    for players in range(game.settings_type.min_players, game.settings_type.max_players + 1):
        table = {"players": players, "games": GAMES if players == 4 else GAMES // 4, "seed": SEED}
        runs = (mc.simulate(game, policies=["playbook", rival], **table) for rival in RIVALS)
        shares = (Estimate(**run.to_dict()["policies"][0]["win_share"]) for run in runs)
        row(f"{players} players (par {100 / players:.1f})", *map(with_interval, shares))


def gaps(game: Game) -> None:
    """What the playbook gains if `master` makes some of its decisions: new tips are best sought there."""
    book, careless = game.policies["playbook"], game.policies["expert"].with_params(noise=0.25)
    field = Field(game, game.settings_type(), [careless], [4])
    header(game.title, "Gain")
    with Session() as session:
        for heading, kinds in extra(game, Tips).headings(game).items():
            rest = tuple(kind for kind in game.decisions if kind not in kinds)
            helped = replace(book, strategy=replace(book.strategy, handles=rest, fallback="master"))
            sums = field.measure(session, None, [book, helped], SEED, field.deals(GAMES // 4))
            row(heading, with_interval(difference(sums.moments, 2, reach=1), signed=True))


def quiz(game: Game, folder: Path, seed: int) -> None:
    """Real positions in which the playbook rules out most options. Each tip matters in at least two."""
    careless, book = game.policies["expert"].with_params(noise=0.25), game.policies["playbook"]
    match, tips = Match(game, game.settings_type(), (book, *[careless] * 3), seed), tips_of(book.strategy)
    bots = Bots(game, match.settings, game.new_state(match.settings, 4))
    whole, *lacking = (
        bots.address(book_of(game, some)) for some in (tips, *(without(tips, n) for n in range(len(tips))))
    )
    everything, by_tip = [], [[] for _ in tips]
    for number in range(1, 321, 4):
        (story := Story(match, number)).play()
        for decision in story.decisions:
            if story.labels[decision.seat - 1] == "playbook":
                allowed = allowed_by(whole, decision.view, decision.options)
                if 2 * len(allowed) <= len(decision.options):
                    for some, bot in zip(by_tip, lacking, strict=True):
                        some += [len(everything)] * (
                            allowed_by(bot, decision.view, decision.options) != allowed
                        )
                    everything.append((story, decision, allowed))
    chance = random.Random(seed)
    picked = {index for some in by_tip for index in chance.sample(some, 2)}
    picked.update(chance.sample(sorted({*range(len(everything))} - picked), QUESTIONS - len(picked)))
    asked = [everything[index] for index in sorted(picked)]
    lines, key = [], {}
    for number, (story, decision, allowed) in enumerate(asked, start=1):
        situation = extra(game, Guide).situation(game.notation(story.state_at(decision), match.settings))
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
