"""A position as text, for people and language models."""

import textwrap
from collections import Counter

from wordboard.core.game import Position
from wordboard.core.grid import OFF

_WIDTH = 78


def draw(position: Position) -> str:
    repeats = Counter(word.word for word in position.words)
    words = ", ".join(word if count == 1 else f"{word}(x{count})" for word, count in repeats.items())
    listed = textwrap.wrap(f"Words: {words or 'none'}", _WIDTH)
    return "\n".join([heading(position), *draw_board(position), *listed])


def heading(position: Position) -> str:
    points = "1 point" if position.points == 1 else f"{position.points} points"
    ending = ", game over" if position.over else ""
    return f"Turn {position.state.turn}: {points}, score {position.score}{ending}"


def draw_board(position: Position) -> list[str]:
    """Draw the board with its row and column numbers, and the letters of words in brackets."""
    board, lit = position.state.board, set(position.highlighted)
    lines = ["   " + "".join(f"{col:2} " for col in range(len(board[0])))]
    for row, text in enumerate(board):
        cells = (f"[{each}]" if (row, col) in lit else f" {each} " for col, each in enumerate(text))
        lines.append(f"{row:2} " + "".join(cells).replace(OFF, " "))
    return [line.rstrip() for line in lines]
