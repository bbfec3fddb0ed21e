"""The limits on what a request may hold, and on what a server may be set to do."""

from wordboard.core.advice import LONGEST_LINE, MOST_SUGGESTIONS

BODY_BYTES = 256 * 1024
REPLAY_BODY_BYTES = 4 * 1024 * 1024
STRING_LENGTH = 128
LINE_MOVES = LONGEST_LINE
RECORD_MOVES = 10_000
REVIEW_MOVES = 1_000
SAFE_INTEGER = 2**53 - 1  # the largest that JavaScript holds exactly

SEARCHES = 64  # that an operator may allow each worker at once
SCHEMA_ERRORS = 20
QUOTED_CHARACTERS = 128

PUBLISHED = {
    "body_bytes": BODY_BYTES,
    "replay_body_bytes": REPLAY_BODY_BYTES,
    "string_length": STRING_LENGTH,
    "preview_moves": LINE_MOVES,
    "line_moves": LINE_MOVES,
    "record_moves": RECORD_MOVES,
    "review_moves": REVIEW_MOVES,
    "suggestions": MOST_SUGGESTIONS,
}
