"""Workers on a Dask cluster. They get the data through the scheduler, so they need no disk."""

import logging
import pickle
import warnings
from collections.abc import Iterator, Mapping
from concurrent.futures import CancelledError, Future
from contextlib import closing, contextmanager
from typing import Any

from learnscope.base.errors import InputError
from learnscope.base.version import __version__
from learnscope.runs.sweep.dispatch import Workers
from learnscope.runs.sweep.shared_data import Supply
from learnscope.runs.sweep.trial import Result, Trial, carry_out

PATIENCE = 5
"""Seconds to wait for the scheduler, and then for its first worker."""
ROOM_TO_GROW = 32
"""Runs are queued for at least this many workers, since more may join."""


@contextmanager
def cluster_workers(address: str, supplies: Mapping[str, Supply]) -> Iterator[Workers]:
    try:
        import distributed
    except ImportError:
        raise InputError(
            '--scheduler needs Dask. In learnscope\'s folder: pip install ".[cluster]"'
        ) from None
    for name in ("distributed", "distributed.client"):  # they log tracebacks
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        distributed.comm.get_address_host_port(address)  # a client hangs on a malformed address
        client = distributed.Client(address, timeout=PATIENCE, set_as_default=False)
    except TypeError:  # which is how Dask reports a missing SSL context
        raise InputError(
            f"{address} needs certificates. Name them in Dask's own configuration, under "
            "distributed.comm.tls."
        ) from None
    except (OSError, ValueError, NotImplementedError):
        raise InputError(
            f"No Dask scheduler answers at {address!r}. Check that it is running, and give the "
            "address that it printed, such as tcp://HOST:8786."
        ) from None
    with closing(client), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")
        _check_workers(client, address)
        # As the result of a task, a supply goes to each worker once. Scattered, it would be lost
        # with the workers that hold it; this way the scheduler can make it again.
        held = {
            reading: client.submit(pickle.loads, pickle.dumps(supply), pure=False)
            for reading, supply in supplies.items()
        }

        def submit(trial: Trial) -> Future[Result]:
            task = _work, pickle.dumps(trial), held[trial.reading], __version__
            future: Future[Result] = client.submit(*task, pure=False)
            return future

        try:
            size = max(sum(client.nthreads().values()), ROOM_TO_GROW)
            yield Workers(submit, size)
        except distributed.KilledWorker:
            raise ChildProcessError(
                "One run killed several workers, perhaps for lack of memory. Give them more; "
                "the same command resumes."
            ) from None
        except Exception as error:
            if client.status == "running" and not isinstance(error, CancelledError):
                raise
            raise ConnectionError(
                f"The scheduler at {address} has gone. Once it is back, the same command resumes."
            ) from None


def _check_workers(client: Any, address: str) -> None:
    def version() -> str | None:  # nested, so it is sent whole and runs without learnscope
        from importlib import import_module, util

        return import_module("learnscope").__version__ if util.find_spec("learnscope") else None

    try:
        client.wait_for_workers(1, timeout=PATIENCE)
    except TimeoutError:
        raise InputError(
            f"The scheduler has no workers. Start some with: dask worker {address}"
        ) from None
    for worker, theirs in client.run(version).items():
        _check_version(f"The worker {worker}", theirs, __version__)


def _check_version(worker: str, theirs: str | None, ours: str) -> None:
    if theirs != ours:
        has = f"learnscope {theirs}" if theirs else "no learnscope"
        raise InputError(f"{worker} has {has}, but this is {ours}. Install {ours} on every worker.")


def _work(packed: bytes, supply: Supply, version: str) -> Result:
    """The trial is packed, or Dask would search it for tasks of its own."""
    _check_version("A worker that joined later", __version__, version)
    return carry_out(pickle.loads(packed), supply)
