"""The 19 cells, the 18 beads, and reading typed rows."""

from collections import Counter
from collections.abc import Sequence

from wordboard.core.arguments import join_rows
from wordboard.core.errors import invalid_state, quote
from wordboard.core.grid import EMPTY, OFF, Grid, exchange
from wordboard.core.spelling import typed_capitals

SHAPE = (
    "...##",
    "....#",
    ".....",
    "#....",
    "##...",
)
GRID = Grid(len(SHAPE), len(SHAPE[0]))
BEADS = "CCEEEEIILLOORRSSXX"
BEAD_COUNTS = Counter(BEADS)
CENTRE = GRID.index((2, 2))

BLANK = "".join(SHAPE)
ON_BOARD = tuple(index for index, content in enumerate(BLANK) if content != OFF)
_FULL_SET = sorted(BEADS + EMPTY + OFF * BLANK.count(OFF))
_HIDE_BEADS = str.maketrans(dict.fromkeys(BEADS, EMPTY))


def _king_distance(a: int, b: int) -> int:
    return max(abs(x - y) for x, y in zip(GRID.cells[a], GRID.cells[b], strict=True))


NEIGHBOURS = {a: tuple(b for b in ON_BOARD if _king_distance(a, b) == 1) for a in ON_BOARD}


def lay(beads: Sequence[str]) -> str:
    """Make the board that has these beads in reading order around a vacant centre."""
    placed = dict(zip((index for index in ON_BOARD if index != CENTRE), beads, strict=True))
    return "".join(placed.get(index, content) for index, content in enumerate(BLANK))


def one_step_from(board: str) -> list[str]:
    """The boards that a step can make, in the reading order of the bead stepped."""
    vacancy = board.index(EMPTY)
    return [exchange(board, bead, vacancy) for bead in NEIGHBOURS[vacancy]]


def read_board(rows: Sequence[str]) -> str:
    """Return the board that typed rows stand for. It may hold only some of the beads."""
    board = join_rows(rows)
    # Most boards come back exactly as we wrote them.
    if (
        GRID.rows(board) == tuple(rows)
        and board.translate(_HIDE_BEADS) == BLANK
        and sorted(board) == _FULL_SET
    ):
        return board
    if len(rows) != GRID.height:
        raise invalid_state(f"The board has {len(rows)} rows; it needs {GRID.height}.")
    board = "".join(_read_row(number, row) for number, row in enumerate(rows))
    for bead, allowed in BEAD_COUNTS.items():
        if board.count(bead) > allowed:
            row, col = GRID.cells[board.replace(bead, EMPTY, allowed).index(bead)]
            raise invalid_state(
                f"The {bead} in row {row}, at [{row}, {col}], is one too many: there are {allowed}."
            )
    return board


def _read_row(number: int, typed: str) -> str:
    shape = SHAPE[number]
    row = "".join(typed_capitals(typed).split())
    width = shape.count(EMPTY)
    if len(row) == width and OFF not in row:
        row = shape.replace(EMPTY * width, row)
    if len(row) != GRID.width:
        raise invalid_state(
            f"Board row {number}, {quote(typed)}, needs {width} cells, laid out as '{shape}'."
        )
    for col, (content, expected) in enumerate(zip(row, shape, strict=True)):
        where = f"Board row {number} has {quote(content)} at [{number}, {col}]"
        if (content == OFF) != (expected == OFF):
            raise invalid_state(f"{where}; the row is laid out as '{shape}'.")
        if content not in BEADS + EMPTY + OFF:
            raise invalid_state(f"{where}; a cell holds a letter of EXCELSIOR, or '{EMPTY}'.")
    return row
