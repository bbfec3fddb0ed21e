"""A Wordboard bot that asks a language model, through any OpenAI-compatible chat API.

pip install openai
wordboard check-bot --time-ms 60000 --network --pass-env MODEL_KEY 'exec:python3 model.py BASE_URL MODEL'
"""

import os
import re
import sys
import time
from collections import Counter
from concurrent.futures import Future, wait
from threading import Thread
from typing import Any

import wordboard

try:
    import openai
except ModuleNotFoundError:
    sys.exit("This bot needs the openai client: pip install openai")

OPTIONS: dict[str, Any] = {}  # more fields for each request, such as {"max_completion_tokens": 500}
RETRIES = 6  # the client's pauses between them come to about 20 seconds
CUT_OFF, FAILED = ("length", "model_length"), ("error", "content_filter")  # values of finish_reason
KEY = os.environ.get("MODEL_KEY", "").strip()
KEY_IS_LONG = len(KEY) >= 12  # a shorter one, such as "none", may also be an ordinary word


def choose(game: Any, position: Any, turns_left: int, deadline: float) -> tuple[Any, str, dict[str, int]]:
    global previous
    seconds = max(0, deadline - time.monotonic())
    deadline -= min(2, seconds / 4)  # keep some time for answering the referee
    episode = wordboard.Episode(game, position, max_turns=turns_left, earlier=played, previous=previous)
    move, lines = None, []
    while move is None and not episode.over:
        choice = model.ask(f"{episode.instructions}\n\n{episode}", deadline, timeout=seconds + 1)
        if choice is None:
            break
        reply = text_of(choice["message"].get("content"))
        move = episode.play(reply, cut_off=choice.get("finish_reason") in CUT_OFF)
        lines += [reply, f"Refused: {episode.refusal}"] if episode.refusal else [reply]
    counts = {**model.take_tokens(), "invalid": episode.refusals, "fallback": int(move is None)}
    if move is None:
        why = "three refusals." if episode.over else f"out of time. {model.last_failure}".strip()
        move, lines = game.legal_moves(position)[0], [f"Not the model's move: {why}", *lines]
    played.append(move)
    previous = position
    note = "\n".join(lines)
    return move, hide_key(note) if KEY_IS_LONG else note, counts


def text_of(content: Any) -> str:
    """Content may be missing, or be a list of parts, of which some are thoughts."""
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part.get("type") == "text")
    return content or ""


class Model:
    """Requests run in a thread, because a slow answer or a Retry-After can outlast a turn."""

    def __init__(self, url: str, name: str) -> None:
        http = openai.DefaultHttpxClient(event_hooks={"response": [self._check]})
        # The client would send this address the keys and headers in these, which are meant for OpenAI.
        for variable in [each for each in os.environ if each.startswith("OPENAI_")]:
            del os.environ[variable]
        self._client = openai.OpenAI(
            base_url=url, api_key=KEY or "none", max_retries=RETRIES, http_client=http
        )
        self._name = name
        self._request: Future[Any] | None = None
        self._tokens = Counter[str]()
        self.last_failure = ""

    def ask(self, prompt: str, deadline: float, timeout: float) -> Any:
        """The completion's first choice, or None if it does not come in time."""
        self._wait(deadline)  # for an earlier turn's request, whose tokens still count
        if self._request or time.monotonic() >= deadline:
            return None
        self._request = Future()
        Thread(target=self._fulfil, args=(self._request, prompt, timeout), daemon=True).start()
        return self._wait(deadline)

    def take_tokens(self) -> dict[str, int]:
        """Those used since the last call, if the server says."""
        tokens, self._tokens = self._tokens, Counter()
        return tokens

    def _fulfil(self, request: Future[Any], prompt: str, timeout: float) -> None:
        try:
            request.set_result(self._post(prompt, timeout))
        except Exception as error:
            request.set_exception(error)

    def _post(self, prompt: str, timeout: float) -> Any:
        response = self._client.chat.completions.with_raw_response.create(
            model=self._name,
            messages=[{"role": "user", "content": prompt}],
            extra_body=OPTIONS,
            extra_headers={} if KEY else {"Authorization": openai.omit},
            timeout=timeout,
        )
        return response.http_response.json()

    def _wait(self, deadline: float) -> Any:
        if self._request:
            wait([self._request], max(0, deadline - time.monotonic()))
        if not self._request or not self._request.done():
            return None
        request, self._request = self._request, None
        try:
            completion = request.result()
        except openai.APITimeoutError:
            return None
        usage = completion.get("usage") or {}
        for ours, theirs in (("input_tokens", "prompt_tokens"), ("output_tokens", "completion_tokens")):
            if isinstance(usage.get(theirs), int):
                self._tokens[ours] += usage[theirs]
        return completion["choices"][0]

    def _check(self, response: Any) -> None:
        """An error or a filtered reply may come in a 200. As a 502, the client tries it again like any other."""
        response.read()
        if response.status_code == 200 and not is_completion(response):
            response.status_code = 502
        self.last_failure = hide_key(complaint_in(response))[:1000] if response.is_error else ""


def is_completion(response: Any) -> bool:
    try:
        choice = response.json()["choices"][0]
        return isinstance(choice["message"], dict) and choice.get("finish_reason") not in FAILED
    except (ValueError, LookupError, TypeError):
        return False


def complaint_in(response: Any) -> str:
    try:
        message = str(response.json()["error"]["message"])
    except (ValueError, LookupError, TypeError):
        message = response.text
    return " ".join(message.split()) or f"Status {response.status_code}."


def hide_key(text: str) -> str:
    """Notes and standard error are published, and servers repeat keys, whole or with the middle masked."""
    if not KEY_IS_LONG:
        return re.sub(rf"(?<!\w){re.escape(KEY)}(?!\w)", "[key]", text) if KEY else text
    traces = [KEY[:8], *(mask + KEY[-4:] for mask in "*.…")]
    return re.sub(
        r"""[^\s"']+""", lambda word: "[key]" if any(t in word[0] for t in traces) else word[0], text
    )


if len(sys.argv) != 3:
    sys.exit("Give the API's address, which usually ends in /v1, and the model's name.")
played: list[Any] = []
previous: Any = None  # the position before the last of them
model = Model(*sys.argv[1:])
try:
    wordboard.run_bot(choose, timed=True)
except Exception as error:
    cause = model.last_failure or hide_key(str(error.__cause__ or error))
    # The cause goes last, since a record quotes the last line.
    sys.exit(f"No chat completion from {sys.argv[1]}: {type(error).__name__}\n{cause}")
