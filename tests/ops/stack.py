"""What ops/compose.yaml runs, as processes on loopback: two replicas behind real nginx."""

import os
import re
import shutil
from contextlib import ExitStack, contextmanager

import pytest
import yaml

from ops.processes import ROOT, WORDBOARD, free_port, running, serving, wait_for
from tests.client import Client

OPS = ROOT / "ops"
COMPOSE = yaml.safe_load((OPS / "compose.yaml").read_text())
# No process may allocate more than this. Past it a request fails with a 500, which the tests would see.
PROCESS_CAP_MB = 512


def program(name):
    found = shutil.which(name, path=os.environ["PATH"] + ":/usr/sbin")
    if not found:
        pytest.fail(
            f"{name} is missing. On Debian or Ubuntu: sudo apt-get install nginx prometheus wrk bubblewrap",
            pytrace=False,
        )
    return found


def manifests(kind):
    files = sorted((OPS / "kubernetes").rglob("*.yaml"))
    documents = [each for file in files for each in yaml.safe_load_all(file.read_text())]
    return [
        each for document in documents for each in document.get("items", [document]) if each["kind"] == kind
    ]


def on_loopback(text, ports):
    for number, port in enumerate(ports, 1):
        name = f"wordboard-{number}"
        address = COMPOSE["services"][name]["networks"]["default"]["ipv4_address"]
        text, found = re.subn(f"({name}|{address}):8000", f"127.0.0.1:{port}", text)
        assert found
    return text


class Stack:
    def __init__(self, exits, nginx_log):
        self._exits, self.nginx_log, self.replicas = exits, nginx_log, {}
        self.ports, self.port = [free_port(), free_port()], free_port()
        self.api = Client(f"http://127.0.0.1:{self.port}")

    def start(self, number):
        capped = [program("prlimit"), f"--data={PROCESS_CAP_MB << 20}", *WORDBOARD, "serve"]
        self.replicas[number] = self._exits.enter_context(
            serving("--workers", "2", command=capped, port=self.ports[number])
        )

    def total(self, metric, **labels):
        return sum(Client(replica.url).metric(metric, **labels) for replica in self.replicas.values())


@contextmanager
def stack(folder, lift_limits=False):
    with ExitStack() as exits:
        built = Stack(exits, folder / "nginx.log")
        built.start(0)
        built.start(1)
        config = on_loopback((OPS / "nginx/nginx.conf").read_text(), built.ports).replace(
            " /tmp/", f" {folder}/"
        )
        config = config.replace("listen 8080", f"listen 127.0.0.1:{built.port}")
        if lift_limits:
            config = re.sub(r"limit_(req zone=|conn ).*", "", config)
        (folder / "nginx.conf").write_text(config)
        # As root, nginx would hand its workers to a user who cannot enter pytest's folders.
        options = "daemon off;" + (" user root;" if os.geteuid() == 0 else "")
        exits.enter_context(
            running(
                [program("nginx"), "-e", "stderr", "-c", folder / "nginx.conf", "-g", options],
                built.nginx_log,
            )
        )
        wait_for(lambda: built.api.get("/readyz").ok, "nginx")
        yield built
