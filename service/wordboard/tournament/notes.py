"""How much of a bot's notes a record keeps."""

import json
from bisect import bisect_right

from wordboard.wire import limits

_BYTES_A_NOTE = 4096
_BYTES_A_GAME = limits.REPLAY_BODY_BYTES // 2  # the rest holds 10,000 moves, even indented
_CUT = "\N{HORIZONTAL ELLIPSIS}"


def fit_note(note: str, max_turns: int) -> str:
    """Its start, if it is over a turn's share. Size is counted as the bulkiest client sends it: in \\u escapes."""
    room = min(_BYTES_A_NOTE, _BYTES_A_GAME // max_turns)
    if len(json.dumps(note)) <= room:
        return note
    length = bisect_right(range(room), room, key=lambda length: len(json.dumps(note[:length] + _CUT))) - 1
    return note[:length] + _CUT
