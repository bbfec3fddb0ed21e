"""The games that the report's viewer steps through."""

from collections.abc import Sequence
from typing import Any

from wordboard.core.events import AnyEvent, Moved, Submitted
from wordboard.core.game import AnyGame, Position
from wordboard.core.replay import steps
from wordboard.engine.records import as_record
from wordboard.engine.registry import edition_of
from wordboard.tournament.folder import Folder
from wordboard.tournament.results import Games
from wordboard.tournament.results.wording import OUTCOME_WORDS, count
from wordboard.wire.files import read_json
from wordboard.wire.parsing import Json


def pick_games(games: Games) -> dict[int, str]:
    """A bot's best, median and worst, each once. Games that count the same are told apart by the score reached."""
    order = sorted(games, key=lambda number: (-games[number].counted, -games[number].reached, number))
    if len(order) == 1:
        return {order[0]: "the only one"}
    median = {order[len(order) // 2]: "median"} if len(order) > 2 else {}
    return {order[0]: "best", **median, order[-1]: "worst"}


def replay_of(folder: Folder, game: AnyGame, bot: str, number: int, label: str) -> Json:
    path = folder.record_path(bot, number)
    document = read_json(path)
    record, meta = as_record(document), document["meta"]
    counted, reached, turns = meta["counted_score"], record["score"], len(record["moves"])
    ending = f"After {count(turns, 'move')} it {OUTCOME_WORDS[meta['outcome']]}. It counts {counted:,}."
    if counted != reached:
        ending += f" It reached {reached:,}, but only a finished game's score counts."
    return {
        "bot": bot,
        "option": f"Game {number}, {label}: {counted:,}"
        + (f" (unfinished at {reached:,})" * (counted != reached)),
        "title": f"{bot}, game {number}",
        "ending": ending,
        "reason": meta["reason"],
        "path": path.relative_to(folder.path).as_posix(),
        "frames": _frames(game, record, meta.get("notes") or [None] * turns),
    }


def _frames(game: AnyGame, record: Json, notes: list[str | None]) -> list[Json]:
    """Each holds only what differs from the one before, which is little."""
    before = game.new(record["seed"])
    last = _frame(before, "The deal", (), None)
    frames = [last]
    for (move, after, events), note in zip(steps(game, before, record["moves"]), notes, strict=True):
        path = next((event.path for event in events if isinstance(event, Moved)), ())
        frame = _frame(after, _name_action(game, before, move, events), path[:1] + path[-1:], note)
        frames.append({key: value for key, value in frame.items() if value != last[key]})
        before, last = after, frame
    return frames


def _frame(position: Position, action: str, moved: Sequence[object], note: str | None) -> Json:
    return {str(row): text for row, text in enumerate(position.state.board)} | {
        "action": action,
        "note": note,
        "highlighted": position.highlighted,
        "moved": moved,
        "words": " ".join(word.word for word in position.words),
        "points": position.points,
        "score": position.score,
    }


def _name_action(game: AnyGame, before: Position, move: object, events: Sequence[AnyEvent]) -> str:
    fields = edition_of(game).notation.write_move(move)
    text = " ".join(_name_field(key, value) for key, value in fields.items())
    for event in events:
        if isinstance(event, Moved):
            start, end = event.path[0], event.path[-1]
            moved, other = (before.state.board[row][col] for row, col in (start, end))
            way = f"with {other} at" if event.type == "swap" else "to"
            text = f"{event.type} {moved} from {list(start)} {way} {list(end)}"
        elif isinstance(event, Submitted):
            text += f"{', then an automatic submit' if event.automatic else ''} for {count(event.points, 'point')}"
    return text[:1].upper() + text[1:]


def _name_field(key: str, value: Any) -> str:
    if isinstance(value, str):
        return value
    return f"{key} {list(value) if isinstance(value, tuple) else value}"
