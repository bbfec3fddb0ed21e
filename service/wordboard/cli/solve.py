"""wordboard solve"""

from pathlib import Path
from typing import Any

import click
import orjson

from wordboard.cli.progress import progress_bar
from wordboard.cli.settings import SEED, Number, dictionaries_option, engine_with
from wordboard.core.chance import random_seed
from wordboard.core.drawing import draw
from wordboard.core.errors import Malformed, WordboardError
from wordboard.core.game import AnyGame, Game, M, P, Position
from wordboard.core.player import EFFORTS, Effort
from wordboard.engine import Engine
from wordboard.engine.players import Follower, player
from wordboard.engine.records import as_record, replay_record, write_record
from wordboard.engine.registry import GAMES, GameName, edition_of, schemas_for
from wordboard.engine.states import open_state
from wordboard.wire import limits
from wordboard.wire.fields import lenient
from wordboard.wire.files import read_json, write_whole
from wordboard.wire.parsing import check

# A game, where it starts, and the moves that led there from the deal, if they are known.
Start = tuple[AnyGame, Position, list[Any] | None]

_MAY_NAME_ITS_GAME = lenient(game=GameName())


@click.command()
@click.option("--game", "name", type=click.Choice(list(GAMES)), help="[default: the file's, or excelsior]")
@click.option("--seed", type=SEED, help="The deal to play.  [default: a random one]")
@click.option(
    "--state", "file", type=click.Path(path_type=Path), help="Play on from a state, a position or a record."
)
@click.option("--dictionary", help="The dictionary of a new deal.  [default: the game's own]")
@click.option("--effort", type=click.Choice(EFFORTS), default="normal", show_default=True)
@click.option(
    "--max-turns", type=Number(1, limits.RECORD_MOVES), default=300, show_default=True, help="Turns to play."
)
@click.option("--steps", is_flag=True, help="Show the board after every move.")
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), help="Write the record here, not last."
)
@dictionaries_option
def solve(
    name: str | None,
    seed: str | None,
    file: Path | None,
    dictionary: str | None,
    effort: Effort,
    max_turns: int,
    steps: bool,
    out: Path | None,
    dictionaries: Path | None,
) -> None:
    """Play a game with the search player. Shows the boards and the words, and gives the record."""
    if file and (seed is not None or dictionary is not None):
        raise click.UsageError(
            "--state names its own seed and dictionary; leave out --seed and --dictionary."
        )
    if out and not out.parent.is_dir():
        raise click.UsageError(f"--out: there is no folder {out.parent}.")
    engine = engine_with(dictionaries)
    game, start, earlier = (
        _from_file(engine, file, name) if file else _from_deal(engine, name, seed, dictionary)
    )
    turns = min(max_turns, limits.RECORD_MOVES - len(earlier or ()))
    positions, moves = _play(game, start, effort, turns)

    for number, position in enumerate(positions):
        following = positions[min(number + 1, len(moves))]
        banks = game.banks_score and following.score > position.score
        if steps or banks or number in (0, len(moves)):
            click.echo(draw(position) + "\n")

    end = positions[-1]
    record = write_record(
        game, start.state.seed, [*(earlier or ()), *moves], end.score, {"player": f"search:{effort}"}
    )
    if earlier is None:
        click.echo(
            "A record starts at a deal, and this state is not one: here are the state and the moves.",
            err=True,
        )
        state = edition_of(game).notation.write_position(game, start)["state"]
        record = {"game": game.name, "state": state, "moves": record["moves"], "score": end.score}
    if out:
        write_whole(out, orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))
    else:
        click.echo(orjson.dumps(record))


def _from_deal(engine: Engine, name: str | None, seed: str | None, dictionary: str | None) -> Start:
    game = engine.game(name or "excelsior", dictionary)
    return game, game.new(random_seed() if seed is None else seed), []


def _from_file(engine: Engine, file: Path, name: str | None) -> Start:
    try:
        document = read_json(file)
        if isinstance(document, dict) and "moves" in document and "state" not in document:
            record = as_record(document)
            start: Start = (*replay_record(engine, record["game"], record), record["moves"])
        elif isinstance(document, dict) and "state" in document:
            start = _from_state(
                engine, document["state"], check(_MAY_NAME_ITS_GAME, document).get("game", name)
            )
        else:
            start = _from_state(engine, document, name)
    except WordboardError as error:
        raise click.UsageError(f"{file}: {error.detail}") from None
    if name not in (None, start[0].name):
        raise click.UsageError(f"{file} holds a game of {start[0].name}, not {name}.")
    return start


def _from_state(engine: Engine, state: object, name: str | None) -> Start:
    game, position = _open(engine, state, name) if name else _recognised(engine, state)
    return game, position, [] if position == game.new(position.state.seed) else None


def _open(engine: Engine, state: object, name: str) -> tuple[AnyGame, Position]:
    game, position = open_state(engine, name, check(schemas_for(name, state).state, state))
    game.check_playable(position)
    return game, position


def _recognised(engine: Engine, state: object) -> tuple[AnyGame, Position]:
    """A state does not name its game, so it is taken only if just one game can play from it."""
    opened, faults = {}, []
    for name in GAMES:
        try:
            opened[name] = _open(engine, state, name)
        except WordboardError as error:
            faults.append(f"As {name}: {error.detail}")
    if len(opened) == 1:
        return opened.popitem()[1]
    fits = f"It could be {' or '.join(opened)}; choose with --game."
    raise Malformed("invalid_state", fits if opened else " ".join(["It is no game's state.", *faults]))


def _play(game: Game[P, M], start: P, effort: Effort, turns: int) -> tuple[list[P], list[M]]:
    follower = Follower(game, player(game, "search", effort))
    positions, moves = [start], list[M]()
    with progress_bar(turns, "Turns") as bar:
        while len(moves) < turns and game.legal_moves(positions[-1]):
            moves.append(follower.move(positions[-1], turns - len(moves)))
            positions.append(game.play(positions[-1], moves[-1])[0])
            bar.update(1)
    return positions, moves
