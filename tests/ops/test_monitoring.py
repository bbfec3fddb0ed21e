import json
import math
import re
import shutil
import subprocess

import pytest
import requests
import yaml

from ops.processes import ROOT, free_port, running, wait_for
from tests.boards import DEALT
from tests.ops.stack import OPS, manifests, on_loopback, program
from wordboard.engine.calls import CALLS

ALERTS = yaml.safe_load((OPS / "prometheus/alerts.yml").read_text())["groups"][0]["rules"]
PANELS = json.loads((OPS / "grafana/dashboard.json").read_text())["panels"]


def test_alert_rules():
    for arguments in (["check", "config", "prometheus.yml"], ["test", "rules", "alerts_test.yml"]):
        subprocess.run([program("promtool"), *arguments], cwd=OPS / "prometheus", check=True)
    for page in (OPS / "prometheus/alerts_test.yml", ROOT / "docs/operations.md"):
        assert set(re.findall(r"Wordboard[A-Z]\w+", page.read_text())) == {rule["alert"] for rule in ALERTS}


def test_the_costly_calls_are_those_that_may_be_refused_as_busy():
    costly = "|".join(sorted(name for name, call in CALLS.items() if call.costly))
    for queries in (ALERTS, PANELS):
        assert set(re.findall(r"\.\*/\((.*?)\)", json.dumps(queries))) == {costly}


def as_a_cluster_scrapes(job):
    """The usual job for annotated pods, which copies a pod's labels onto its series."""
    labels = manifests("Deployment")[0]["spec"]["template"]["metadata"]["labels"]
    job["job_name"] = "kubernetes-pods"
    job["static_configs"][0]["labels"] = {f"__meta_kubernetes_pod_label_{key}": labels[key] for key in labels}
    job["relabel_configs"] = [{"action": "labelmap", "regex": "__meta_kubernetes_pod_label_(.+)"}]


@pytest.mark.parametrize("in_a_cluster", [False, True])
def test_every_query_finds_data_in_a_real_prometheus(crowd, tmp_path, in_a_cluster):
    text = on_loopback((OPS / "prometheus/prometheus.yml").read_text(), crowd.ports).replace("15s", "1s")
    config = yaml.safe_load(text)
    if in_a_cluster:
        as_a_cluster_scrapes(config["scrape_configs"][0])
    (tmp_path / "prometheus.yml").write_text(yaml.safe_dump(config))
    shutil.copy(OPS / "prometheus/alerts.yml", tmp_path)
    address = f"127.0.0.1:{free_port()}"
    queries = [
        target["expr"].replace("$__rate_interval", "1m") for panel in PANELS for target in panel["targets"]
    ]
    # A healthy service fires no alert, so there we look for the metrics that the rules read.
    queries += re.findall(r"wordboard_\w+", " ".join(rule["expr"] for rule in ALERTS))

    def finds_data(query):
        answer = requests.get(f"http://{address}/api/v1/query", {"query": query}, timeout=10)
        answer.raise_for_status()
        return any(math.isfinite(float(each["value"][1])) for each in answer.json()["data"]["result"])

    def all_find_data():
        crowd.api.call("excelsior", "move", state={"board": DEALT}, move={"from": [1, 1]})
        crowd.api.call("excelsior", "puzzle", steps=1)  # with no seed, it is searched for each time
        crowd.api.problem("excelsior", "move", {}, 400)
        queries[:] = [query for query in queries if not finds_data(query)]
        return not queries

    with running(
        [program("prometheus"), "--config.file=prometheus.yml", f"--web.listen-address={address}"],
        tmp_path / "log",
        cwd=tmp_path,
    ):
        wait_for(all_find_data, "every query to find data", 60)
        assert not any(finds_data(rule["expr"]) for rule in ALERTS if rule["alert"].endswith("Down"))
    source = yaml.safe_load((OPS / "grafana/datasource.yaml").read_text())["datasources"][0]
    assert {panel["datasource"]["uid"] for panel in PANELS} == {source["uid"]}
