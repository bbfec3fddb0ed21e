"""Runs the command in a Python that lacks what Windows lacks."""

import os
import select
import signal
import socket
import sys

import click

MODULES = "fcntl grp pty pwd readline resource syslog termios tty"
ATTRIBUTES = {
    os: "fork forkpty getpgid getuid geteuid killpg mkfifo nice posix_spawn posix_spawnp register_at_fork "
    "sched_getaffinity setpriority setsid wait wait4 O_CLOEXEC O_DIRECTORY O_NONBLOCK",
    select: "epoll poll POLLIN POLLOUT",
    signal: "alarm pthread_sigmask setitimer SIGALRM SIGCHLD SIGHUP SIGKILL SIGPIPE SIGQUIT SIGUSR1 SIGUSR2",
    socket: "AF_UNIX",
}

click.progressbar(length=0)  # click picks its terminal code by platform, so on Windows it has its own
sys.modules.update(dict.fromkeys(MODULES.split()))
for module, names in ATTRIBUTES.items():
    for name in names.split():
        vars(module).pop(name, None)

from wordboard.cli import main  # noqa: E402

main()
