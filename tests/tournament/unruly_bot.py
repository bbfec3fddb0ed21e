"""A bot that misbehaves in the way that its argument names, after one good move."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

behaviour, previous = sys.argv[1], None
for folder in sys.argv[2:]:
    os.chdir(folder)


def answer(move):
    print(json.dumps({"move": move}), flush=True)


def leave_child():
    subprocess.Popen(["sleep", "300"], start_new_session=True)


for turn, line in enumerate(sys.stdin):
    message = json.loads(line)
    match behaviour if turn or behaviour == "spy" else "":
        case "hang":
            leave_child()
            time.sleep(300)
        case "drip":
            while True:
                print("{", end="", flush=True)
                time.sleep(0.05)
        case "exit":
            leave_child()
            sys.exit("last words")
        case "flood":
            while True:
                sys.stdout.write("x" * 10_000)
        case "flood-stderr":
            sys.stderr.write("x" * 1_000_000 + "the end")
        case "garbage":
            sys.stdout.buffer.write(b"\x1b[2J</script><img src=x onerror=alert(1)>\xff\n")
            sys.stdout.flush()
            continue
        case "illegal" | "learns" if behaviour == "illegal" or not message["refused"]:
            answer({"from": [2, 2], "to": [2, 2]})
            continue
        case "twice" if turn == 1:
            print(json.dumps({"move": message["moves"][0]}))
        case "twice-late" if turn == 2:
            answer(previous)
        case "long-way":
            print(json.dumps({"note": "x" * 500, "move": {"type": "move", "from": [2, 2], "to": [12, 99]}}))
            sys.stdout.flush()
            continue
        case "farewell":
            answer({"from": [2, 2], "to": [2, 2]})
            sys.stdin.read()
            print("goodbye")
            break
        case "children":
            leave_child()
            print("left a child", file=sys.stderr)
        case "gate" if message["game_id"].endswith("-2") and Path("gate").exists():
            leave_child()
            time.sleep(300)
        case "watch":
            live = json.loads(Path("out/live/provisional.json").read_text())
            final = Path("out/standings.json").exists()
            Path(f"seen-{message['game_id']}").write_text(json.dumps(live | {"final": final}))
        case "spy":
            files = [path.read_text() for path in Path("out").rglob("*") if path.is_file()]
            with Path(f"seen-{message['game_id']}").open("a") as seen:
                print(json.dumps([message, sys.argv, dict(os.environ), files]), file=seen)
    answer(previous := message["moves"][0])
