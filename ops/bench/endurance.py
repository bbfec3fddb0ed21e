"""The end of make soak: a worker's memory must stay flat over a million requests that hardly ever repeat."""

import random
import sys

import orjson

from ops.bench import wrk
from ops.processes import serving
from wordboard import load_game
from wordboard.games.excelsior.board import BEADS, GRID, lay

REQUESTS = 1_000_000
WARM_UP = 200_000  # by then every cache is full
ALLOWED_GROWTH_MB = 1
SHORT_WORDS = [word for word in load_game("wordmove").dictionary.ordered if 3 <= len(word) <= 8]


def fresh_requests(rng: random.Random) -> list[bytes]:
    """One of each kind, aimed at everything that is cached or labelled."""
    token = rng.randbytes(8).hex()
    words = rng.choices(SHORT_WORDS, k=13)
    marked = [{"word": word, "start": [row, 0], "direction": "across"} for row, word in enumerate(words)]
    state = {"board": [word.ljust(13, ".") for word in words], "marked": marked, "seed": token}
    full = ["".join(rng.choices("BCDFGHKLMNPRSTVWE", k=13)) for _ in range(13)]
    beads = {"board": GRID.rows(lay(rng.sample(BEADS, len(BEADS)))), "turn": rng.randrange(1000)}
    move = {"from": [rng.randrange(13), rng.randrange(5)], "to": [rng.randrange(13), rng.randrange(13)]}
    requests = [
        ("wordmove/move", {"state": state, "move": move}),
        ("wordmove/preview", {"state": state, "moves": [{"type": "submit"}]}),
        ("wordmove/evaluate", {"state": {"board": full, "turn": 1}}),
        ("wordmove/new", {"seed": token}),
        ("wordmove/new", {"dictionary": token}),
        ("wordmove/move", {token: state}),
        ("excelsior/move", {"state": beads, "move": {"from": [rng.randrange(1, 4), 1]}}),
        ("excelsior/legal-moves", {"state": beads}),
        ("excelsior/replay", {"seed": token, "moves": [{"from": [1, 1]}]}),
        (token, {}),
    ]
    return [f"/v1/{path}\t".encode() + orjson.dumps(body) for path, body in requests]


def main() -> None:
    rng, sent, settled = random.Random(0), 0, 0.0
    with serving("--workers", "1") as server:
        (worker,) = server.workers()
        while sent < REQUESTS:
            done = wrk.load(
                server.url, [each for _ in range(6000) for each in fresh_requests(rng)], seconds=10
            )
            sent += done.requests
            # Not the private size, which moves when other processes start or stop sharing a library's pages.
            info = worker.memory_info()
            held = (info.rss - info.shared) / 1e6
            settled = settled or (held if sent >= WARM_UP else 0)
            print(f"{sent:9,} requests: {held:.1f} MB", flush=True)
            if done.broken or b'"status":500' in server.log.read_bytes():
                sys.exit("Some requests failed.")
            server.log.write_bytes(b"")
    if held > settled + ALLOWED_GROWTH_MB:
        sys.exit(f"Memory grew from {settled:.1f} MB to {held:.1f} MB.")


if __name__ == "__main__":
    main()
