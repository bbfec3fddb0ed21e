"""The live page and the report, from the templates in web/report."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict
from functools import cache
from operator import itemgetter
from typing import Any, Literal
from urllib.parse import quote

import click
import jinja2
from jinja2.utils import htmlsafe_json_dumps

from wordboard.core.errors import count
from wordboard.core.files import WEB, write_atomically
from wordboard.core.game import AnyEvent, Moved, Position, steps
from wordboard.engine.records import as_record
from wordboard.games import AnyBound, AnyDefinition, Wording
from wordboard.tournament.results import standings, wording
from wordboard.tournament.results.forfeits import Forfeits, find_forfeits, plain
from wordboard.tournament.results.wording import OUTCOME_WORDS
from wordboard.tournament.storage.folder import LIVE, Folder, write_json
from wordboard.tournament.storage.manifest import timestamp
from wordboard.tournament.storage.records import Games, Result, Results
from wordboard.wire.parsing import Json, read_json

RunState = Literal["running", "stopped", "open", "finished"]
# However large a tournament is, its report stays small enough to read.
_MOST_FAILURES = 500
_MOST_BOTS_IN_PAIRS = 30
_MOST_GAMES = 10_000  # that are linked and plotted
_MOST_DOTS = 500  # for each bot
_REPLAY_BYTES = 5_000_000
_SECONDS_BETWEEN_WRITES = 20.0  # live.js calls the page stale after several of these


def _render(name: str, **values: Any) -> bytes:
    return _templates().get_template(f"report/{name}").render(values).encode()


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(WEB), autoescape=True, undefined=jinja2.StrictUndefined
    )
    templates.filters |= {
        "confinement": wording.describe_confinement,
        "counts": wording.describe_counts,
        "event": wording.describe_event,
        "games": wording.describe_games,
        "interval": wording.describe_interval,
        "cautions": wording.describe_cautions,
        "mean": wording.describe_figure,
        "number": "{:,.0f}".format,
        "of": count,
        "outcome": wording.OUTCOME_WORDS.get,
        "numbers": wording.describe_numbers,
        "other": wording.other_measure,
        "place": wording.describe_place,
        "places": wording.describe_places,
        "protections": wording.describe_protections,
        "verdict": wording.describe_gap,
    }
    templates.globals["footnotes"] = wording.footnotes
    templates.globals["source"] = lambda name: (WEB / name).read_text("utf-8")
    return templates


class LivePage:
    """Provisional standings, as a page and as JSON. They hold only totals and means, so they may be public."""

    def __init__(self, folder: Folder, definition: AnyDefinition, results: Results) -> None:
        self._folder, self._definition, self._results = folder, definition, results
        self._document: Json = {}
        self._winner = ""
        self._writing = threading.Lock()

    def update(self, state: RunState, final: Json | None) -> None:
        """Write the page. Only `final` standings have ranges of places, which would not hold after each game."""
        manifest, results = self._folder.manifest, self._results
        behind: dict[str, list[Result]] = {name: [] for name in manifest.catching_up}
        ranked = standings.common_games(results, manifest.bots.keys() - behind.keys())
        bots = standings.places(manifest, ranked)
        bots += [bot | {"place": len(ranked) + 1} for bot in standings.places(manifest, behind)]
        ranges = {bot["name"]: bot["places"] for bot in final["bots"]} if final else {}
        for bot in bots:
            name = bot["name"]
            bot |= {"places": ranges.get(name), "played": len(results[name]), "catching_up": name in behind}
        self._winner = wording.describe_winner(final) if final and state == "finished" else ""
        self._document = {
            "state": state,
            "commitment": manifest.commitment,
            "terms": asdict(manifest.terms),
            "deals": bots[0]["games"],
            "bots": bots,
            "withdrawn": sorted(manifest.withdrawn),
        }
        self._write()

    @contextmanager
    def kept_fresh(self) -> Iterator[None]:
        """Rewrite the page now and then, so that it can tell a slow run from a killed one. A game may take hours."""
        done = threading.Event()

        def repeat() -> None:
            while not done.wait(_SECONDS_BETWEEN_WRITES):
                with suppress(OSError):  # the next update reports it
                    self._write()

        thread = threading.Thread(target=repeat, daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()

    def _write(self) -> None:
        with self._writing:
            document, place = self._document | {"updated": timestamp()}, self._folder.path / LIVE
            place.mkdir(exist_ok=True)
            page = _render("live.html", definition=self._definition, winner=self._winner, **document)
            write_atomically(place / "index.html", page)
            write_json(place / "provisional.json", document)


def render_report(folder: Folder, bound: AnyBound, final: Json, results: Results) -> bytes:
    """Render the report, as one HTML file that needs nothing else."""
    ranked = {bot["name"]: results[bot["name"]] for bot in final["bots"]}
    measure, listed = folder.terms.measure, range(min(folder.terms.games, max(_MOST_GAMES // len(ranked), 1)))
    dotted = listed[:_MOST_DOTS]
    forfeits = find_forfeits(folder, ranked, _MOST_FAILURES)
    replays, left_out = _replays(folder, bound, ranked, forfeits)
    return _render(
        "index.html",
        **final,
        winner=wording.describe_winner(final),
        manifest=folder.manifest,
        definition=bound.definition,
        results=ranked,
        listed=listed,
        link=lambda bot, number: _link(folder, bot, number),
        lists_every_pair=len(ranked) <= _MOST_BOTS_IN_PAIRS,
        neighbours=wording.neighbouring_gaps(final),
        dots={name: [games[number].measured(measure) for number in dotted] for name, games in ranked.items()},
        top=max(1, *(each.measured(measure) for games in ranked.values() for each in games.values())),
        forfeits=forfeits,
        failure_id=_failure_id,
        replays=replays,
        replays_left_out=left_out,
    )


def _replays(
    folder: Folder, bound: AnyBound, ranked: Results, forfeits: dict[str, Forfeits]
) -> tuple[list[str], int]:
    """Return the viewer's games as JSON, and how many had no room. Every bot's best comes before anyone's second."""
    picks = {name: _pick_games(games, folder.terms.measure) for name, games in ranked.items()}
    wanted = [
        (place, order, name, *pick)
        for place, name in enumerate(picks)
        for order, pick in enumerate(picks[name].items())
    ]
    written, room = {}, _REPLAY_BYTES
    for place, order, name, number, label in sorted(wanted, key=itemgetter(1)):
        if room > 0:
            replay = _replay_of(folder, bound, name, number, label, ranked[name][number])
            shown = forfeits[name].shown if name in forfeits else []
            replay["failure"] = next(
                (_failure_id(name, alike) for _, alike in shown if number in alike), None
            )
            written[place, order] = htmlsafe_json_dumps(replay, separators=(",", ":"))
            room -= len(written[place, order])
    return [written[key] for key in sorted(written)], len(wanted) - len(written)


def _failure_id(bot: str, numbers: list[int]) -> str:
    """The id, in the report, of the failure that these games share."""
    return f"failure-{bot.encode().hex()}-{numbers[0]}"


def _link(folder: Folder, bot: str, number: int) -> str:
    """Return a record's address relative to the report. A % in its folder's name must itself be encoded."""
    return quote(folder.record_path(bot, number).relative_to(folder.path).as_posix())


def _pick_games(games: Games, measure: str) -> dict[int, str]:
    """Choose a bot's best, median and worst games. Ties go by the score reached, and then by progress."""
    merit = {number: (each.measured(measure), each.reached, each.progress) for number, each in games.items()}
    order = sorted(sorted(games), key=merit.__getitem__, reverse=True)
    if len(order) == 1:
        return {order[0]: "the only one"}
    median = {order[len(order) // 2]: "median"} if len(order) > 2 else {}
    return {order[0]: "best", **median, order[-1]: "worst"}


def _replay_of(folder: Folder, bound: AnyBound, bot: str, number: int, label: str, result: Result) -> Json:
    path = folder.record_path(bot, number)
    document = read_json(path)
    record, meta = as_record(document), document["meta"]
    counted, reached, turns = result.counted, result.reached, result.turns
    ending = f"After {count(turns, 'move')} it {OUTCOME_WORDS[meta['outcome']]}. It counts {counted:,}."
    if counted != reached:
        ending += f" It reached {reached:,}, but only a finished game's score counts."
    if folder.terms.measure == "progress":
        figure = f"progress {result.progress:,}"
    else:
        figure = f"{counted:,}" + (f" (unfinished at {reached:,})" if counted != reached else "")
    return {
        "bot": bot,
        "option": f"Game {number}, {label}: {figure}",
        "title": f"{bot}, game {number}",
        "ending": f"{ending} Its progress is {result.progress:,}."
        + (f" It claims {wording.describe_counts(result.counts)}." if result.counts else ""),
        "reason": plain(meta["reason"] or "").partition("\n")[0],
        "path": path.relative_to(folder.path).as_posix(),
        "link": _link(folder, bot, number),
        "frames": _frames(bound, record, meta.get("notes") or [None] * turns),
    }


def _frames(bound: AnyBound, record: Json, notes: list[str | None]) -> list[Json]:
    """Return what the viewer shows at each turn. To keep the report small, a frame holds only what changed."""
    game, words = bound.game, bound.definition.wording
    before = game.new(record["seed"])
    last = _frame(before, "The deal", (), None)
    frames = [last]
    for (move, after, events), note in zip(steps(game, before, record["moves"]), notes, strict=True):
        path = next((event.path for event in events if isinstance(event, Moved)), ())
        frame = _frame(
            after,
            _name_action(words, before, move, events),
            path[:1] + path[-1:],
            note and click.unstyle(note),
        )
        frames.append({key: value for key, value in frame.items() if value != last[key]})
        before, last = after, frame
    return frames


def _frame(position: Position, action: str, moved: Sequence[object], note: str | None) -> Json:
    """Return all that the viewer shows of a position. Each row has keys of its own, since a move changes few rows."""
    frame: Json = {}
    lit, words = position.highlighted, position.words
    for row, text in enumerate(position.state.board):
        frame[f"r{row}"] = text
        frame[f"l{row}"] = [col for at, col in lit if at == row]
        frame[f"w{row}"] = " ".join(word.word for word in words if word.cells[0][0] == row)
    return frame | {
        "action": action,
        "note": note,
        "moved": moved,
        "points": position.points,
        "score": position.score,
    }


def _name_action(words: Wording[Any, Any], before: Position, move: object, events: Sequence[AnyEvent]) -> str:
    text = words.describe_move(move)
    for event in events:
        if isinstance(event, Moved):
            start, end = event.path[0], event.path[-1]
            moved, other = (before.state.board[row][col] for row, col in (start, end))
            way = f"with {other} at" if event.type == "swap" else "to"
            text = f"{event.type} {moved} from {list(start)} {way} {list(end)}"
        text += words.describe_event(event)
    return text[:1].upper() + text[1:]
