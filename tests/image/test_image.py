"""The image, run with the settings of ops/compose.yaml and of the Kubernetes pod."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
import requests

from ops.processes import wait_for
from tests.boards import golden
from tests.client import Client
from tests.ops.stack import COMPOSE, manifests

REPLICA = COMPOSE["services"]["wordboard-1"]
POD = manifests("Deployment")[0]["spec"]["template"]["spec"]
(CONTAINER,) = POD["containers"]


def as_in_compose(lists):
    (volume,) = REPLICA["volumes"]
    return [
        f"--init={REPLICA['init']}",
        f"--read-only={REPLICA['read_only']}",
        f"--memory={REPLICA['mem_limit']}",
        f"--stop-timeout={REPLICA['stop_grace_period'].removesuffix('s')}",
        *(f"--tmpfs={each}" for each in REPLICA["tmpfs"]),
        *(f"--cap-drop={each}" for each in REPLICA["cap_drop"]),
        *(f"--security-opt={each.replace(':', '=')}" for each in REPLICA["security_opt"]),
        *(f"--env={name}={volume['target']}" for name in REPLICA["environment"]),
        f"--volume={lists}:{volume['target']}:ro",
    ]


def as_in_kubernetes(lists):
    """It has no init, so the service is process 1."""
    security, mounts = (
        CONTAINER["securityContext"],
        {each["name"]: each["mountPath"] for each in CONTAINER["volumeMounts"]},
    )
    (scratch,) = (each["emptyDir"] for each in POD["volumes"] if each["name"] == "tmp")
    return [
        f"--read-only={security['readOnlyRootFilesystem']}",
        f"--memory={CONTAINER['resources']['limits']['memory'].removesuffix('i')}",
        f"--stop-timeout={POD['terminationGracePeriodSeconds']}",
        f"--tmpfs={mounts['tmp']}:size={scratch['sizeLimit'].removesuffix('i')},mode=1777",
        *(f"--cap-drop={each}" for each in security["capabilities"]["drop"]),
        f"--security-opt=no-new-privileges={not security['allowPrivilegeEscalation']}",
        *(f"--env={each['name']}={mounts['lists']}" for each in CONTAINER["env"]),
        f"--volume={lists}:{mounts['lists']}:ro",
    ]


@pytest.fixture
def start(podman, image, tmp_path):
    """Gives a container's id and a client of it. It has a network of its own, with one port on our loopback."""
    tmp_path.chmod(0o755)
    (tmp_path / "pets.txt").write_text("cat\ndog\nrat\nhen\n")

    @contextmanager
    def started(settings, *more, port=8000):
        id = podman(
            *("run", "--detach", "--network=slirp4netns", f"--publish=127.0.0.1::{port}"),
            "--read-only-tmpfs=false",  # Docker adds no writable folders to a read-only root
            *(
                "--ulimit=nofile=4096",
                "--ulimit=nproc=4096",
            ),  # Podman's own may be more than this machine allows
            *(*settings(tmp_path), *more, image),
        )
        try:
            api = Client(f"http://{podman('port', id, port)}")
            wait_for(lambda: api.get("/readyz").ok, "the container")
            yield id, api
        finally:
            podman("rm", "--force", "--time=0", id)

    return started


both_ways = pytest.mark.parametrize("settings", [as_in_compose, as_in_kubernetes])


@both_ways
def test_it_plays_hints_and_is_healthy_with_no_rights(podman, start, settings):
    with start(settings) as (id, api):
        state = api.call("wordmove", "new", dictionary="pets")["state"]
        move = api.call("wordmove", "legal-moves", state=state)["moves"][0]
        assert api.call("wordmove", "move", state=state, move=move)["state"]["turn"] == 1
        assert api.call("excelsior", "hint", state=api.call("excelsior", "new")["state"])["over"]
        assert api.call("wordmove", "replay", **golden("wordmove"))["over"]
        for path in (
            "/",
            "/docs",
            "/swagger-ui/swagger-ui.css",
            "/web/board.js",
            "/openapi.yaml",
            "/fixtures.json",
        ):
            assert api.get(path).ok, path
        assert api.metric("wordboard_moves_total") == 1
        podman("healthcheck", "run", id)
        assert podman("exec", id, "id", "--user") == "10001"
        writable = (
            "find",
            "/",
            "-xdev",
            "-type",
            "d",
            "-writable",
            "-print",
            "-prune",
            "-o",
            "!",
            "-readable",
            "-prune",
        )
        assert podman("exec", id, *writable).split() == ["/tmp"]
        assert "pets" in podman("exec", id, "wordboard", "dictionary", "check", "/lists/pets.txt")
        program, _ = CONTAINER["lifecycle"]["preStop"]["exec"]["command"]
        podman("exec", id, program, "0")
        assert {json.loads(line)["level"] for line in podman("logs", id).splitlines()} == {"info"}


def test_its_health_check_follows_the_port_ignores_a_proxy_and_can_fail(podman, start):
    """Docker hands a host's proxy to every container."""
    variables = ("--env=WORDBOARD_PORT=9000", "--env=http_proxy=http://127.0.0.1:9")
    with start(as_in_compose, *variables, port=9000) as (id, _):
        podman("healthcheck", "run", id)
        _, *check = json.loads(podman("inspect", id))[0]["Config"]["Healthcheck"]["Test"]
        with pytest.raises(AssertionError, match="ConnectionRefusedError"):
            podman("exec", "--env=WORDBOARD_PORT=9001", id, *check)


@both_ways
def test_sigterm_under_load_lets_a_search_finish(podman, start, settings):
    with start(settings) as (id, api), ThreadPoolExecutor(9) as pool:
        state = api.call("excelsior", "new", seed="demo")["state"]

        def move_until_it_is_gone():
            statuses = set()
            try:
                while True:
                    statuses.add(
                        api.send("excelsior", "move", {"state": state, "move": {"from": [1, 1]}}).status_code
                    )
            except requests.ConnectionError:
                return statuses

        movers = [pool.submit(move_until_it_is_gone) for _ in range(8)]
        try:
            wait_for(lambda: api.metric("wordboard_moves_total") > 200, "the load")
            hint = pool.submit(api.call, "excelsior", "hint", state=state, effort="high")
            wait_for(lambda: api.metric("wordboard_searches_total"), "the search")
        finally:
            podman("stop", id)
        assert hint.result()["over"]
        assert [each.result() for each in movers] == [{200}] * 8
        assert podman("inspect", "--format={{.State.ExitCode}}", id) == "0"
        assert {json.loads(line)["level"] for line in podman("logs", id).splitlines()} == {"info"}
