"""Reading the move in a model's reply. It has one place, the reply's end, and what is in doubt is refused.

Every step here is one pass over the text, so a long reply costs no more than its length.
"""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from wordboard.core.errors import Malformed, quote
from wordboard.core.game import M, P
from wordboard.core.grid import name
from wordboard.games import AnyBound, BoundGame
from wordboard.wire.parsing import as_parsed

_DECOR = r"""[\s"'“”`*_$:{}]*+"""  # the quotes, Markdown and LaTeX that may stand around the parts of a move
_CELL = r"[(\[]\s*\d{1,9}\s*,\s*\d{1,9}\s*[)\]]"
_BEFORE_A_MOVE = re.compile(rf"{_DECOR}(?:json|move)?{_DECOR}")
_AFTER_A_MOVE = re.compile(rf"{_DECOR}[.!]?{_DECOR}")
_BOX = r"\boxed"
_ANSWER_LABEL = re.compile(
    rf"(?:ANSWER|Answer|^[ #*>_`]*+(?i:(?:final )?answer))[ *_]*+:|{re.escape(_BOX)}", re.MULTILINE
)
_LATEX = re.compile(r"\\(?:text|math)[a-z]*+(?:\{([^{}]*+)\})?|\\(?:left|right|[()\[\],; ]|(?=[{}]))")
_THOUGHT_TAG = re.compile(r"<(/?)think(?:ing)?\b[^<>]*+>|\[(/?)think\]", re.IGNORECASE)
_AS_JSON = str.maketrans("'“”()", '"""[]')


class _Ending(NamedTuple):
    """The move that a reply ends with."""

    before: str
    fields: Mapping[str, Any]
    letter: str | None = None  # the one that it says it moves


def read_reply(bound: BoundGame[P, M], position: P, reply: str) -> M:
    """Return the move that a reply ends with, or raise `Malformed` with a reason for the model."""
    ending = _whole_object(reply) or _ending(bound, _LATEX.sub(r"\1", reply))
    rest = _text_that_must_agree(ending)
    move = read_object(bound, position, ending.fields)
    fields = as_parsed(bound.write_move(move))
    for named in map(_fields_in, _notation(bound).finditer(rest)):
        if not _agree(named, fields):
            raise _refusal(f"Your reply names another move too, {json.dumps(named)}, so it is in doubt.")
    if ending.letter and "from" in fields:
        row, col = fields["from"]
        if (there := position.state.board[row][col]) != bound.game.dictionary.spell(ending.letter):
            raise _refusal(f"{name((row, col))} holds {quote(there)}, and not {quote(ending.letter)}.")
    return move


def read_object(bound: BoundGame[P, M], position: P, fields: Mapping[str, Any]) -> M:
    """Read a move from its own fields, or from {"move": ...}. Other keys, such as "reason", are ignored."""
    keys = _notation(bound).groupindex.keys() - {"letter"}
    # Hosts fill a tool's optional fields with null or "".
    given = {key: value for key, value in fields.items() if key in keys and value not in (None, "")}
    match fields.get("move"):
        case Mapping() if given:
            raise _refusal('Your answer has a move inside "move" and another beside it.')
        case Mapping() as inner:
            return read_object(bound, position, {**inner, "move": None})
        case str(text) if not given and "\\" not in text:  # with no escapes, it cannot nest deeply
            return read_reply(bound, position, text)
    if not given:
        raise _refusal("Your answer has none of the fields of a move.")
    try:
        return bound.read_move(
            {key: list(each) if type(each) is tuple else each for key, each in given.items()}
        )
    except Malformed as error:
        raise _refusal(f"In your move, {error.detail}") from None


def _whole_object(reply: str) -> _Ending | None:
    fields = _parsed(reply)
    return None if fields is None else _Ending("", fields)


def _ending(bound: AnyBound, text: str) -> _Ending:
    start, end = _last_object(text)
    if end and _AFTER_A_MOVE.fullmatch(text, end):
        for spelling in (text[start:end], text[start:end].translate(_AS_JSON)):
            if (fields := _parsed(spelling)) is not None:
                return _Ending(text[:start], fields)
        raise _refusal(f"{quote(text[start:end])} is not JSON with numbers for its cells.")
    match list(_notation(bound).finditer(text)):
        case [*_, last] if _AFTER_A_MOVE.fullmatch(text, last.end()):
            before = text[: last.start()]
            # A move with no cell is also a word of English, as in "too early to submit".
            line = _ANSWER_LABEL.split(before)[-1].rpartition("\n")[-1]
            if re.search(_CELL, last[0]) or _BEFORE_A_MOVE.fullmatch(line):
                return _Ending(before, _fields_in(last), last["letter"])
    raise _refusal("Your reply does not end with a move.")


def _text_that_must_agree(ending: _Ending) -> str:
    """Return the part of a reply that must name no other move.

    That leaves out its thoughts, and all that came before ANSWER, or with only boxes, before the first of those.
    """
    said = ending.before
    if tags := list(_THOUGHT_TAG.finditer(said)):
        opens = ["/" not in tag.groups() for tag in tags]
        if opens[-1]:
            raise _refusal("Your reply ends inside its thinking.")
        # Some chat templates open the thought themselves, so the reply has only its end.
        said = said[: tags[0].start() if opens[0] else 0] + "\n" + said[tags[-1].end() :]
    if not (labels := list(_ANSWER_LABEL.finditer(said))):
        return said
    if not _BEFORE_A_MOVE.fullmatch(said, labels[-1].end()):
        raise _refusal(
            f"Your reply's last {quote(labels[-1][0].strip())} must hold one move and nothing else."
        )
    answers = [label for label in labels if label[0] != _BOX]
    return said[(answers[-1] if answers else labels[0]).end() :]


def _last_object(text: str) -> tuple[int, int]:
    """Find the start and end of the last pair of braces to close whose first key is in quotes."""
    opened, span = [], (0, 0)
    for brace in re.finditer(r"""\{(\s*+["'“])?|\}""", text):
        if brace[0] != "}":
            opened.append(brace)
        elif opened and (start := opened.pop())[1]:
            span = start.start(), brace.end()
    return span


def _parsed(text: str) -> dict[str, Any] | None:
    with suppress(ValueError, RecursionError):
        if isinstance(value := json.loads(text, object_pairs_hook=_without_repeats), dict):
            return value
    return None


def _without_repeats(members: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(members)) < len(members):
        raise _refusal("Your JSON has a key twice.")
    return fields


def _notation(bound: AnyBound) -> re.Pattern[str]:
    return _compiled(bound.definition.wording.move_pattern)


@cache
def _compiled(move_pattern: str) -> re.Pattern[str]:
    move = move_pattern.replace(" ", _DECOR).replace("CELL", _CELL)
    return re.compile(
        rf"""\b(?:move )?(?:(?<!['’])(?P<letter>[^\W\d])["'*]*+ ++)?(?:{move})(?!\w)""", re.IGNORECASE
    )


def _fields_in(move: re.Match[str]) -> dict[str, Any]:
    parts = {key: text for key, text in move.groupdict().items() if text and key != "letter"}
    return {key: list(map(int, re.findall(r"\d+", text))) or text.lower() for key, text in parts.items()}


def _agree(named: Mapping[str, Any], move: Mapping[str, Any]) -> bool:
    """Whether two mentions can be of one move. A reply may name its own move twice, or in part."""
    shared = named.keys() & move.keys()
    return bool(shared) and all(named[key] == move[key] for key in shared)


def _refusal(fault: str) -> Malformed:
    return Malformed("invalid_request", fault)
