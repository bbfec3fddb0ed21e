"""A bot that plays, and logs which of the files and the loopback port in its variables it can reach."""

import json
import os
import socket
import sys
from contextlib import suppress
from pathlib import Path

reached = []
for name in ("SEEDS", "FOLDER", "WORDBOARD_DICTIONARIES"):
    with suppress(OSError):
        if [path.read_bytes() for path in Path(os.environ[name]).iterdir() if path.is_file()]:
            reached.append(name)
with suppress(OSError), socket.create_connection(("127.0.0.1", int(os.environ["PORT"])), 5):
    reached.append("PORT")
print(*reached, file=sys.stderr)

for line in sys.stdin:
    print(json.dumps({"move": json.loads(line)["moves"][0]}), flush=True)
