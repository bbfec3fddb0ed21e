"""Playing on a Dask cluster."""

import io
import shutil
import tarfile
import tempfile
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

import distributed

from wordboard.core.errors import WordboardError
from wordboard.core.files import PACKAGE
from wordboard.tournament.play.confinement import RECEIVED
from wordboard.tournament.play.referee import Match, play_match
from wordboard.tournament.play.venues import Venue, lost, play_in_parallel
from wordboard.tournament.settings import Bot, bad_setting
from wordboard.wire.parsing import Json

_SOURCES = sorted(PACKAGE.rglob("*.py"))
_CODE = sha256("".join(path.read_text("utf-8") for path in _SOURCES).encode())
# Two clones may differ and have the same version number, so the code is hashed too.
RELEASE = f"{version('wordboard')} (code {_CODE.hexdigest()[:8]})"

_SECONDS_TO_CONNECT = 10
_LEAST_AT_ONCE = 32  # a cluster's workers may join later
_REMEDY = "Install the same versions on every machine."


class _SentCopy(distributed.WorkerPlugin):
    """A plugin that carries an entry's copy. Dask hands it to every worker, also to one that joins later."""

    def __init__(self, root: Path) -> None:
        self.name, self._root, packed = f"wordboard {root}", root, io.BytesIO()
        with tarfile.open(fileobj=packed, mode="w") as archive:
            archive.add(root, ".")
        self._packed = packed.getvalue()

    def setup(self, worker: Any) -> None:
        RECEIVED[self._root] = Path(tempfile.mkdtemp(dir=worker.local_directory))
        with tarfile.open(fileobj=io.BytesIO(self._packed)) as archive:
            # The referee packed it, and its links must stay.
            archive.extraction_filter = lambda member, _: member
            archive.extractall(RECEIVED[self._root])

    def teardown(self, worker: Any) -> None:
        shutil.rmtree(RECEIVED.pop(self._root), ignore_errors=True)


def _recall(client: Any, plugin: str) -> None:
    with suppress(OSError):  # the cluster may be lost
        client.unregister_worker_plugin(plugin)


@contextmanager
def cluster(address: str, warn: Callable[[str], None]) -> Iterator[Venue]:
    dask: Any = distributed  # it has few annotations
    try:
        # Dask's own warning is a table of every package.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Mismatched versions")
            client = dask.Client(address, timeout=_SECONDS_TO_CONNECT)
    except (OSError, ValueError) as error:
        raise bad_setting(f"Cannot reach the Dask scheduler at {address}: {error}") from None
    with client, ExitStack() as sent:
        _check_releases(client)
        if difference := _other_dask(client.get_versions()):
            warn(difference)
        executor = client.get_executor(pure=False)
        at_once = max(_LEAST_AT_ONCE, 2 * sum(client.nthreads().values()))

        def send_copies(bots: list[Bot]) -> None:
            for root in {bot.copy.root for bot in bots if bot.copy}:
                client.register_plugin(plugin := _SentCopy(root))
                sent.callback(_recall, client, plugin.name)

        try:
            yield Venue(
                lambda function, *arguments: executor.submit(partial(function, *arguments)).result(),
                lambda function: list(client.run(function).values()),
                partial(play_in_parallel, executor, partial(_play_as, RELEASE), at_once),
                send_copies=send_copies,
            )
        except dask.KilledWorker:  # Dask gives up on a game after it has lost three workers to it
            raise lost() from None


def _release() -> str:
    return RELEASE


def _check_releases(client: Any) -> None:
    """Refuse a cluster on which any machine has other code than ours, since that could give other results."""
    answers = {f"the worker {at}": said for at, said in client.run(_release, on_error="return").items()}
    try:
        answers["the scheduler"] = client.run_on_scheduler(_release)
    except Exception as error:  # Dask passes on whatever was raised there
        answers["the scheduler"] = error
    for machine, answer in answers.items():
        if answer != RELEASE:
            raise bad_setting(f"Wordboard is {RELEASE} here, but {machine} answers {answer}. {_REMEDY}")


def _other_dask(versions: Json) -> str | None:
    """Describe the first difference in the versions of Dask or Python on a cluster. It often does no harm."""
    ours = versions["client"]["packages"]
    for machine, theirs in ({"the scheduler": versions["scheduler"]} | versions["workers"]).items():
        for package in ("distributed", "dask", "python"):
            if (found := theirs["packages"].get(package)) != ours[package]:
                return f"{package} is {ours[package]} here, but {found} on {machine}. {_REMEDY}"
    return None


def _play_as(wanted: str, match: Match) -> Json:
    """Play a match only if this worker has the wanted release. It may have joined after the releases were checked."""
    if wanted != RELEASE:
        raise WordboardError("internal", f"Wordboard is {wanted} here, but {RELEASE} on a worker. {_REMEDY}")
    return play_match(match)
