"""The library's functions. They check their arguments, and then call the service's own code.

Each raises `Malformed` for an argument of the wrong type or out of range. The examples follow `import wordboard`.
"""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any, Generic, Literal, TypedDict, Unpack, overload

from wordboard.core.advice import (
    DEFAULT_SUGGESTIONS,
    EFFORTS,
    GOALS,
    MOST_PUZZLE_STEPS,
    MOST_SUGGESTIONS,
    Effort,
    Goal,
    Missed,
    NextMove,
    Suggestion,
    Vocabulary,
    vocabulary_in,
)
from wordboard.core.arguments import MAX_COUNT, as_integer, as_items, as_seed, as_within, require, wrong_type
from wordboard.core.chance import random_seed
from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import Malformed, Refused, quote
from wordboard.core.game import FIRST_RULES, AnyGame, Game, M, P, follow
from wordboard.core.outcomes import Outcomes
from wordboard.dictionaries.own import load
from wordboard.engine import BUNDLED, bind, evaluate_stored, played_with
from wordboard.engine.advice import (
    Finish,
    Hint,
    Puzzle,
    give_finish,
    give_hint,
    give_next_move,
    give_puzzle,
    give_review,
    give_suggestions,
)
from wordboard.engine.records import RecordTerms
from wordboard.engine.registry import find_definition, schemas_for
from wordboard.games import BoundGame
from wordboard.games.excelsior.rules import Excelsior, Step
from wordboard.games.excelsior.rules import Position as ExcelsiorPosition
from wordboard.games.wordmove.rules import WordMove
from wordboard.games.wordmove.state import Action
from wordboard.games.wordmove.state import Position as WordMovePosition
from wordboard.wire.parsing import as_parsed, check

_Words = str | Dictionary | None
_Offensive = Iterable[str] | None


@overload
def load_game(
    name: Literal["excelsior"], dictionary: _Words = None, *, rules: Literal[1] = 1
) -> Excelsior: ...
@overload
def load_game(name: Literal["wordmove"], dictionary: _Words = None, *, rules: Literal[1] = 1) -> WordMove: ...
@overload
def load_game(name: str, dictionary: _Words = None, *, rules: int = 1) -> Game[Any, Any]: ...
def load_game(name: str, dictionary: _Words = None, *, rules: int = FIRST_RULES) -> Game[Any, Any]:
    """Return the game "excelsior" or "wordmove", on its default dictionary, a bundled one by id, or a `Dictionary`.

    Raises `Malformed` for another name, and `Refused` for unknown rules, an unknown id or an unsuitable dictionary.

    >>> wordboard.load_game("wordmove").dictionary.id
    'enable1'
    """
    _check_words(dictionary, "dictionary")
    return bind(require(name, str, "name", "a string"), dictionary, as_integer(rules, "rules")).game


def with_definition(game: Game[P, M]) -> BoundGame[P, M]:
    """Pair a caller's game with its definition. Each way into the library does this once."""
    try:
        return BoundGame(find_definition(game.name, game.rules), game)
    except AttributeError:
        raise wrong_type("game", "a game from load_game", game) from None


def load_dictionary(path: str | PathLike[str]) -> Dictionary:
    """Read a word list's file as the service reads it. The dictionary's id is the file's name, less its suffix.

    Raises `OSError` if the file cannot be opened, and `Malformed` if it is unclear which words it holds.

    >>> from pathlib import Path
    >>> _ = Path("pets.txt").write_text("cat,dog,hamster")
    >>> wordboard.load_dictionary("pets.txt")
    <Dictionary pets: 3 words>
    """
    if not isinstance(path, str | PathLike):
        raise wrong_type("path", "a string or a Path", path)
    return load(Path(path), {}).dictionary


def replay(
    game: Game[P, M], seed: str | int, moves: Iterable[M], *, start: int = 0, max_turns: int | None = None
) -> P:
    """Deal from `seed`, play `moves`, and return the last position. `start` and `max_turns` are those of a record.

    Raises `Refused` if a move is illegal, with its `index`, or if the moves do not fit `start` and `max_turns`.

    >>> wordboard.replay(wordboard.load_game("excelsior"), "demo", [wordboard.Step((2, 1))]).score
    9000
    """
    played = as_items(moves, "moves", "a list of moves")
    _terms(start, max_turns).check(len(played))
    return follow(game, game.new(seed), played)


def _terms(start: int, max_turns: int | None) -> RecordTerms:
    most = None if max_turns is None else as_within(max_turns, "max_turns", 0, MAX_COUNT)
    return RecordTerms(as_within(start, "start", 0, MAX_COUNT), most)


def is_legal(game: Game[P, M], position: P, move: M) -> bool:
    """Return whether `game.play` would accept a move. In WordMove this is quicker than searching `legal_moves`.

    Raises `Malformed` for another game's move or position, or for a cell outside the board's square.

    >>> game = wordboard.load_game("excelsior")
    >>> wordboard.is_legal(game, game.new("demo"), wordboard.Step((0, 0)))
    False
    """
    try:
        game.play(position, move)
    except Refused:
        return False
    return True


def outcomes(game: Game[P, M], position: P) -> Outcomes[M]:
    """Try every legal move at once, without the seed. In WordMove this is far quicker than a loop over `play`.

    Returns the `moves` in the order of `legal_moves`, and NumPy arrays beside them: the `points` and the `score` after
    each, before any new letters come, and how many `letters` it would bring. Raises `Malformed` for another game's
    position.

    >>> game = wordboard.load_game("wordmove")
    >>> moves, points, score, letters = wordboard.outcomes(game, game.new("demo"))
    >>> best = points.argmax()
    >>> print(moves[best], points[best], letters[best])
    Move(source=(3, 3), target=(2, 1)) 2 0
    """
    tabulate = with_definition(game).definition.outcomes()
    game.check_playable(position)
    return tabulate(game, game.without_seed(position))


def suggest(
    game: Game[P, M],
    position: P,
    *,
    limit: int = DEFAULT_SUGGESTIONS,
    vocabulary: _Words = None,
    offensive_words: _Offensive = None,
) -> list[Suggestion[M]]:
    """Return up to `limit` ways to make words next, the best first. The list is empty if there is none.

    All advice aims only at the words of `vocabulary`, an id or a `Dictionary`. It avoids `offensive_words`, which are
    the bundled ones by default. Raises `Refused` for an unknown vocabulary, or a position that cannot be played from.

    >>> game = wordboard.load_game("wordmove")
    >>> (best,) = wordboard.suggest(game, game.new("demo"), limit=1, vocabulary="common")
    >>> best.line, best.words[0].word
    ([Move(source=(3, 3), target=(2, 1))], 'PUB')
    """
    most = as_within(limit, "limit", 1, MOST_SUGGESTIONS)
    return give_suggestions(
        with_definition(game), position, most, _vocabulary(game, vocabulary, offensive_words)
    )


def next_move(
    game: WordMove,
    position: WordMovePosition,
    *,
    turns_left: int | None = None,
    vocabulary: _Words = None,
    offensive_words: _Offensive = None,
) -> NextMove[Action] | None:
    """Return what a careful person would play next in WordMove, even where no move makes a word.

    A review faults none of these moves. Returns None if the game is over, no turn is left, or only an offensive word
    would go on. Raises `Malformed` for Excelsior. `vocabulary` and `offensive_words` are as for `suggest`.

    >>> game = wordboard.load_game("wordmove")
    >>> position, _ = game.play(game.new("demo"), wordboard.Move((3, 3), (2, 1)))
    >>> wordboard.next_move(game, position, turns_left=1)
    NextMove(move=Submit(), reason='last_turn', words=())
    """
    bound = with_definition(game)
    if not bound.definition.plain_player:
        raise Malformed("invalid_request", f"There is no next_move for {game.name}; use hint or suggest.")
    turns = None if turns_left is None else as_integer(turns_left, "turns_left")
    words = _vocabulary(game, vocabulary, offensive_words)
    return give_next_move(bound, position, give_suggestions(bound, position, 1, words), turns, words)


class _HintOptions(TypedDict, Generic[M], total=False):
    effort: Effort
    turns_left: int | None
    line: Iterable[M]
    vocabulary: _Words
    offensive_words: _Offensive


@overload
def hint(
    game: Game[P, M], position: P, *, goal: Literal["score"] = "score", **options: Unpack[_HintOptions[M]]
) -> Hint[M]: ...
@overload
def hint(
    game: Game[P, M], position: P, *, goal: Literal["finish"], **options: Unpack[_HintOptions[M]]
) -> Finish[M]: ...
def hint(
    game: Game[P, M],
    position: P,
    *,
    goal: Goal = "score",
    effort: Effort = "normal",
    turns_left: int | None = None,
    line: Iterable[M] = (),
    vocabulary: _Words = None,
    offensive_words: _Offensive = None,
) -> Hint[M] | Finish[M]:
    """Search for the line with the best score, or with `goal="finish"` for the shortest finish of Excelsior.

    `effort` is "low", "normal" or "high". A given `line` is replaced only by a strictly better one. Raises `Refused` if
    that line is illegal, and `Malformed` for a line or a finish in WordMove. `vocabulary` and `offensive_words` are as
    for `suggest`.

    >>> game = wordboard.load_game("excelsior")
    >>> finish = wordboard.hint(game, game.new("demo"), goal="finish", effort="low")
    >>> wordboard.replay(game, "demo", finish.line).over
    True
    """
    for name, value, choices in (("goal", goal, GOALS), ("effort", effort, EFFORTS)):
        if value not in choices:
            raise Malformed("invalid_request", f"The {name} must be one of {', '.join(choices)}.")
    turns = None if turns_left is None else as_integer(turns_left, "turns_left")
    given = as_items(line or (), "line", "a list of moves") or None
    give = give_finish if goal == "finish" else give_hint
    return give(
        with_definition(game), position, effort, turns, given, _vocabulary(game, vocabulary, offensive_words)
    )


def puzzle(
    game: Excelsior,
    steps: int,
    *,
    seed: str | int | None = None,
    vocabulary: _Words = None,
    offensive_words: _Offensive = None,
) -> Puzzle[ExcelsiorPosition, Step]:
    """Make an Excelsior position whose shortest finish takes exactly `steps` moves, from 1 to 6.

    The seed is random by default. Raises `Refused` if the words allow no such puzzle, and `Malformed` for WordMove.
    `vocabulary` and `offensive_words` are as for `suggest`.

    >>> puzzle = wordboard.puzzle(wordboard.load_game("excelsior"), 2, seed="demo", vocabulary="common")
    >>> [step.source for step in puzzle.solution]
    [(4, 3), (4, 2)]
    """
    length = as_within(steps, "steps", 1, MOST_PUZZLE_STEPS)
    chosen = random_seed() if seed is None else as_seed(seed)
    return give_puzzle(with_definition(game), chosen, length, _vocabulary(game, vocabulary, offensive_words))


def review(
    game: Game[P, M],
    seed: str | int,
    moves: Iterable[M],
    *,
    start: int = 0,
    max_turns: int | None = None,
    limit: int = DEFAULT_SUGGESTIONS,
    vocabulary: _Words = None,
    offensive_words: _Offensive = None,
) -> list[Missed[M]]:
    """Return up to `limit` mistakes of a game, the worst first, each with a line that does better.

    `seed`, `moves`, `start` and `max_turns` are those of a record. Raises `Refused` where `replay` does. `vocabulary`
    and `offensive_words` are as for `suggest`.

    >>> (missed,) = wordboard.review(wordboard.load_game("wordmove"), "demo", [wordboard.Move((0, 1), (0, 0))])
    >>> missed.index, missed.kind, missed.suggestion.words[0].word
    (0, 'passed_word', 'PUB')
    """
    played = as_items(moves, "moves", "a list of moves")
    terms, most = _terms(start, max_turns), as_within(limit, "limit", 1, MOST_SUGGESTIONS)
    return give_review(
        with_definition(game), seed, played, terms, most, _vocabulary(game, vocabulary, offensive_words)
    )


def _vocabulary(game: AnyGame, known: _Words, offensive: _Offensive) -> Vocabulary:
    """Make the vocabulary from a caller's arguments. An id names the game's own list, or else a bundled one."""
    _check_words(known, "vocabulary")
    if isinstance(known, str):
        known = game.dictionary if known == game.dictionary.id else BUNDLED.dictionary(known)
    if offensive is None:
        return vocabulary_in(game.dictionary, known, BUNDLED.offensive_words)
    words = as_items(offensive, "offensive_words", "a collection of strings")
    return vocabulary_in(
        game.dictionary, known, frozenset(require(word, str, "A word", "a string") for word in words)
    )


def _check_words(words: _Words, name: str) -> None:
    if not isinstance(words, _Words):
        raise wrong_type(name, "an id or a Dictionary, such as load_dictionary(path)", words)


def read_position(game: Game[P, M], data: object) -> P:
    """Return the position of one of the API's states or positions, given as parsed JSON.

    Raises `Malformed` if the JSON does not fit the schema, and `Refused` if the state is impossible, or was played
    with other words or rules than `game`.

    >>> state = {"board": ["RXS##", "OXEI#", "S.LLC", "#EREC", "##EOI"], "turn": 1}
    >>> wordboard.read_position(wordboard.load_game("excelsior"), state).score
    9000
    """
    state = data["state"] if isinstance(data, dict) and "state" in data else data
    fields = check(schemas_for(game.name, state).state, state)
    rules = find_definition(game.name, fields.pop("rules", FIRST_RULES)).kind.rules
    if rules != game.rules:
        raise Refused("unknown_rules", f"The state has rules {rules}; load the game with rules={rules}.")
    _check_same_words(
        game, fields.pop("dictionary", game.dictionary.id), fields.pop("dictionary_sha256", None)
    )
    return evaluate_stored(game, fields)


def _check_same_words(game: AnyGame, id: str, sha256: str | None) -> None:
    """Refuse a state of another list. A checksum fits any list with those words, and otherwise the name decides."""
    words = game.dictionary
    if sha256 is None and id != words.id:
        cause = f"The state is played with {quote(id)}, and this game with {quote(words.id)}"
        raise Refused("dictionary_mismatch", f"{cause}; give that list to load_game.")
    if sha256 is not None and sha256.lower() != words.sha256:
        cause = f"{played_with(id, sha256)}, and this game's {quote(words.id)} has other words"
        raise Refused(
            "dictionary_mismatch", f"{cause}; give that version of the list to load_game.{words.upgrade_step}"
        )


def write_position(game: Game[P, M], position: P) -> dict[str, Any]:
    """Return a position as the API gives it, ready for `json.dump`. Raises `Malformed` for another game's.

    >>> game = wordboard.load_game("excelsior")
    >>> wordboard.write_position(game, game.new("demo"))["state"]["board"]
    ['RXS##', 'OXEI#', 'SL.LC', '#EREC', '##EOI']
    """
    game.check_position(position)
    return as_parsed(with_definition(game).write_position(position))


def read_move(game: Game[P, M], data: object) -> M:
    """Return the move that the API's parsed JSON stands for. It may still be illegal.

    Raises `Malformed` if the JSON does not fit the game's schema.

    >>> wordboard.read_move(wordboard.load_game("wordmove"), {"type": "mark", "at": [0, 1]})
    Mark(at=(0, 1))
    """
    return with_definition(game).read_move(data)


def write_move(game: Game[P, M], move: M) -> dict[str, Any]:
    """Return a move as the API takes it, ready for `json.dump`. Raises `Malformed` for another game's.

    >>> wordboard.write_move(wordboard.load_game("excelsior"), wordboard.Step((2, 1)))
    {'from': [2, 1]}
    """
    return as_parsed(with_definition(game).write_move(game.check_move(move)))
