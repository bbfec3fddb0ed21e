"""report.html: one file that needs nothing else."""

import jinja2

from wordboard.core.events import Moved
from wordboard.core.game import AnyGame, Position
from wordboard.core.grid import Cell
from wordboard.engine.records import read_record
from wordboard.resources import WEB
from wordboard.tournament.folder import Folder
from wordboard.tournament.results import Results, forfeits
from wordboard.tournament.results.standings import describe_interval, describe_outcomes
from wordboard.wire.parsing import Json

_MOST_DOTS = 500  # a bot, in the plot
_MOST_FORFEITS = 10  # listed for a bot


def render(folder: Folder, game: AnyGame, standings: Json, results: Results) -> bytes:
    bots = {bot.name: bot for bot in folder.bots}
    shown = []
    for name in (bot["name"] for bot in standings["bots"]):
        numbers = sorted(range(folder.terms.games), key=lambda number: results[name][number].score)
        for label, number in (
            ("best", numbers[-1]),
            ("median", numbers[len(numbers) // 2]),
            ("worst", numbers[0]),
        ):
            result = results[name][number]
            shown.append(
                {
                    "title": f"{name}: {label}, game {number}, {result.score:,} ({result.outcome})",
                    "reason": result.reason,
                    "frames": _frames(game, read_record(folder.record_path(bots[name], number))),
                }
            )
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(WEB), autoescape=True, undefined=jinja2.StrictUndefined
    )
    templates.filters |= {
        "interval": describe_interval,
        "outcomes": describe_outcomes,
        "number": "{:,.0f}".format,
    }
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return (
        templates.get_template("report/index.html")
        .render(
            standings,
            manifest=folder.manifest,
            scores={name: [result.score for result in games[:_MOST_DOTS]] for name, games in results.items()},
            top=max(1, *(result.score for games in results.values() for result in games)),
            forfeits={name: forfeits(games)[:_MOST_FORFEITS] for name, games in results.items()},
            shown=shown,
            source=lambda name: (WEB / name).read_text("utf-8"),
        )
        .encode()
    )


def _frames(game: AnyGame, record: Json) -> list[Json]:
    position = game.new(record["seed"])
    frames = [_frame(position, ())]
    for move in record["moves"]:
        position, events = game.play(position, move)
        path = next((event.path for event in events if isinstance(event, Moved)), ())
        frames.append(_frame(position, path[:1] + path[-1:]))
    return frames


def _frame(position: Position, moved: tuple[Cell, ...]) -> Json:
    return {
        "board": position.state.board,
        "highlighted": position.highlighted,
        "moved": moved,
        "words": " ".join(word.word for word in position.words),
        "points": position.points,
        "score": position.score,
    }
