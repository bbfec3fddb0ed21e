"""A position as a picture, for the render mode "rgb_array", which trainers ask for and record videos from."""

import numpy as np
from gymnasium.error import DependencyNotInstalled
from numpy.typing import NDArray

from wordboard.core.game import Position
from wordboard.core.grid import EMPTY, OFF

_SIDE = 416  # of the board, in pixels. Video encoders want multiples of 16.
_HEADING = 32


def picture(position: Position) -> NDArray[np.uint8]:
    """Draw the turn, the points and the score above the board, with the letters of words in gold."""
    try:
        import pygame  # late, since trainers ask for this mode even when they never render
    except ModuleNotFoundError:
        raise DependencyNotInstalled("Pictures are drawn with pygame. Run: pip install pygame-ce") from None

    pygame.font.init()
    board, lit = position.state.board, set(position.highlighted)
    side = _SIDE // max(len(board), len(board[0]))
    image = pygame.Surface((_SIDE, _HEADING + _SIDE))
    image.fill("white")
    heading = str(position).partition("\n")[0]
    image.blit(pygame.font.Font(None, 22).render(heading, True, "black"), (4, 9))
    font = pygame.font.Font(None, side)
    for row, text in enumerate(board):
        for col, content in enumerate(text):
            tile = pygame.Rect(col * side, _HEADING + row * side, side, side).inflate(-2, -2)
            if content == EMPTY:
                image.fill("gray95", tile)
            elif content != OFF:
                image.fill("gold" if (row, col) in lit else "gray80", tile)
                letter = font.render(content, True, "black")
                image.blit(letter, letter.get_rect(center=tile.center))
    return np.ascontiguousarray(pygame.surfarray.array3d(image).swapaxes(0, 1))
