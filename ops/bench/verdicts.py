"""make bench-verdicts: how often the standings and `wordboard compare` are wrong, by simulation on real scores."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from random import Random
from statistics import median

from ops.bench.report import run_sections
from ops.make_scores import SCORES
from wordboard.tournament.results.comparison import DEFAULT_MARGIN, MOST_GAMES, Comparison
from wordboard.tournament.results.standings import rank
from wordboard.tournament.settings import Terms
from wordboard.tournament.storage.manifest import Entry, Manifest
from wordboard.tournament.storage.records import Result
from wordboard.wire.parsing import Json

Rows = list[list[int]]  # for each deal, the scores that one player made on it

POOLS: dict[str, dict[str, Rows]] = json.loads(SCORES.read_text("utf-8"))
TRIALS = 2000


def terms_of(kind: str, games: int = 1) -> Terms:
    game, measure = kind.split()
    return Terms(game, "", "", games=games, measure=measure)


def seldom_finishing(share: float) -> Rows:
    """A bot with greedy's mean in Excelsior, which gets that share of search's score in a few games and else 0."""
    pool = POOLS["excelsior score"]
    one_in = round(share * sum(map(sum, pool["search"])) / sum(map(sum, pool["greedy"])))
    return [[round(share * score) for score in row] + [0] * len(row) * (one_in - 1) for row in pool["search"]]


def contest(kind: str, players: list[Rows], games: int, chance: Random) -> Json:
    """The standings of bots that each draw their scores as one of these players."""
    deals = chance.choices(range(len(players[0])), k=games)
    scores = {str(bot): [chance.choice(rows[deal]) for deal in deals] for bot, rows in enumerate(players)}
    results = {
        name: {
            number: Result(score, score, "finished", 1, score, False, {}) for number, score in enumerate(each)
        }
        for name, each in scores.items()
    }
    bots = dict.fromkeys(scores, Entry("", "", True, None, None))
    return rank(Manifest("", "", None, terms_of(kind, games), bots), results)


def share_with_a_real_gap(kind: str, players: list[Rows], games: int, trials: int) -> float:
    chance = Random(games)
    contests = (contest(kind, players, games, chance) for _ in range(trials))
    return sum(any(gap["real"] for gap in each["differences"]) for each in contests) / trials


def comparisons(
    kind: str,
    old: Rows,
    new: Rows,
    trials: int,
    change: Callable[[int, Random], int] = lambda score, _: score,
) -> Iterator[Comparison]:
    """Each is run as the command runs it, with its defaults. `change` alters each of NEW's scores."""
    chance = Random(0)
    for _ in range(trials):
        found = Comparison(DEFAULT_MARGIN, terms_of(kind).rare_score)
        while not found.verdict and found.deals < MOST_GAMES:
            deal = chance.randrange(len(old))
            found.add(chance.choice(old[deal]), change(chance.choice(new[deal]), chance))
        yield found


def _players() -> Iterator[tuple[str, str, Rows]]:
    return ((kind, who, rows) for kind, pool in POOLS.items() for who, rows in pool.items())


def equal() -> None:
    """Contests of equal bots that show any real gap, at 2, 5 and 20 games."""
    for kind, who, rows in _players():
        for bots in (2, 15):
            shares = (share_with_a_real_gap(kind, [rows] * bots, games, TRIALS) for games in (2, 5, 20))
            print(f"  {kind}, {who}, {bots} bots:", *(f"{share:.1%}" for share in shares))


def unequal() -> None:
    """Contests of 20 games in which greedy's gap over random is real, alone and among 13 more random bots."""
    for kind, pool in POOLS.items():
        chance, shares = Random(0), []
        for others in (1, 14):
            contests = [
                contest(kind, [pool["greedy"], *[pool["random"]] * others], 20, chance) for _ in range(TRIALS)
            ]
            gaps = (gap for each in contests for gap in each["differences"])
            shares.append(
                sum(gap["real"] for gap in gaps if (gap["ahead"], gap["behind"]) == ("0", "1")) / TRIALS
            )
        print(f"  {kind}:", *(f"{share:.1%}" for share in shares))


def _against_greedy() -> dict[str, Rows]:
    rare = {
        f"greedy's mean from {share:.0%} of search's score": seldom_finishing(share) for share in (1, 0.25)
    }
    return rare | {"search": POOLS["excelsior score"]["search"]}


def rare() -> None:
    """Contests of Excelsior in which a bot's gap to greedy is real, at 10, 20, 100, 200 and 400 games."""
    kind = "excelsior score"
    for label, rows in _against_greedy().items():
        players = [POOLS[kind]["greedy"], rows]
        shares = (share_with_a_real_gap(kind, players, games, TRIALS) for games in (10, 20, 100, 200, 400))
        print(f"  {label}:", *(f"{share:.1%}" for share in shares))


def sequential() -> None:
    """The verdicts of compare, and the median number of deals."""
    cases = {f"equal: {kind}, {who}": comparisons(kind, rows, rows, TRIALS) for kind, who, rows in _players()}
    cases |= {
        f"greedy for random: {kind}": comparisons(kind, pool["random"], pool["greedy"], TRIALS)
        for kind, pool in POOLS.items()
    }
    greedy = POOLS["wordmove score"]["greedy"]
    cases["10% more: wordmove score"] = comparisons(
        "wordmove score", greedy, greedy, TRIALS, lambda score, _: score * 11 // 10
    )
    cases["3% more, but one game in ten lost whole"] = comparisons(
        "wordmove score",
        greedy,
        greedy,
        TRIALS,
        lambda score, chance: score * 103 // 100 if chance.randrange(10) else 0,
    )
    kind = "excelsior score"
    for label, rows in _against_greedy().items():
        cases[f"{label} for greedy: {kind}"] = comparisons(kind, POOLS[kind]["greedy"], rows, TRIALS)
    for label, runs in cases.items():
        ends = [(each.verdict or "none", each.deals) for each in runs]
        verdicts = Counter(verdict for verdict, _ in ends).most_common()
        shares = ", ".join(f"{verdict} {times / TRIALS:.1%}" for verdict, times in verdicts)
        print(f"  {label}: {shares}; {median(deals for _, deals in ends):.0f} deals")


if __name__ == "__main__":
    run_sections(equal, unequal, rare, sequential)
