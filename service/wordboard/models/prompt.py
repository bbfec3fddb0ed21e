"""What a model is told: the rules once, and the board at every turn."""

from collections.abc import Iterable, Iterator
from typing import Any

from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import count, quote
from wordboard.core.game import M, P, Position, SharedEvent, WordChanged, word_changes
from wordboard.core.grid import EMPTY, OFF, name
from wordboard.dictionaries.bundled import is_bundled
from wordboard.games import AnyBound, BoundGame, Wording

_MOST_WORDS_LISTED = 500


def rules(bound: AnyBound, position: Position, puzzle_steps: int | None) -> Iterator[str]:
    """Yield the rules, a paragraph at a time. A puzzle is solved or not, so its rules have no scoring."""
    game = bound.game
    paragraphs = game.instructions.split("\n\n")
    yield from ("You are playing a word game.", *paragraphs[:2])
    if puzzle_steps is None:
        yield from paragraphs[2:]
        yield f"Besides its score, a game is judged by its progress: {bound.definition.progress.meaning}."
    else:
        yield (
            f"This is a puzzle. Its board can be finished in exactly {count(puzzle_steps, 'turn')}, and in no fewer. "
            "All that counts is to finish it before your turns run out. You are asked for one move at a time."
        )
    yield _which_words_count(game.dictionary)
    blanks = "A blank is no part of the board: nothing moves there, and no word crosses it. "
    has_blanks = OFF in "".join(position.state.board)
    yield (
        f"The board: a cell is [row, col], by the numbers at its left and top. '{EMPTY}' is an empty cell. "
        f"{blanks if has_blanks else ''}"
        "A letter in brackets is lit: it is part of a word that is listed under the board."
    )


def _which_words_count(words: Dictionary) -> str:
    opening = f"Which words count: only the {len(words.words):,} in the game's list"
    if is_bundled(words):
        return (
            f"{opening} ({words.source}). ENABLE, or enable1, is an English list like Scrabble's: "
            "it has plurals and other inflected forms, and no names or abbreviations."
        )
    if len(words.words) <= _MOST_WORDS_LISTED:
        return f"{opening}: {' '.join(words.ordered)}."
    return f"{opening}, {quote(words.id)}, whose letters are {words.alphabet}."


def how_to_answer(wording: Wording[Any, Any], tool: str | None) -> str:
    forms = wording.move_forms
    if tool is None:
        return f"End your reply with a line `ANSWER: move`, and write nothing after it. The move is {forms}."
    return f'Call the tool `{tool}` once, with the arguments {{"move": ...}}. The move is {forms}.'


def listed_words(position: Position) -> list[str]:
    words = [f"  {word.word}: {' '.join(map(name, word.cells))}" for word in position.words]
    return ["Words:", *words] if words else ["Words: none"]


def last_move(bound: BoundGame[P, M], before: P, move: M, after: P) -> str:
    changes = word_changes(before.words, after.words)
    made, lost = _names(changes, "word_made"), _names(changes, "word_lost")
    more = bound.definition.wording.describe_change(bound.game, before, move, after)
    return " ".join([f"What your last move did. Words that came: {made}. Words that went: {lost}.", *more])


def _names(changes: Iterable[SharedEvent], kind: str) -> str:
    words = (each.word.word for each in changes if isinstance(each, WordChanged) and each.type == kind)
    return ", ".join(words) or "none"
