"""Games on this machine: in this process, or on several cores."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial

from wordboard.tournament.referee import play_match
from wordboard.tournament.venues import Venue, check_commands, spread


@contextmanager
def venue(jobs: int) -> Iterator[Venue]:
    if jobs == 1:
        yield Venue(check_commands, lambda matches: ((match, play_match(match)) for match in matches))
        return
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _follow_the_referee) as pool:
        try:
            yield Venue(check_commands, partial(spread, pool, play_match, 2 * jobs))
        except BaseException:
            for job in multiprocessing.active_children():
                job.kill()
            raise


def _follow_the_referee() -> None:
    """A job ends when the referee does, even by kill -9. Its bot's guard then ends the bot."""

    def exit_with_it() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_it, daemon=True).start()
