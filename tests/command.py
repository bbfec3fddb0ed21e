import os
import subprocess
import sys
from pathlib import Path

from ops.processes import WORDBOARD, serving


def wordboard(*arguments, env=None, **options):
    """Run the command as a user would."""
    variables = os.environ | (env or {})
    command = [*WORDBOARD, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=variables, timeout=120, **options)


def complaint(*arguments, **options):
    """The one line with which the command refuses to start."""
    run = wordboard(*arguments, **options)
    assert run.returncode == 2, run.stdout + run.stderr
    (line,) = run.stderr.splitlines()
    return line


def run_schemathesis(folder, *flags):
    """Every phase, stateful too, against a server with its default settings."""
    with serving() as server:
        command = [
            Path(sys.executable).with_name("schemathesis"),
            "run",
            f"{server.url}/openapi.yaml",
            *flags,
        ]
        run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout
    assert "✅ Stateful" in run.stdout
