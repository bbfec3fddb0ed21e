"""A Wordboard bot that asks a language model, through any OpenAI-compatible chat API.

wordboard check-bot --time-ms 60000 'exec:python3 model.py BASE_URL MODEL'    # with any key in MODEL_KEY
"""

import json
import os
import random
import re
import sys
import time
from multiprocessing.pool import ThreadPool
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import wordboard

KEY = os.environ.get("MODEL_KEY", "").strip()
OPTIONS: dict[str, Any] = {}  # more fields for each request, such as {"max_completion_tokens": 500}
FORMS = {
    "excelsior": '{"from": [row, col]}, the cell of the bead that steps',
    "wordmove": '{"type": "move", "from": [row, col], "to": [row, col]}, {"type": "mark", "at": [row, col]}, '
    '{"type": "submit"} or {"type": "scramble"}',
}


def choose(game: Any, position: Any, turns_left: int, deadline: float) -> tuple[Any, str]:
    deadline -= min(2, (deadline - time.monotonic()) / 4)  # keep some time for answering the referee
    rules = f"You are playing a word game. On its board, a dot is an empty cell.\n\n{game.instructions}"
    question = f"What is your move? End your answer with it, as JSON: {FORMS[game.name]}."
    chat = [f"{rules}\n\n{position}\nTurns left: {turns_left}\n\n{question}"]  # replies go in between
    for _ in range(3):
        request = thread.apply_async(ask, (chat, deadline))
        request.wait(max(0, deadline - time.monotonic()))
        if not request.ready() or (reply := request.get()) is None:
            return game.legal_moves(position)[0], hide_key("Not the model's move: out of time.", *chat[1:])
        try:
            if not (found := re.findall(r'\{[^{}]*"(?:type|from)"[^{}]*\}', reply)):
                raise ValueError("Your answer holds no move as JSON.")
            move = wordboard.read_move(game, json.loads(found[-1]))  # any before it are thinking aloud
            game.play(position, move)
            return move, hide_key(*chat[1:], reply)
        except (ValueError, wordboard.WordboardError) as refusal:
            why = "Write valid JSON, with numbers." if isinstance(refusal, json.JSONDecodeError) else refusal
            chat += [reply, f"Refused: {why}\n{question}"]
    return game.legal_moves(position)[0], hide_key("Not the model's move: three refusals.", *chat[1:])


def ask(chat: list[str], deadline: float) -> str | None:
    messages = [{"role": "assistant" if n % 2 else "user", "content": text} for n, text in enumerate(chat)]
    body = json.dumps({"model": model, "messages": messages, **OPTIONS}).encode()
    request = Request(url, body, {"Content-Type": "application/json", "User-Agent": "wordboard"})
    if KEY:
        request.add_unredirected_header("Authorization", f"Bearer {KEY}")
    backoff = 1
    while (seconds := deadline - time.monotonic()) > 0:
        try:
            with urlopen(request, timeout=seconds + 1) as response:
                return json.load(response)["choices"][0]["message"].get("content") or ""
        except HTTPError as error:
            detail, wait = error.read().decode(errors="replace"), error.headers.get("Retry-After", "")
            if error.code not in (429, 500, 502, 503, 504) or "insufficient_quota" in detail:
                raise OSError(f"{error}: {detail}") from None  # waiting would not mend it
            time.sleep(int(wait) if wait.isdecimal() else random.uniform(backoff / 2, backoff))
            backoff *= 2
    return None


def hide_key(*lines: str) -> str:
    """Notes and standard error are published, and servers repeat keys, whole or with the middle masked."""
    text, ends = "\n".join(lines), (KEY[:8], KEY[-4:]) if KEY else ()
    return re.sub(r'[^\s"]+', lambda word: "[key]" if any(end in word[0] for end in ends) else word[0], text)


if len(sys.argv) != 3:
    sys.exit("Give the API's address, which usually ends in /v1, and the model's name.")
url, model = sys.argv[1].rstrip("/") + "/chat/completions", sys.argv[2]
thread = ThreadPool(1)  # a slow answer or a Retry-After can outlast a turn; the next request waits for it
try:
    wordboard.run_bot(choose, timed=True)
except Exception as error:
    sys.exit(hide_key(f"No chat completion from {url}: {type(error).__name__}: {error}")[:2000])
