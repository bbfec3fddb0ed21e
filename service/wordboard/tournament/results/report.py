"""report.html: one file that needs nothing else."""

from wordboard.core.game import AnyGame
from wordboard.tournament.folder import Folder
from wordboard.tournament.results import Results
from wordboard.tournament.results.mishaps import mishaps
from wordboard.tournament.results.pages import render_page
from wordboard.tournament.results.replays import pick_games, replay_of
from wordboard.tournament.results.wording import neighbouring_gaps
from wordboard.wire.parsing import Json

_MOST_DOTS = 500  # a bot, in the plot


def render(folder: Folder, game: AnyGame, standings: Json, results: Results) -> bytes:
    ranked = {bot["name"]: results[bot["name"]] for bot in standings["bots"]}
    dotted = range(min(folder.terms.games, _MOST_DOTS))
    return render_page(
        "index.html",
        **standings,
        manifest=folder.manifest,
        banks_score=game.banks_score,
        neighbours=neighbouring_gaps(standings),
        scores={name: [games[number].counted for number in dotted] for name, games in ranked.items()},
        top=max(1, *(result.counted for games in ranked.values() for result in games.values())),
        mishaps={name: found for name, games in ranked.items() if (found := mishaps(folder, name, games))},
        # The template writes each out as it comes, so only one game's frames are ever held as objects.
        replays=(
            replay_of(folder, game, name, number, label)
            for name, games in ranked.items()
            for number, label in pick_games(games).items()
        ),
    )
