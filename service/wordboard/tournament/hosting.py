"""One run of a tournament, from opening its folder to publishing its results."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from wordboard.tournament import running, seeds
from wordboard.tournament.folder import Folder, locked
from wordboard.tournament.plan import Plan
from wordboard.tournament.results import Results, report, standings
from wordboard.tournament.seats.environment import Environment
from wordboard.wire.files import write_whole
from wordboard.wire.parsing import Json


class Run:
    def __init__(self, plan: Plan, venue: running.Venue) -> None:
        self._plan, self._venue = plan, venue
        self.folder = Folder(plan.out, plan.terms, plan.bots, plan.master)
        seeds.hide_from_bots(self.folder.master)

    def play(self, on_result: Callable[[], None]) -> Results:
        environment = Environment(dictionaries=self._plan.dictionaries)
        return running.run(self.folder, self._plan.game.dictionary, environment, self._venue, on_result)

    def publish(self, results: Results) -> Json:
        plan, ranked = self._plan, standings.rank(self._plan.terms, results)
        self.folder.write_json("standings.json", ranked)
        write_whole(plan.out / "standings.csv", standings.as_csv(ranked))
        write_whole(plan.out / "report.html", report.render(self.folder, plan.game, ranked, results))
        return ranked


@contextmanager
def host(plan: Plan) -> Iterator[Run]:
    if plan.scheduler is None:
        opening = running.on_this_machine(plan.jobs, plan.bots)
    else:
        opening = running.on_a_cluster(plan.scheduler, plan.bots)
    with opening as venue, locked(plan.out):
        yield Run(plan, venue)
