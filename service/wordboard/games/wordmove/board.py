"""The 13 by 13 board: its lanes, and the ways that letters travel between cells."""

from itertools import compress

from wordboard.core.grid import EMPTY, Cell, Grid, flags, mask_of

SIZE = 13
AREA = SIZE * SIZE
GRID = Grid(SIZE, SIZE)
BLANK = EMPTY * AREA

# A *lane* is a row or a column. Rows are lanes 0 to 12 and columns 13 to 25; board[LANES[n]] is its text.
LANES = (
    *(slice(row * SIZE, (row + 1) * SIZE) for row in range(SIZE)),
    *(slice(col, AREA, SIZE) for col in range(SIZE)),
)
# For each cell's index, its row and then its column, each as (lane, the cell's offset in that lane).
LANES_THROUGH = tuple(((row, col), (SIZE + col, row)) for row, col in GRID.cells)

ALL_CELLS = (1 << AREA) - 1
_NOT_FIRST_COLUMN = ALL_CELLS ^ mask_of(range(0, AREA, SIZE))
_NOT_LAST_COLUMN = ALL_CELLS ^ mask_of(range(SIZE - 1, AREA, SIZE))
_ONE_IF_EMPTY = bytes(ord("1" if chr(byte) == EMPTY else "0") for byte in range(256))


def empty_cells(board: str) -> int:
    """The mask of the board's empty cells."""
    # "replace" keeps one byte a cell in any alphabet.
    return int(board.encode("ascii", "replace").translate(_ONE_IF_EMPTY)[::-1], 2)


def beside(mask: int) -> int:
    """The cells one step up, down, left or right from any of these."""
    sideways = (mask & _NOT_LAST_COLUMN) << 1 | (mask & _NOT_FIRST_COLUMN) >> 1
    return (sideways | mask << SIZE | mask >> SIZE) & ALL_CELLS


NEIGHBOURS = tuple(beside(1 << index) for index in range(AREA))
MASK_BYTES = AREA // 8 + 1
_PACKED_NEIGHBOURS = [mask.to_bytes(MASK_BYTES, "little") for mask in NEIGHBOURS]
_NO_CELLS = bytes(MASK_BYTES)


def shortest_way(board: str, source: int, target: int) -> tuple[Cell, ...] | None:
    """Find a shortest chain of cells from `source` to `target` that is empty between its ends."""
    if NEIGHBOURS[source] >> target & 1:
        return GRID.cells[source], GRID.cells[target]
    # Spread out from the target, a step at a time, until the source is next; then walk back.
    unseen = empty_cells(board)
    wave = 1 << target
    waves = [wave]
    while not wave & NEIGHBOURS[source]:
        unseen &= ~wave
        wave = beside(wave) & unseen
        if not wave:
            return None
        waves.append(wave)
    way = [GRID.cells[source]]
    for wave in reversed(waves):
        source = (wave & NEIGHBOURS[source]).bit_length() - 1
        way.append(GRID.cells[source])
    return tuple(way)


def flood(start: int, within: int) -> int:
    """Grow the mask `start` by all the cells of `within` that are connected to it."""
    while (grown := start | beside(start) & within) != start:
        start = grown
    return start


def destinations(board: str) -> dict[int, int]:
    """Map each letter's index, in reading order, to the mask of the cells that it has a way to."""
    empty = empty_cells(board)
    return dict(compress(enumerate(NEIGHBOURS), flags(ALL_CELLS ^ empty))) | _shore_destinations(empty)


def packed_destinations(board: str) -> list[bytes]:
    """Return `destinations` for every cell, each as MASK_BYTES bytes that NumPy can unpack into a row of bits."""
    rows = _PACKED_NEIGHBOURS.copy()
    if empty := empty_cells(board):
        for index in compress(range(AREA), flags(empty)):
            rows[index] = _NO_CELLS
        for index, targets in _shore_destinations(empty).items():
            rows[index] = targets.to_bytes(MASK_BYTES, "little")
    return rows


def _shore_destinations(empty: int) -> dict[int, int]:
    """Return the destinations of the letters on a *shore*: beside an empty cell. Others reach only neighbours."""
    found: dict[int, int] = {}
    unseen = empty
    # The letters around a connected area of empty cells reach all of that area, and each other.
    while unseen:
        area = unseen & -unseen
        while (grown := (with_shore := area | beside(area)) & unseen) != area:
            area = grown
        unseen ^= area
        shore = with_shore ^ area
        while shore:
            index = shore.bit_length() - 1
            letter = 1 << index
            found[index] = found.get(index, NEIGHBOURS[index]) | with_shore ^ letter
            shore ^= letter
    return found
