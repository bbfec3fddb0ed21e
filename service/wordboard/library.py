"""The library's functions. They check their arguments, and then call the service's own code."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any, Literal, overload

import orjson

from wordboard.core.arguments import as_integer, as_items, require, wrong_type
from wordboard.core.dictionary import Dictionary
from wordboard.core.errors import Malformed, Refused, quote
from wordboard.core.game import FIRST_RULES, Game, M, P
from wordboard.core.player import EFFORTS, Effort
from wordboard.core.suggestion import DEFAULT_SUGGESTIONS, MOST_SUGGESTIONS, Suggestion
from wordboard.dictionaries.own import load
from wordboard.engine import bind
from wordboard.engine.hints import Hint, give_hint
from wordboard.engine.list_warnings import warn_the_caller
from wordboard.engine.registry import edition, edition_of, schemas_for
from wordboard.engine.suggestions import give_suggestions
from wordboard.games.excelsior.rules import Excelsior
from wordboard.games.wordmove.rules import WordMove
from wordboard.wire.parsing import check

_Words = str | Dictionary | None


@overload
def load_game(
    name: Literal["excelsior"], dictionary: _Words = None, *, rules: Literal[1] = 1
) -> Excelsior: ...
@overload
def load_game(name: Literal["wordmove"], dictionary: _Words = None, *, rules: Literal[1] = 1) -> WordMove: ...
@overload
def load_game(name: str, dictionary: _Words = None, *, rules: int = 1) -> Game[Any, Any]: ...
def load_game(name: str, dictionary: _Words = None, *, rules: int = FIRST_RULES) -> Game[Any, Any]:
    """A game with its default dictionary, a bundled one by id, or your own."""
    if not isinstance(dictionary, _Words):
        raise wrong_type("dictionary", "an id or a Dictionary, such as load_dictionary(path)", dictionary)
    return bind(require(name, str, "name", "a string"), dictionary, as_integer(rules, "rules"))


def load_dictionary(path: str | PathLike[str]) -> Dictionary:
    """A word list's file, read as the service reads it. Its id is the file's name."""
    if not isinstance(path, str | PathLike):
        raise wrong_type("path", "a string or a Path", path)
    own = load(Path(path), {})
    warn_the_caller([own])
    return own.dictionary


def suggest(game: Game[P, M], position: P, *, limit: int = DEFAULT_SUGGESTIONS) -> list[Suggestion[M]]:
    """Words that a person could make next, each with the moves that make them. The best come first."""
    most = as_integer(limit, "limit")
    if not 1 <= most <= MOST_SUGGESTIONS:
        raise wrong_type("limit", f"from 1 to {MOST_SUGGESTIONS}", limit)
    return give_suggestions(game, position, most)


def hint(
    game: Game[P, M],
    position: P,
    *,
    effort: Effort = "normal",
    turns_left: int | None = None,
    line: Iterable[M] = (),
) -> Hint[M]:
    """The best line that the search finds. A given `line` is replaced only by a strictly better one."""
    if effort not in EFFORTS:
        raise Malformed("invalid_request", f"The effort must be one of {', '.join(EFFORTS)}.")
    turns = None if turns_left is None else as_integer(turns_left, "turns_left")
    return give_hint(game, position, effort, turns, as_items(line or (), "line", "a list of moves") or None)


def read_position(game: Game[P, M], data: object) -> P:
    """The position of the API's state or position, given as parsed JSON."""
    state = data["state"] if isinstance(data, dict) and "state" in data else data
    fields = check(schemas_for(game.name, state).state, state)
    rules = edition(game.name, fields.pop("rules", FIRST_RULES)).kind.rules
    if rules != game.rules:
        raise Refused("unknown_rules", f"The state has rules {rules}; load the game with rules={rules}.")
    words = fields.pop("dictionary", game.dictionary.id)
    if words != game.dictionary.id:
        raise Refused(
            "dictionary_mismatch",
            f"The state is played with {quote(words)}, and this game with {quote(game.dictionary.id)}; "
            "give that list to load_game.",
        )
    return game.evaluate(**fields)


def write_position(game: Game[P, M], position: P) -> dict[str, Any]:
    """The API's position, as parsed JSON."""
    game.check_position(position)
    return _as_parsed(edition_of(game).notation.write_position(game, position))


def read_move(game: Game[P, M], data: object) -> M:
    """The API's move, given as parsed JSON. It may still be illegal."""
    move: M = check(edition_of(game).schemas.one_move, data)
    return move


def write_move(game: Game[P, M], move: M) -> dict[str, Any]:
    """The API's move, as parsed JSON."""
    return _as_parsed(edition_of(game).notation.write_move(game.check_move(move)))


def _as_parsed(document: dict[str, Any]) -> dict[str, Any]:
    """With lists where we hold tuples, so that it equals what the service sends."""
    parsed: dict[str, Any] = orjson.loads(orjson.dumps(document))
    return parsed
