import os
import subprocess

from ops.processes import WORDBOARD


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
