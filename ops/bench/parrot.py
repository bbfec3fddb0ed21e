"""A bot that answers each message with the next line of a file, so that it needs no list of legal moves."""

import sys
from pathlib import Path

for answer, _ in zip(Path(sys.argv[1]).read_text().splitlines(), sys.stdin.buffer, strict=False):
    print(answer, flush=True)
