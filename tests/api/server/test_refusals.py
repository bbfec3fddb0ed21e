"""Whom the queue refuses, and what it tells them, on a clock that the tests set."""

from typing import NamedTuple

import pytest

from wordboard.api.costly import Task
from wordboard.api.server import waiting
from wordboard.api.server.waiting import LONGEST_WAIT_SECONDS, Job, Queue, Sender

SCHOOL, OTHER = Sender("school", "", "hint"), Sender("other", "", "hint")


class TwoChildren(NamedTuple):
    size: int = 2


POOL = TwoChildren()


@pytest.fixture
def clock(monkeypatch):
    now = [0]
    monkeypatch.setattr(waiting, "monotonic", lambda: now[0])
    return now


def join(queue, sender, body=b"{}", job=None):
    return queue.join(
        job or Job(Task("excelsior", "hint", body, "normal", True), object(), POOL), sender, None
    )


def too_late(queue):
    return [waiter for backlog in queue.backlogs() for waiter in backlog.too_late()]


def work_through(queue, clock, seconds_of_jobs):
    """Play the queue out. Gives how many were served, and each refusal's time and advice."""
    served, refusals = 0, []
    for seconds in seconds_of_jobs:
        if not (waiter := queue.next_for(POOL)):
            break
        clock[0] += seconds
        served += 1
        queue.leave(waiter)
        waiter.backlog.jobs_ended += 1
        late = too_late(queue)
        for each in late:
            queue.leave(each)
        refusals += [(clock[0], each.backlog.refusal().seconds) for each in late]
    return served, refusals


def test_a_slow_start_refuses_nobody_from_a_few_seconds_of_work(clock):
    queue = Queue(500)
    for _ in range(300):
        join(queue, SCHOOL)
    assert work_through(queue, clock, [3] + [0.01] * 299) == (300, [])


def test_too_much_work_is_refused_early_and_told_when_the_queue_will_be_empty(clock):
    queue = Queue(500)
    for _ in range(300):
        join(queue, SCHOOL)
    served, refusals = work_through(queue, clock, [0.5] * 300)
    assert served == LONGEST_WAIT_SECONDS / 0.5 + 1  # all that could start in time
    assert sum(time == 10 for time, _ in refusals) > 150
    assert all(abs(time + seconds - clock[0]) <= 1 for time, seconds in refusals)


def test_a_turn_that_never_comes_is_not_waited_for_for_ever(clock):
    queue = Queue(500)
    waiter = join(queue, SCHOOL)
    clock[0] = LONGEST_WAIT_SECONDS
    assert not too_late(queue)
    clock[0] += 1
    assert too_late(queue) == [waiter]


def test_requests_that_share_a_job_count_as_one_and_anothers_backlog_as_none(clock):
    queue = Queue(500)
    for _ in range(100):
        join(queue, OTHER)
    first = join(queue, SCHOOL)
    for _ in range(299):
        join(queue, SCHOOL, job=first.job)
    clock[0] = 20
    assert {late.backlog.sender for late in too_late(queue)} == {OTHER}


def test_the_room_is_counted_in_bytes_too_and_posing_as_many_wins_none_of_it(clock):
    queue = Queue(500)
    large = [join(queue, OTHER._replace(forwarded_for=str(n)), bytes(4 << 20)) for n in range(14)]
    for _ in range(52):
        join(queue, SCHOOL)
    assert queue.overflow() is None
    join(queue, SCHOOL)
    assert queue.overflow() in large
