"""wordboard solve"""

from pathlib import Path
from typing import Any, NamedTuple

import click
import orjson

from wordboard.cli.progress import progress_bar
from wordboard.cli.settings import SEED, Number, dictionaries_option, engine_with, offensive_words_option
from wordboard.core.advice import EFFORTS, GOALS, Effort, Goal, Vocabulary
from wordboard.core.chance import random_seed
from wordboard.core.drawing import draw
from wordboard.core.errors import Malformed, WordboardError
from wordboard.core.files import write_atomically
from wordboard.core.game import FIRST_RULES, M, P, Position
from wordboard.engine import Engine, open_state
from wordboard.engine.advice import give_finish, give_hint
from wordboard.engine.records import RecordTerms, as_record, replay_record, write_record
from wordboard.engine.registry import GAMES, GameName, schemas_for
from wordboard.games import AnyBound, BoundGame
from wordboard.wire import limits
from wordboard.wire.fields import lenient
from wordboard.wire.parsing import check, read_json

_DEFAULT_TURNS = 300
_MAY_NAME_ITS_GAME = lenient(game=GameName())


class Start(NamedTuple):
    bound: AnyBound
    position: Position
    moves: list[Any] | None  # those that led there from the deal, if they are known
    terms: RecordTerms = RecordTerms()


@click.command()
@click.option("--game", "name", type=click.Choice(list(GAMES)), help="[default: the file's, or excelsior]")
@click.option("--seed", type=SEED, help="The deal to play.  [default: a random one]")
@click.option(
    "--state", "file", type=click.Path(path_type=Path), help="Play on from a state, a position or a record."
)
@click.option("--dictionary", help="The dictionary of a new deal.  [default: the game's own]")
@click.option("--rules", type=Number(1), help=f"The rules of a new deal.  [default: {FIRST_RULES}]")
@click.option(
    "--goal",
    type=click.Choice(GOALS),
    default="score",
    show_default=True,
    help="The best score, or Excelsior's finish in the fewest steps.",
)
@click.option("--vocabulary", help="Aim only at the words of this list, such as common.")
@click.option("--effort", type=click.Choice(EFFORTS), default="normal", show_default=True)
@click.option(
    "--max-turns",
    type=Number(1, limits.RECORD_MOVES),
    help=f"Turns to play.  [default: those that the record has left, or {_DEFAULT_TURNS}]",
)
@click.option("--steps", is_flag=True, help="Show the board after every move.")
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), help="Write the record here, not last."
)
@dictionaries_option
@offensive_words_option
def solve(
    name: str | None,
    seed: str | None,
    file: Path | None,
    dictionary: str | None,
    rules: int | None,
    goal: Goal,
    vocabulary: str | None,
    effort: Effort,
    max_turns: int | None,
    steps: bool,
    out: Path | None,
    dictionaries: Path | None,
    offensive_words: Path | None,
) -> None:
    """Play a game by following hints. Shows the boards and the words, and gives the record."""
    if file and (seed, dictionary, rules) != (None, None, None):
        raise click.UsageError(
            "--state names its own seed, dictionary and rules; leave out --seed, --dictionary and --rules."
        )
    if out and not out.parent.is_dir():
        raise click.UsageError(f"--out: there is no folder {out.parent}.")
    engine = engine_with(dictionaries, offensive_words)
    bound, start, earlier, terms = (
        _from_file(engine, file, name) if file else _from_deal(engine, name, seed, dictionary, rules)
    )
    game = bound.game
    turns, terms = _turns_to_play(max_turns, terms, len(earlier or ()))
    if not (turns or start.over):
        click.echo("The record has no turn left. To go past its max_turns, give --max-turns.", err=True)
    positions, moves = _play(bound, start, goal, effort, engine.vocabulary(game, vocabulary), turns)

    for number, position in enumerate(positions):
        following = positions[min(number + 1, len(moves))]
        banks = game.banks_score and following.score > position.score
        if steps or banks or number in (0, len(moves)):
            click.echo(draw(position) + "\n")

    end = positions[-1]
    if goal == "finish" and not end.over:
        click.echo(f"No finish was found within {turns} turns.", err=True)
    record = write_record(
        bound, start.state.seed, [*(earlier or ()), *moves], end.score, terms, {"player": f"search:{effort}"}
    )
    if earlier is None:
        click.echo(
            "A record starts at a deal, and this state is not one: here are the state and the moves.",
            err=True,
        )
        state = bound.write_position(start)["state"]
        record = {"game": game.name, "state": state, "moves": record["moves"], "score": end.score}
    if out:
        write_atomically(out, orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))
    else:
        click.echo(orjson.dumps(record))


def _turns_to_play(asked: int | None, terms: RecordTerms, moves: int) -> tuple[int, RecordTerms]:
    """Return the turns to play, and the record's terms after them. Turns beyond a record's limit lift it."""
    left = None if terms.max_turns is None else terms.start + terms.max_turns - moves
    turns = asked or (_DEFAULT_TURNS if left is None else left)
    holding = terms if turns <= (left or 0) else RecordTerms(terms.start)
    return min(turns, limits.RECORD_MOVES - moves), holding


def _from_deal(
    engine: Engine, name: str | None, seed: str | None, dictionary: str | None, rules: int | None
) -> Start:
    bound = engine.bind(name or "excelsior", dictionary, rules or FIRST_RULES)
    return Start(bound, bound.game.new(random_seed() if seed is None else seed), [])


def _from_file(engine: Engine, file: Path, name: str | None) -> Start:
    try:
        document = read_json(file)
        if isinstance(document, dict) and "moves" in document and "state" not in document:
            record = as_record(document)
            bound, end, _ = replay_record(engine, record["game"], record)
            start = Start(bound, end, record["moves"], RecordTerms.of(record))
        elif isinstance(document, dict) and "state" in document:
            start = _from_state(
                engine, document["state"], check(_MAY_NAME_ITS_GAME, document).get("game", name)
            )
        else:
            start = _from_state(engine, document, name)
    except WordboardError as error:
        raise click.UsageError(f"{file}: {error.detail}") from None
    if name not in (None, start.bound.game.name):
        raise click.UsageError(f"{file} holds a game of {start.bound.game.name}, not {name}.")
    return start


def _from_state(engine: Engine, state: object, name: str | None) -> Start:
    bound, position = _open(engine, state, name) if name else _recognised(engine, state)
    return Start(bound, position, [] if position == bound.game.new(position.state.seed) else None)


def _open(engine: Engine, state: object, name: str) -> tuple[AnyBound, Position]:
    bound, position = open_state(engine, name, check(schemas_for(name, state).state, state))
    bound.game.check_playable(position)
    return bound, position


def _recognised(engine: Engine, state: object) -> tuple[AnyBound, Position]:
    """Open a state that does not name its game. It is accepted only if just one game can play from it."""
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


def _play(
    bound: BoundGame[P, M], start: P, goal: Goal, effort: Effort, vocabulary: Vocabulary, turns: int
) -> tuple[list[P], list[M]]:
    positions, moves = [start], list[M]()
    give = give_finish if goal == "finish" else give_hint
    with progress_bar(turns, "Turns") as bar:
        while len(moves) < turns:
            line = give(bound, positions[-1], effort, turns - len(moves), None, vocabulary).line
            for move in line:
                moves.append(move)
                positions.append(bound.game.play(positions[-1], move)[0])
            bar.update(len(line))
            if not line or goal == "finish":  # a search for a finish says all that it can at once
                break
    return positions, moves
