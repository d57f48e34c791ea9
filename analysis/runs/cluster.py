"""Plays chunks on a Dask cluster."""

from __future__ import annotations

import asyncio
import logging
import platform
import socket
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from functools import lru_cache
from importlib.util import find_spec
from typing import Any, Final
from weakref import WeakKeyDictionary

import cloudpickle

from ...sim.errors import InputError
from ...sim.names import quoted
from ...sim.play.match import Match
from .signatures import bytecode_signature, table_of, table_signatures
from .workers import Played, play_chunk

_CONNECT_SECONDS: Final = 4
_WAIT_FOR_WORKERS_SECONDS: Final = 10


def _signatures(match: Match) -> dict[str, Any]:
    """A worker has a policy's code, and not its source."""
    return table_signatures(table_of(match), bytecode_signature)


@lru_cache(maxsize=512)
def _unpack(parcel: bytes) -> Match:
    """On a worker: the match, provided that it plays here as it does for the sender."""
    match: Match
    try:
        match, expected = cloudpickle.loads(parcel)
    except Exception as error:
        raise InputError(f"a worker on {socket.gethostname()} cannot load this match: {error!r}.") from None
    if (found := _signatures(match)) != expected:
        what = "engine plays" if found["engine"] != expected["engine"] else "policies play"
        raise InputError(
            f"a worker on {socket.gethostname()} is refused: its {what} differently. "
            "Install the same meeplecarlo on every machine."
        )
    return match


def check_parcel(parcel: bytes) -> str | None:
    try:
        _unpack(parcel)
    except InputError as error:
        return str(error)
    return None


def play_parcel(parcel: bytes, first_deal: int, deals: int) -> Played:
    return play_chunk(_unpack(parcel), first_deal, deals)


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise InputError(
            '--cluster needs Dask. In meeplecarlo\'s checkout run pip install ".[cluster]", '
            'or pip install "dask[distributed]".'
        ) from None
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TimeoutError):
        raise InputError(
            f"no Dask scheduler answers at {quoted(address)}. Give the one that `dask scheduler` printed, "
            "such as tcp://127.0.0.1:8786."
        ) from None
    try:
        client.wait_for_workers(1, timeout=_WAIT_FOR_WORKERS_SECONDS)
    except TimeoutError:
        client.close()
        raise InputError(
            f"the scheduler at {address} has no workers. Start one: dask worker {address}"
        ) from None
    return client


class Cluster:
    def __init__(self, address: str, off_thread: Callable[..., Any]) -> None:
        self._client, self._off_thread = _connect(address), off_thread
        self._address = address
        self._parcels: WeakKeyDictionary[Match, bytes] = WeakKeyDictionary()
        self._pending: set[Future[Played]] = set()
        self._checked = False
        self.count = sum(self._client.nthreads().values()) or 1
        if refusal := self._refusal():
            self._client.close()
            raise InputError(refusal)

    def _refusal(self) -> str | None:
        """The version is asked for by name, and first: our own bytecode would crash another Python."""
        own = ".".join(platform.python_version_tuple()[:2])
        for worker, version in self._client.run(platform.python_version).items():
            if not version.startswith(f"{own}."):
                return f"the worker {worker} is refused: it runs Python {version}, and this machine {own}."
        for worker, has_it in self._client.run(lambda: find_spec("meeplecarlo") is not None).items():
            if not has_it:
                return f"the worker {worker} is refused: meeplecarlo is not installed there."
        return None

    def _check_every_worker(self, parcel: bytes) -> None:
        """Refuse a wrong worker before any game. Each also checks each match before its first chunk of it."""
        checks = [
            self._client.submit(check_parcel, parcel, workers=[worker], allow_other_workers=True, pure=False)
            for worker in self._client.nthreads()
        ]
        if refusal := next(filter(None, self._client.gather(checks)), None):
            raise InputError(refusal)
        self._checked = True

    @contextmanager
    def _naming_losses(self) -> Iterator[None]:
        from distributed import KilledWorker
        from distributed.client import ClosedClientError
        from distributed.comm import CommClosedError

        try:
            yield
        except (CancelledError, ClosedClientError, CommClosedError):
            raise ConnectionError(f"the connection to the scheduler at {self._address} was lost.") from None
        except KilledWorker:
            raise ConnectionError(
                "several workers died while playing the same games. See their logs."
            ) from None

    async def _fetch(self, remote: Any) -> Played:
        """Dask's own executor takes a result for an error if its worker dies just after sending it."""
        with self._naming_losses():
            played: Played = await remote
        return played

    def submit(self, match: Match, first_deal: int, deals: int) -> Future[Played]:
        with self._naming_losses():
            if match not in self._parcels:
                parcel = cloudpickle.dumps((match, self._off_thread(_signatures, match)))
                if not self._checked:
                    self._check_every_worker(parcel)
                self._parcels[match] = parcel
            remote = self._client.submit(play_parcel, self._parcels[match], first_deal, deals, pure=False)
        future = asyncio.run_coroutine_threadsafe(self._fetch(remote), self._client.loop.asyncio_loop)
        self._pending.add(future)
        future.add_done_callback(self._pending.discard)
        return future

    def stop(self) -> None:
        for future in list(self._pending):
            future.cancel()

    def close(self) -> None:
        self.stop()
        # Dask logs a traceback if it is closed while it tries to reach a lost scheduler.
        log = logging.getLogger("distributed.client")
        was_off, log.disabled = log.disabled, True
        try:
            with suppress(TimeoutError):
                self._client.close(timeout=1)
        finally:
            log.disabled = was_off
