"""What a stored run says about its match, and the way back from that to a match that can be played."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import chain, repeat
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from ...sim.engine.game import Game, Source, find_game
from ...sim.engine.policy import Policy, built_in_policy
from ...sim.engine.registry import GAME_NAMES, extra, game_in, game_name
from ...sim.engine.settings import Settings
from ...sim.engine.state import MAX_SEATS
from ...sim.errors import InputError
from ...sim.learning.learned import TRAINED
from ...sim.names import choose, printable, quoted
from ...sim.play.match import Match
from ...sim.policies import restricted
from ...sim.policies.bots import used_by
from ...sim.policies.playbook import MAX_TIPS, PLAYBOOK, Book, book_of
from ...sim.policies.tips import Tips
from ..inputs.policy_files import load_policy, origin_of
from ..inputs.trained_files import load_trained
from .folder import CHANGED_FILE, MANIFEST, changed_behaviour, read_manifest
from .signatures import Signatures, earlier_match, table_of


def _used(game: Game, policy: Policy) -> dict[str, Policy]:
    """Those that a user's file names itself come with that file, as its fallback does."""
    used = used_by(game, policy).items()
    return {name: each for name, each in used if policy.strategy.built_in or name in policy.changes}


def describe_policy(game: Game, policy: Policy) -> dict[str, Any]:
    """All that makes a policy what it is, but not where its file lies: a project may be moved."""
    values = {
        name: policy.changes.get(name, param.default)
        for name, param in policy.accepted().items()
        if name in policy.changes or name not in policy.strategy.added
    }
    uses = {name: describe_policy(game, used) for name, used in _used(game, policy).items()}
    described = {"name": policy.name, "built_in": policy.strategy.built_in, "params": values, "uses": uses}
    return described | _about_tips(game, policy, describe_policy)


def _about_tips(game: Game, policy: Policy, describe: Callable[[Game, Policy], Any]) -> dict[str, Any]:
    """A run holds a playbook's tips, so it outlives an edit of the file and a change of the shipped list."""
    strategy = policy.strategy
    return {"tips": [describe(game, tip) for tip in strategy.tips]} if isinstance(strategy, Book) else {}


def _files(game: Game, policy: Policy) -> dict[str, Any]:
    file, name = origin_of(policy) or (None, None)
    uses = {name: _files(game, used) for name, used in _used(game, policy).items()}
    return {"file": file and str(file), "name": name, "uses": uses} | _about_tips(game, policy, _files)


def describe_match(match: Match) -> dict[str, Any]:
    return {
        "game": match.game.name,
        "players": match.players,
        "seed": match.seed,
        "lineup": [policy.label for policy in match.lineup],
        "rotations": match.rotations,
        "settings": match.settings.model_dump(mode="json"),
        "policies": {label: describe_policy(match.game, policy) for label, policy in match.entrants.items()},
    }


def describe_sources(match: Match) -> dict[str, Any]:
    """The keys of a manifest that do not decide its games."""
    files, source = (
        {label: _files(match.game, each) for label, each in match.entrants.items()},
        match.game.source,
    )
    return {"sources": files} | (
        {"game_file": str(source.path), "declared": source.declared} if source else {}
    )


class _StoredPolicy(BaseModel):
    name: str
    built_in: bool
    params: dict[str, float]
    uses: dict[str, _StoredPolicy]
    tips: list[_StoredPolicy] | None = Field(None, max_length=MAX_TIPS)


class _Source(BaseModel):
    file: str | None = None
    name: str | None = None
    uses: dict[str, _Source] = {}
    tips: list[_Source] = []


class _Manifest(BaseModel):
    game: str
    declared: dict[str, Any] | None = None
    game_file: str = ""
    players: int = Field(ge=1, le=MAX_SEATS)
    seed: int = Field(ge=0, lt=2**63)
    lineup: list[str]
    rotations: int = Field(ge=1, le=MAX_SEATS)
    settings: dict[str, Any]
    policies: dict[str, _StoredPolicy]
    sources: dict[str, _Source]
    games: int = Field(ge=0)
    finished: bool
    command: str


@dataclass(frozen=True)
class Design:
    """What must be known of a match to sum up its games. Unlike a match it holds no code."""

    game: Game
    settings: Settings
    lineup: tuple[str, ...]
    rotations: int
    seed: int

    @classmethod
    def of(cls, match: Match) -> Design:
        labels = tuple(policy.label for policy in match.lineup)
        return cls(match.game, match.settings, labels, match.rotations, match.seed)

    @property
    def players(self) -> int:
        return len(self.lineup)

    @property
    def entrants(self) -> list[str]:
        return list(dict.fromkeys(self.lineup))


class StoredMatch:
    """A run's manifest, checked. Reading it runs no code."""

    def __init__(self, path: Path) -> None:
        self.path, self._raw = path, read_manifest(path)
        if self._raw.get("kind") != "simulate":
            runs = sorted(found.parent for found in path.glob(f"runs/*/{MANIFEST}"))
            hint = f" Open one of the runs in it, such as {runs[0]}." if runs else ""
            raise InputError(
                f"{path} holds the results of {quoted(str(self._raw.get('kind')))}, not one run.{hint}"
            )
        try:
            self.manifest = manifest = _Manifest.model_validate(self._raw)
            game = self._game_without_code()
            settings = game.settings_type.model_validate(manifest.settings)
        except ValidationError as error:
            first = error.errors()[0]
            where = ".".join(map(str, first["loc"]))
            raise InputError(f"{path / MANIFEST} is damaged at {quoted(where)}: {first['msg']}.") from None
        labels = manifest.lineup
        if (
            len(labels) != manifest.players
            or set(labels) != set(manifest.policies)
            or manifest.rotations not in (1, len(labels))
        ):
            raise InputError(
                f"{path / MANIFEST} is damaged: its line-up does not fit its players and policies."
            )
        self.design = Design(game, settings, tuple(labels), manifest.rotations, manifest.seed)

    def _game_without_code(self) -> Game:
        manifest = self.manifest
        if manifest.declared is None:
            return find_game(game_name(manifest.game) or choose(manifest.game, GAME_NAMES, "game"))
        from ...sim.onefile.declaration import read_declaration
        from ...sim.onefile.game import stored_game

        try:
            declared = read_declaration(manifest.game, manifest.declared)
        except InputError as error:
            raise InputError(f"{self.path / MANIFEST}: {error}") from None
        return stored_game(declared, Source(Path(manifest.game_file), manifest.declared, ""))

    def _load_game(self, trust: bool) -> None:
        """From here on the design has a game that can be played."""
        if (source := self.design.game.source) is None:
            return
        if not trust:
            raise InputError(
                f"{self.path} is of the game in {printable(str(source.path))}. "
                "Playing its games again runs that file. If you trust it, add --trust."
            )
        game, then = game_in(source.path), self._raw.get("signatures")
        if isinstance(then, dict) and then.get("rules") != game.source.signature:
            raise InputError(f"the games of {self.path} cannot be played again: {CHANGED_FILE}.")
        self.design = replace(self.design, game=game, settings=game.settings_type(**self.manifest.settings))

    def _book(self, stored: list[_StoredPolicy], source: _Source, trust: bool) -> Policy:
        game, sources = self.design.game, chain(source.tips, repeat(_Source()))
        tips = [
            self._policy(tip, place, trust, is_tip=True) for tip, place in zip(stored, sources, strict=False)
        ]
        book, shipped = book_of(game, tips), game.policies.get(PLAYBOOK)
        return shipped if shipped and describe_policy(game, shipped) == describe_policy(game, book) else book

    def _policy(self, stored: _StoredPolicy, source: _Source, trust: bool, is_tip: bool = False) -> Policy:
        if stored.built_in and is_tip:
            library = extra(self.design.game, Tips).library
            policy = library[choose(stored.name, library, "tip")]
        elif stored.tips is not None:
            policy = self._book(stored.tips, source, trust)
        elif stored.built_in and stored.name == restricted.NAME:
            policy = restricted.restricting(self.design.game)
        elif stored.built_in and stored.name != TRAINED:
            policy = built_in_policy(self.design.game, stored.name)
        elif source.file is None:
            raise InputError(
                f"{self.path} used {quoted(stored.name)}, which was not in a file and cannot be loaded."
            )
        elif stored.built_in:
            policy = load_trained(self.design.game, Path(source.file))
        elif not trust:
            raise InputError(
                f"{self.path} used the policy {quoted(stored.name)} from {source.file}. "
                "Playing its games again runs that file. If you trust it, add --trust."
            )
        else:
            policy = load_policy(Path(source.file), source.name)
        as_loaded = describe_policy(self.design.game, policy)["params"]
        changed = {name: value for name, value in stored.params.items() if as_loaded.get(name) != value}
        uses = {
            name: self._policy(used, source.uses.get(name, _Source()), trust)
            for name, used in stored.uses.items()
        }
        return policy.with_params(**changed, **uses)

    def match(self, trust: bool = False) -> Match:
        """The match again. It is refused if it would now play differently."""
        self._load_game(trust)
        design, policies = self.design, {}
        for label, stored in self.manifest.policies.items():
            policy = self._policy(stored, self.manifest.sources.get(label, _Source()), trust)
            policies[label] = policy if policy.label == label else replace(policy, given_label=label)
        lineup = tuple(policies[label] for label in design.lineup)
        match = Match(
            design.game, design.settings, lineup, design.seed, design.rotations == 1 < len(policies)
        )
        then = self._raw.get("signatures")
        if Signatures().predate(table_of(match), then):
            return earlier_match(match)
        if (now := Signatures().of(table_of(match), then)) != then:
            raise InputError(
                f"the games of {self.path} cannot be played again: {changed_behaviour(self._raw, now)}."
            )
        return match
