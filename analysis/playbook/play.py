"""How do I win? Searches for the best few tips, and then measures them on fresh deals."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from ...sim.engine.game import Game, find_game
from ...sim.engine.policy import Policy
from ...sim.engine.registry import extra
from ...sim.errors import InputError
from ...sim.learning.learned import MASTER
from ...sim.names import match, quoted
from ...sim.play.match import Match
from ...sim.policies.playbook import MAX_TIPS, PLAYBOOK, Book, book_of, tips_of
from ...sim.policies.tips import Tips, checked_tip, kinds_of
from ..inputs import PathLike, parse_games, split_outside_brackets
from ..inputs.arguments import Changes, read_count, read_player_counts, read_settings
from ..inputs.command_lines import settings_words, shell_line
from ..inputs.lineup import PolicyLike, read_policies, read_policy, told_apart, write_policy
from ..inputs.numbers import whole_number
from ..inputs.playbook_files import named_for
from ..inputs.policy_files import load_policies, origin_of
from ..inputs.tuned_files import as_read
from ..runs.field import Field
from ..runs.manifest import describe_policy
from ..runs.matches import read_seed
from ..runs.outputs import write_outputs
from ..runs.session import Session
from .edits import TipList, conduct
from .file import PLAYBOOK_FILE, playbook_text
from .proof import Prover, games_to_prove
from .racing import Races
from .result import Chosen, Playbook
from .search import Search

_NONE: Final = "none"
_CARELESS: Final = 0.25  # the noise of a careless player
_CHECK_SHARE: Final = 40  # each figure has one game for so many of the search
_FEWEST_CHECK_GAMES: Final = 400
_LARGEST_CHECK: Final = 2  # times the usual
_TRIAL_DEALS: Final = 10

Several = PolicyLike | Sequence[PolicyLike]


def _read_start(game: Game, start: PolicyLike | None) -> Policy | None:
    if start is None:
        return game.policies.get(PLAYBOOK)
    if isinstance(start, str) and match(start, [_NONE]):
        return None
    policy = read_policy(game, start)
    if not isinstance(policy.strategy, Book) or policy.changes:
        raise InputError(
            f"--start takes {PLAYBOOK}, a {PLAYBOOK_FILE} or {_NONE}, not {quoted(policy.label)}."
        )
    return policy


def _read_own_tips(game: Game, add: Several | None, start: TipList) -> list[Policy]:
    """Those added, of which a file alone stands for all that it holds, and the user's tips of the start."""
    named = split_outside_brackets(add, ",") if isinstance(add, str) else add
    given: list[PolicyLike] = []
    for each in [] if named is None else named if isinstance(named, Sequence) else [named]:
        is_file = not isinstance(each, Policy) and str(each).lower().endswith(".py")
        given += load_policies(str(each)).values() if is_file else [each]
    own = {tip.strategy: tip for tip in start if not tip.strategy.built_in}
    own |= {(tip := checked_tip(read_policy(game, each))).strategy: tip for each in given}
    taken = set(extra(game.name, Tips).library)
    for tip in own.values():
        if tip.name in taken:
            raise InputError(f"another tip is called {quoted(tip.name)}. Rename yours.")
        taken.add(tip.name)
    return [replace(tip, given_label=None) for tip in own.values()]


def _read_games(games: float | str | None, usual: int, pool: Sequence[Policy]) -> int:
    if games is None and (slow := [rival for rival in pool if rival.strategy.slow]):
        raise InputError(
            f"{quoted(slow[0].label)} is so slow that the usual search would take days. Give --games."
        )
    return usual if games is None else 0 if whole_number(games) == 0 else parse_games(games)


def _grouped(game: Game, tips: TipList) -> TipList:
    """By when they apply, unless that would change the play."""
    groups = list(extra(game.name, Tips).headings(game).values())
    when = {kind: place for place, kinds in enumerate(groups) for kind in kinds}
    grouped = tuple(sorted(tips, key=lambda tip: when[kinds_of(game, tip)[0]]))
    return grouped if conduct(game, grouped) == conduct(game, tips) else tips


def playbook(
    game: str | Game,
    *,
    tips: int | str | None = None,
    start: PolicyLike | None = None,
    add: Several | None = None,
    pool: Several | None = None,
    players: int | str | Sequence[int] | None = None,
    games: float | str | None = None,
    seed: int | str | None = None,
    preset: str | None = None,
    rules: PathLike | None = None,
    settings: Changes | None = None,
    out: PathLike | None = None,
    workers: int | str | None = None,
    cluster: str | None = None,
) -> Playbook:
    """Search for the few tips that win most, and measure each one's worth on fresh deals.

    It starts from the shipped playbook; `start="none"` starts from nothing, and `games=0` measures the start
    as it is. With `out`, the folder gets the card, `playbook.html`, and `playbook.toml`, which `policies` accepts.
    """
    found = find_game(game)
    resolved, chosen_seed = read_settings(found, preset, rules, settings), read_seed(seed, out)
    library, given = extra(found.name, Tips), _read_start(found, start)
    first = tips_of(given.strategy) if given else ()
    own = _read_own_tips(found, add, first)
    if not (library.library or own):
        raise InputError(
            f"{found.title} has no tips to choose from. Write some, and name their file with --add."
        )
    usual = found.policies[found.default_policy]
    careless = usual.with_params(noise=_CARELESS)
    named = read_policies(found, [careless, usual] if pool is None else pool)
    field = Field(
        found,
        resolved,
        list({each.label: each for each in named}.values()),
        read_player_counts(resolved, players),
    )
    yardsticks = [careless, usual, *filter(None, [found.policies.get(MASTER)])]
    rivals = list({each.label: each for each in told_apart([*field.pool, *yardsticks])}.values())
    total = _read_games(games, library.games, field.pool)
    most = (
        read_count(tips, "the number of tips") if tips is not None else library.most if total else len(first)
    )
    if most > MAX_TIPS:
        raise InputError(f"{most:,} tips are too many. The limit is {MAX_TIPS}.")
    if not total and (add is not None or not 0 < len(first) <= most):
        raise InputError(
            "--games 0 measures the tips of --start as they are. To choose among tips, give more games."
        )
    check = max(
        min(total or library.games, _LARGEST_CHECK * library.games) // _CHECK_SHARE, _FEWEST_CHECK_GAMES
    )

    identity = {
        "kind": PLAYBOOK,
        "game": found.name,
        "players": field.counts,
        "seed": chosen_seed,
        "games": total,
        "settings": resolved.model_dump(mode="json"),
        "tips": most,
        "start": given and describe_policy(found, given),
        "add": [describe_policy(found, tip) for tip in own],
        "pool": [describe_policy(found, rival) for rival in field.pool],
    }
    words = [found.name, "--tips", str(most), "--start", write_policy(given) if given else _NONE]
    words += ["--add", ",".join(map(write_policy, own))] * (add is not None)
    words += ["--pool", ",".join(map(write_policy, field.pool))] * (pool is not None)
    words += ["--players", ",".join(map(str, field.counts)), "--games", str(total), *settings_words(resolved)]
    command = shell_line(["meeplecarlo", PLAYBOOK, *words, "--seed", chosen_seed])

    signed = (found, resolved, field.counts[0], told_apart([*field.pool, *own]))
    with Session(workers=workers, cluster=cluster, out=out, identity=identity, signed=signed) as session:
        session.watcher.expect(total + games_to_prove(most, len(rivals), check))
        if own:  # a fault shows at once, and in a game that `replay` can show
            field.measure(session, None, own, chosen_seed, _TRIAL_DEALS)
        races, chosen = Races(session, field, chosen_seed), first
        if total:
            search = Search(found, [*library.library.values(), *own], races, most, chosen_seed)
            chosen = search.run(first, total, library.games, session.watcher.tell)
        session.watcher.tell("measuring on fresh deals")
        proof = Prover(session, field, races, chosen_seed, check).prove(
            _grouped(found, chosen), first, rivals
        )

        def result(policy: Policy) -> Playbook:
            table = Match(found, resolved, (policy, *[field.pool[0]] * (field.counts[0] - 1)), chosen_seed)
            return Playbook(
                Chosen(proof, field, table, given and given.label, total, careless.label), command
            )

        made = result(book_of(found, proof.tips))
        if session.folder is None:
            return made
        if unsaved := [tip for tip in proof.tips if not (tip.strategy.built_in or origin_of(tip))]:
            warnings.warn(
                f"{quoted(unsaved[0].name)} is defined in no file, so {PLAYBOOK_FILE} cannot load it. "
                "Save it in one, and name that in its line.",
                stacklevel=3,
            )
        text = playbook_text(
            found, proof.tips, session.folder.path, [made.findings[0], f"Made by: {command}"]
        )
        (file,) = write_outputs(session.folder, {PLAYBOOK_FILE: text}, ledger=".playbook.json")
        return result(as_read(file, named_for(file, book_of(found, proof.tips, file.resolve()))))
