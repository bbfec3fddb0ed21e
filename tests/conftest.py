import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from ops.processes import serving
from tests.client import Client
from wordboard.engine.registry import GAMES

# Hundreds of commands are started, and each would compile the package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# A background job or nohup ignores these, and so would the commands that tests stop. A handler is not inherited.
for stop in (signal.SIGINT, signal.SIGHUP):
    if signal.getsignal(stop) == signal.SIG_IGN:
        signal.signal(stop, lambda *_: None)

QUIET = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=60, derandomize=True, **QUIET)
settings.register_profile(
    "soak", max_examples=int(os.environ.get("EXAMPLES", "1000")), derandomize=False, print_blob=True, **QUIET
)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture(scope="session", autouse=True)
def own_state_folder(tmp_path_factory):
    """Tournaments keep their seeds and their entries' copies there."""
    os.environ["XDG_STATE_HOME"] = str(tmp_path_factory.mktemp("state"))


@pytest.fixture(scope="session")
def server():
    """Real gunicorn. With one worker, a request that blocked it would block every other."""
    with serving("--workers", "1") as running:
        yield running


@pytest.fixture(scope="session")
def api(server):
    return Client(server.url)


@pytest.fixture(scope="session", params=GAMES)
def name(request):
    """Each game's name in turn."""
    return request.param
