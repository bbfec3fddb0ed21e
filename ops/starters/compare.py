"""Compare the runs in a folder of Inspect's logs: a table for each set of samples, with a column for each run.

python3 compare.py logs
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Any, NamedTuple

from inspect_ai.analysis import samples_df
from inspect_ai.log import EvalLog, list_eval_logs, read_eval_log
from inspect_ai.scorer import SampleScore, Score, ci

MEASURES = ("solved", "score", "progress")
LIMITS = ("message", "token", "turn", "time", "working", "cost")
# These decide how requests are sent, and not what a model answers.
SENDING = re.compile(r"retries$|timeout$|connections$|headers$|^batch$|^cache_prompt$")


class Run(NamedTuple):
    log: EvalLog
    samples: Any  # a data frame with a row for each sample, which is the mean of its epochs
    settings: dict[str, Any]


def settings_of(log: EvalLog) -> dict[str, Any]:
    spec = log.eval
    terms = {"limit", "epochs", "token_limit_type", *(f"{each}_limit" for each in LIMITS)}
    sampling = spec.model_generate_config.model_dump(exclude={"seed"})
    sampling["model_seed"] = spec.model_generate_config.seed  # the task has a seed too
    settings = spec.task_args | spec.config.model_dump(include=terms) | sampling | spec.model_args
    return {key: value for key, value in settings.items() if not SENDING.search(key)}


def read_runs(folder: str) -> Iterable[list[Run]]:
    """In groups that played the same samples of one version of a task."""
    # Oldest first, since `created` cannot order the runs of one second.
    logs = [read_eval_log(file, header_only=True) for file in list_eval_logs(folder, descending=False)]
    logs = sorted(
        (log for log in logs if log.eval.task.startswith("wordboard/")), key=lambda log: log.eval.created
    )
    finished = [log for log in logs if is_finished(log)]
    finished_ids = {log.eval.task_id for log in finished}  # a retry keeps that id
    for log in logs:
        if log.eval.task_id not in finished_ids:
            print(
                f"Left out, as it has errors or no scores: {log.eval.model} in {log.location}",
                file=sys.stderr,
            )
    groups = defaultdict(list)
    for log in finished:
        rows = samples_df(log.location, quiet=True)
        figures = rows.filter(regex="^(score_|total_tokens$|metadata_steps$)").astype(float)
        samples = frozenset(zip(rows["id"], rows["input"], strict=True))
        run = Run(log, figures.groupby(rows["id"]).mean(), settings_of(log))
        groups[log.eval.task, log.eval.task_version, samples].append(run)
    return groups.values()


def is_finished(log: EvalLog) -> bool:
    results = log.results
    if log.status != "success" or not results or log.eval.config.log_samples is False:
        return False
    return bool(results.scores) and results.completed_samples == results.total_samples


def means(samples: Any, suffix: str = "") -> Iterator[tuple[str, float]]:
    for name in (*MEASURES, "refused"):
        if (column := f"score_{name}{suffix}") in samples:
            yield name, samples[column].mean()
        if name == "solved" and column in samples:
            for steps, mean in samples.groupby("metadata_steps")[column].mean().items():
                yield f"solved, {steps:.0f}-step", mean


def column_of(run: Run) -> dict[str, str]:
    cells = {row: f"{mean:.3f}" for row, mean in means(run.samples)}
    for score in run.log.results.scores if run.log.results else []:
        if score.name in MEASURES and score.reducer not in (None, "mean"):  # such as pass_at_4
            cells[f"{score.name}, {score.reducer}"] = (
                f"{(score.metrics.get('all') or score.metrics['mean']).value:.3f}"
            )
    tokens = run.samples["total_tokens"].mean()
    return cells | {"tokens a sample": f"{tokens:,.0f}" if tokens else ""}


def gap_between(first: Any, second: Any, risk: float) -> str:
    """A few gaps can be alike by chance, so the interval counts the largest once more in each direction."""
    gaps = list(first - second)
    largest = max(map(abs, gaps)) or 1
    scores = [SampleScore(score=Score(value=gap)) for gap in [*gaps, largest, -largest]]
    interval: Any = ci(level=1 - risk)
    bounds = interval(scores)
    return f"{sum(gaps) / len(gaps):+.3f} ({bounds['lower']:+.3f} to {bounds['upper']:+.3f})"


def describe(settings: dict[str, Any], keys: Iterable[str]) -> list[str]:
    given = {key: settings.get(key) for key in keys}
    return [
        f"{key}={value!s:.40}" for key, value in given.items() if value is not None and value is not False
    ]


def print_table(head: list[str], rows: Iterable[list[str]]) -> None:
    for cells in (["", *head], ["---", *["--:"] * len(head)], *rows):
        print("|", " | ".join(" ".join(cell.split()).replace("|", r"\|") for cell in cells), "|")
    print()


def compare(runs: list[Run]) -> None:
    runs.sort(key=lambda run: run.log.eval.model)
    first, keys = runs[0], dict.fromkeys(key for run in runs for key in run.settings)
    differing = [key for key in keys if any(run.settings.get(key) != first.settings.get(key) for run in runs)]
    names = [", ".join([run.log.eval.model, *describe(run.settings, differing)]) for run in runs]
    labels = [
        name if names.count(name) == 1 else f"{name}, run {names[: index + 1].count(name)}"
        for index, name in enumerate(names)
    ]
    title = [first.log.eval.task, f"version={first.log.eval.task_version}", f"samples={len(first.samples)}"]
    print(
        ", ".join([*title, *describe(first.settings, (key for key in keys if key not in differing))]),
        end="\n\n",
    )

    columns = [
        *map(column_of, runs),
        {row: f"{mean:.3f}" for row, mean in means(first.samples, "_at_random")},
    ]
    rows = dict.fromkeys(row for column in columns for row in column)
    print_table([*labels, "random"], ([row, *(column.get(row, "") for column in columns)] for row in rows))

    pairs = list(combinations(zip(labels, (run.samples for run in runs), strict=True), 2))
    measures = [name for name in MEASURES if f"score_{name}" in first.samples]
    gaps = [
        [
            f"{a} minus {b}",
            *(gap_between(x[f"score_{m}"], y[f"score_{m}"], 0.05 / len(pairs)) for m in measures),
        ]
        for (a, x), (b, y) in pairs
    ]
    if gaps:
        print_table([f"gap in {name} (95% interval)" for name in measures], gaps)


groups = read_runs(sys.argv[1] if sys.argv[1:] else "logs")
if not groups:
    sys.exit("There is no finished run of a Wordboard task in that folder.")
for group in groups:
    compare(group)
