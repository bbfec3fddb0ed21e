"""Records that earlier releases wrote. A record's schema upgrades them, so no other code knows their form."""

from typing import Any

from wordboard.wire import limits


def terms_in_meta(meta: Any, moves: int) -> dict[str, int]:
    """Find the `start` and `max_turns` of an older record, which has neither field, from its `meta`.

    Up to release 1.2, episodes, tournaments and the playground each kept them in `meta`. Anyone may write there, so
    what does not fit the moves is ignored.
    """
    match meta:
        case {"given_moves": int(start), "outcome": "turn_limit"} if 0 <= start <= moves:
            return {"start": int(start), "max_turns": moves - start}
        case {"given_moves": int(start), "outcome": _} if 0 <= start <= moves:
            return {"start": int(start)}
        case {"outcome": "turn_limit"}:
            return {"max_turns": moves}
        case {"playground": {"start": int(start)}} if 0 <= start <= moves:
            return {"start": int(start)}
        case {"playground": {"turns": int(turns)}} if max(moves, 1) <= turns <= limits.RECORD_MOVES:
            return {"max_turns": int(turns)}
    return {}
