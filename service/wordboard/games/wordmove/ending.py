"""Whether a full board still holds a word, or is one swap from one."""

from functools import lru_cache

from wordboard.core.grid import exchange
from wordboard.games.wordmove.board import LINES, SIZE
from wordboard.games.wordmove.lexicon import Lexicon


def is_dead(lexicon: Lexicon, board: str) -> bool:
    return first_live_line(lexicon, board) is None


def first_live_line(lexicon: Lexicon, board: str) -> int | None:
    for first in (0, SIZE):  # the rows, then the columns
        texts = ["", *(board[line] for line in LINES[first : first + SIZE]), ""]
        for number in range(SIZE):
            if _can_hold_word(lexicon, *texts[number : number + 3]):
                return first + number
    return None


# A record can idle on a full board for thousands of moves, each of which changes only a few lines.
@lru_cache(maxsize=1024)
def _can_hold_word(lexicon: Lexicon, before: str, text: str, after: str) -> bool:
    """Whether a line has a word now, after a swap within it, or after a swap with a line beside it."""
    variants = {text, *(exchange(text, offset, offset + 1) for offset in range(SIZE - 1))}
    for side in (before, after):
        variants.update(text[:offset] + letter + text[offset + 1 :] for offset, letter in enumerate(side))
    return any(map(lexicon.spans, variants))
