"""The container and cluster files, as far as they can be checked without compose or a cluster."""

import gzip
import re
import subprocess
import sys
from pathlib import Path

import pytest

from ops.processes import serving
from tests.client import Client
from tests.ops.stack import COMPOSE, OPS, manifests
from wordboard.api.server.serving import KEEPALIVE_SECONDS, STOP_SECONDS
from wordboard.api.server.waiting import LONGEST_WAIT_SECONDS
from wordboard.engine.calls import calls_of
from wordboard.engine.registry import GAMES
from wordboard.wire.limits import BODY_BYTES
from wordboard.wsgi import create_app

TOOLS = Path(sys.executable).parent
VALIDATORS = {
    "compose.yaml": ([TOOLS / "check-jsonschema", "--builtin-schema", "vendor.compose-spec"], "read_only"),
    "kubernetes/wordboard.yaml": ([TOOLS / "kubernetes-validate", "--strict"], "livenessProbe"),
}


@pytest.mark.parametrize("file", VALIDATORS)
def test_the_file_is_valid_and_a_typo_would_not_be(tmp_path, file):
    command, key = VALIDATORS[file]
    subprocess.run([*command, OPS / file], check=True)
    (tmp_path / "typo.yaml").write_text((OPS / file).read_text().replace(key, key + "s"))
    assert subprocess.run([*command, tmp_path / "typo.yaml"], capture_output=True).returncode != 0


def test_compose_mounts_files_that_exist():
    volumes = [volume for service in COMPOSE["services"].values() for volume in service.get("volumes", ())]
    sources = [each.split(":")[0] if isinstance(each, str) else each["source"] for each in volumes]
    defaults = [re.sub(r"\$\{\w+:-(.*)\}", r"\1", source) for source in sources]
    assert [source for source in defaults if not (OPS / source).exists()] == []


def test_compose_names_the_lists_where_it_mounts_them():
    for name in ("wordboard-1", "wordboard-2"):
        replica = COMPOSE["services"][name]
        (volume,) = replica["volumes"]
        assert volume["source"].startswith("${WORD_LISTS:-")
        assert replica["environment"] == {"WORDBOARD_DICTIONARIES": f"${{WORD_LISTS:+{volume['target']}}}"}


def test_a_pod_starts_with_no_lists_and_with_those_of_a_config_map(tmp_path):
    (container,) = manifests("Deployment")[0]["spec"]["template"]["spec"]["containers"]
    variables = {each["name"]: each["value"] for each in container["env"]}
    # As Kubernetes lays out such a volume.
    (tmp_path / "..2026_01_01").mkdir()
    (tmp_path / "..2026_01_01/pets.txt.gz").write_bytes(gzip.compress(b"cat\ndog\n"))
    (tmp_path / "..data").symlink_to("..2026_01_01")
    (tmp_path / "pets.txt.gz").symlink_to("..data/pets.txt.gz")
    for env, status in [(variables, 404), (dict.fromkeys(variables, str(tmp_path)), 200)]:
        with serving("--workers", "1", env=env) as server:
            assert Client(server.url).get("/v1/dictionaries/pets/words/cat").status_code == status


def test_no_processor_quota_lets_searches_throttle_moves():
    (container,) = manifests("Deployment")[0]["spec"]["template"]["spec"]["containers"]
    assert container["resources"]["limits"].keys() == {"memory"}
    assert not any(key.startswith("cpu") for key in COMPOSE["x-replica"])


def test_a_replica_and_its_proxy_have_time_to_stop():
    pod = manifests("Deployment")[0]["spec"]["template"]["spec"]
    _, drain = pod["containers"][0]["lifecycle"]["preStop"]["exec"]["command"]
    assert pod["terminationGracePeriodSeconds"] > int(drain) + STOP_SECONDS
    for name in ("wordboard-1", "wordboard-2", "nginx"):
        assert int(COMPOSE["services"][name]["stop_grace_period"].removesuffix("s")) > STOP_SECONDS


def policy_for(path):
    """That of the Gateway's rule that takes a path, where an exact match wins over a prefix."""
    (route,) = manifests("HTTPRoute")
    rules = {
        (match["path"]["type"], match["path"]["value"]): rule["name"]
        for rule in route["spec"]["rules"]
        for match in rule["matches"]
    }
    rule = rules.get(("Exact", path)) or rules.get(("PathPrefix", "/" + path.split("/")[1]))
    policies = [each["spec"] for each in manifests("BackendTrafficPolicy")]
    return {policy["targetRefs"][0]["sectionName"]: policy for policy in policies}.get(rule)


def test_the_gateway_fits_every_route_but_the_metrics():
    calls = {call.path(game): call for game in GAMES for call in calls_of(game).values()}
    assert not policy_for("/metrics")
    for path in {rule.rule for rule in create_app().url_map.iter_rules()} - {"/metrics"}:
        call, policy = calls.get(path), policy_for(path)
        size = policy["requestBuffer"]["limit"]
        assert int(size[:-2]) << {"Ki": 10, "Mi": 20}[size[-2:]] == (call.body_bytes if call else BODY_BYTES)
        assert ("perRetry" not in policy["retry"]) == bool(call and call.costly), path
        assert "reset" in policy["retry"]["retryOn"]["triggers"]
        assert [each["type"] for each in policy["compressor"]] == ["Gzip"]


def test_proxies_close_an_idle_connection_before_the_service_does():
    nginx = re.findall(r"keepalive_timeout (\d+)s", (OPS / "nginx/nginx.conf").read_text())
    envoy = policy_for("/")["timeout"]["http"]["connectionIdleTimeout"].removesuffix("s")
    assert max(map(int, [*nginx, envoy])) < KEEPALIVE_SECONDS


def test_both_proxies_let_the_same_crowd_in_and_outwait_the_queue():
    nginx = (OPS / "nginx/nginx.conf").read_text()
    (rate,) = re.findall(r"zone=any:\w+ rate=(\d+)r/s", nginx)
    for policy in manifests("BackendTrafficPolicy"):
        for rule in policy["spec"]["rateLimit"]["local"]["rules"]:
            assert rule["limit"] == {"requests": 60 * int(rate), "unit": "Minute"}
    patient = set(re.findall(r"proxy_read_timeout (\d\d)s", nginx))
    patient |= {rule["timeouts"]["request"][:-1] for rule in manifests("HTTPRoute")[0]["spec"]["rules"]}
    (seconds,) = patient
    assert int(seconds) >= LONGEST_WAIT_SECONDS + 15
