"""A folder that one experiment owns: its manifest, its lock, and files that are whole or absent."""

from __future__ import annotations

import contextlib
import json
import logging
import os
import shutil
import zlib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, Final

from ...sim.errors import InputError
from ...sim.files import write_whole
from ...version import __version__

FORMAT: Final = 1
MANIFEST: Final = "manifest.json"
CHANGED_FILE: Final = "its game's file has changed since it was made"
_LOCK: Final = ".lock"
_DRAFTS: Final = ".drafts"
_DAMAGED: Final = "damaged"
_LARGEST_MANIFEST: Final = 16 * 2**20
_LEFT_BY_DESKTOPS: Final = (".DS_Store", "Thumbs.db", "desktop.ini")

log = logging.getLogger("meeplecarlo.runs")


class StorageError(OSError):
    """The disk refused a write. What was stored before is intact."""


def read_manifest(path: Path) -> dict[str, Any]:
    file = path / MANIFEST
    try:
        if not file.is_file():
            raise InputError(f"{path} is not a stored run: it has no {MANIFEST}.")
        if file.stat().st_size > _LARGEST_MANIFEST:
            raise ValueError("it is too large")
        manifest = json.loads(file.read_text(encoding="utf-8-sig"))
    except InputError:
        raise
    except (OSError, ValueError, RecursionError) as error:
        raise InputError(f"{file} cannot be read: {error}.") from None
    if (
        not isinstance(manifest, dict)
        or "meeplecarlo" not in manifest
        or type(manifest.get("format")) is not int
    ):
        raise InputError(f"{file} is not a manifest of meeplecarlo's.")
    if manifest["format"] > FORMAT:
        raise InputError(
            f"{path} has format {manifest['format']}, but this release reads up to format {FORMAT}. "
            "Upgrade meeplecarlo to open it."
        )
    return manifest


def in_manifest(path: Path, key: str) -> Any:
    """None if the folder has no manifest yet."""
    return read_manifest(path).get(key) if os.path.isfile(path / MANIFEST) else None  # noqa: PTH113 (never raises)


def stored_seed(path: Path) -> int | None:
    seed = in_manifest(path, "seed")
    return seed if type(seed) is int and 0 <= seed < 2**63 else None


def first_difference(stored: Any, wanted: Any, name: str = "") -> str | None:
    """Where two pieces of JSON differ, in words."""
    if isinstance(stored, dict) and isinstance(wanted, dict):
        pairs = [
            (stored.get(key), wanted.get(key), f"{name}.{key}".lstrip(".")) for key in {**wanted, **stored}
        ]
        return next(filter(None, (first_difference(*pair) for pair in pairs)), None)
    if stored == wanted:
        return None
    named = (value.get("name", value) if isinstance(value, dict) else value for value in (stored, wanted))
    was, now = (text if len(text := json.dumps(value)) < 70 else text[:66] + "..." for value in named)
    if "settings." in name:  # some are left out while they have their defaults
        was, now = ("the default" if text == "null" else text for text in (was, now))
    return f"its {name} is {was}, not {now}"


class Folder:
    def __init__(self, path: Path, drafts: Path) -> None:
        self.path, self._drafts = path, drafts

    def within(self, *names: str) -> Folder:
        return Folder(self.path.joinpath(*names), self._drafts)

    def write(self, name: str, content: bytes | str, durable: bool = False) -> None:
        self.write_all({name: content}, durable)

    def write_all(self, files: Mapping[str, bytes | str], durable: bool = False) -> None:
        paths = {self.path / name: content for name, content in files.items()}
        try:
            for folder in {self._drafts, *(path.parent for path in paths)}:
                folder.mkdir(parents=True, exist_ok=True)
            write_whole(paths, drafts=self._drafts, durable=durable)
        except OSError as error:
            raise StorageError(
                f"cannot write {error.filename or self.path}: {error.strerror or error}. "
                "What was stored is intact, and the same command goes on from there."
            ) from None

    def write_manifest(self, manifest: Mapping[str, Any]) -> None:
        whole = {"format": FORMAT, "meeplecarlo": __version__, **manifest}
        self.write(MANIFEST, json.dumps(whole, indent=2, ensure_ascii=False) + "\n", durable=True)

    def earlier_manifest(self, identity: Mapping[str, Any]) -> dict[str, Any] | None:
        """The manifest, if the folder holds results of this experiment. Those of another are refused."""
        if not (self.path / MANIFEST).exists():
            return None
        manifest = read_manifest(self.path)
        if not _contents(self.path) - {MANIFEST}:
            return None
        wanted = json.loads(json.dumps(identity))
        behaviour = {"signatures": wanted.pop("signatures", None)}
        if difference := first_difference({key: manifest.get(key) for key in wanted}, wanted):
            raise InputError(f"{self.path} holds another experiment: {difference}. Choose another --out.")
        if first_difference({"signatures": manifest.get("signatures")}, behaviour):
            raise self.not_resumable(changed_behaviour(manifest, behaviour["signatures"]))
        return manifest

    def not_resumable(self, why: str) -> InputError:
        return InputError(
            f"{self.path} cannot be resumed: {why}. It still opens. Choose another folder for new games."
        )

    def set_aside(self, damaged: Path) -> None:
        """Someone may have changed it on purpose."""
        log.warning("%s is damaged, so it is moved to %s and its games are played again.", damaged, _DAMAGED)
        (self.path / _DAMAGED).mkdir(exist_ok=True)
        with contextlib.suppress(FileNotFoundError):
            damaged.replace(self.path / _DAMAGED / f"{zlib.crc32(damaged.read_bytes()):08x}-{damaged.name}")

    def remember(self, name: str, key: Any, value: Any) -> Any:
        """Keep a JSON value, and give it as it will be read back."""
        text = json.dumps({"key": key, "value": value, "checksum": _checksum(value)})
        self.write(name, text)
        return json.loads(text)["value"]

    def recall(self, name: str, key: Any) -> Any:
        """What was remembered under this key; None if nothing was, or if it is damaged."""
        with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
            kept = json.loads((self.path / name).read_text(encoding="utf-8"))
            if kept["key"] == json.loads(json.dumps(key)) and kept["checksum"] == _checksum(kept["value"]):
                return kept["value"]
        return None


def _checksum(value: Any) -> int:
    return zlib.crc32(json.dumps(value).encode())


def changed_behaviour(manifest: Mapping[str, Any], now: Mapping[str, Any]) -> str:
    """What no longer behaves as it did when the run was made."""
    then = manifest.get("signatures")
    if not (isinstance(then, dict) and isinstance(earlier := then.get("policies"), dict)):
        return f"the signatures in its {MANIFEST} are damaged"
    if then.get("rules") != now.get("rules"):
        return CHANGED_FILE
    if then.get("engine") != now["engine"]:
        return f"it was made by meeplecarlo {manifest['meeplecarlo']}, whose engine plays differently"
    changed = [
        label for label in earlier | now["policies"] if earlier.get(label) != now["policies"].get(label)
    ]
    return f"the policy {', '.join(changed)} has changed since it was made"


def _contents(path: Path) -> set[str]:
    return {entry.name for entry in path.iterdir()} - {_LOCK, _DRAFTS, *_LEFT_BY_DESKTOPS}


@contextlib.contextmanager
def locked(path: Path, name: str, check: Callable[[], None]) -> Iterator[None]:
    """Make the folder, if `check` accepts what is there, and hold its lock of this name."""
    import filelock

    lock = filelock.FileLock(path / name, blocking=False, thread_local=False)
    try:
        if path.exists() and not path.is_dir():
            raise InputError(f"{path} is a file. --out takes a folder here.")
        check()
        path.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except filelock.Timeout:
        raise InputError(
            f"another process is writing to {path}. Wait for it, or choose another --out."
        ) from None
    except OSError as error:
        raise InputError(f"cannot use {path} for --out: {error.strerror or error}.") from None
    try:
        yield
    finally:
        lock.release()


@contextlib.contextmanager
def claimed(path: Path) -> Iterator[Folder]:
    """The folder, locked against other processes. One that holds other files is left untouched."""

    def check() -> None:
        if path.exists() and _contents(path):
            if not (path / MANIFEST).exists():
                raise InputError(f"{path} holds other files. Choose a new or empty folder for --out.")
            read_manifest(path)

    with locked(path, _LOCK, check):
        try:
            yield Folder(path, path / _DRAFTS)
        finally:
            shutil.rmtree(path / _DRAFTS, ignore_errors=True)
