"""Builds ops/Dockerfile with Podman, which needs no daemon. All that it stores is in a folder of the tests' own."""

import os
import shutil
import ssl
import subprocess
import tempfile
from pathlib import Path

import pytest

from ops.processes import ROOT

TOOLS = ("podman", "debootstrap", "runc", "catatonit", "slirp4netns")


def run(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout.strip()


@pytest.fixture(scope="session")
def folder():
    """Not pytest's own, since the path of Podman's sockets must be short."""
    if os.geteuid() != 0 or not all(map(shutil.which, TOOLS)):
        pytest.fail(f"These tests need root, and: apt-get install {' '.join(TOOLS)}", pytrace=False)
    with tempfile.TemporaryDirectory() as name:
        yield Path(name)


@pytest.fixture(scope="session")
def podman(folder):
    storage = ("--root", folder / "root", "--runroot", folder / "run", "--storage-driver", "vfs")
    without_systemd = ("--runtime", "runc", "--cgroup-manager", "cgroupfs", "--events-backend", "none")
    return lambda *arguments: run("podman", *storage, *without_systemd, *arguments)


def make_bases(folder, podman):
    """Debian with its Python 3.11 stands in for the two official images, so that no image registry is needed."""
    root = folder / "debian"

    def store_as(name):
        run("tar", "--directory", root, "--create", "--file", folder / "base.tar", ".")
        podman("import", folder / "base.tar", name)

    run("debootstrap", "--variant=minbase", "--include=python3,python-is-python3", "bookworm", root)
    store_as("python:3.11-slim")
    compiler = ("python3-venv", "python3-dev", "gcc", "libc6-dev")
    run("chroot", root, "apt-get", "install", "--yes", "--no-install-recommends", *compiler)
    # In the build, pip trusts what this machine trusts.
    shutil.copy(ssl.get_default_verify_paths().cafile, root / "etc/trusted.pem")
    (root / "etc/pip.conf").write_text("[global]\ncert = /etc/trusted.pem\n")
    store_as("python:3.11")


@pytest.fixture(scope="session")
def image(folder, podman):
    make_bases(folder, podman)
    # Only Docker's format keeps a health check.
    options = ("--format", "docker", "--isolation", "chroot", "--pull-never", "--layers=false")
    podman("build", *options, "--file", ROOT / "ops/Dockerfile", "--tag", "wordboard", ROOT)
    return "wordboard"
