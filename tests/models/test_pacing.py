import random
import statistics
from pathlib import Path

import pytest

import tenbin
from tests.endpoint import failure
from tests.experiments import write_experiment
from tests.models.simulated import Server


def test_concurrency_climbs_and_judging_overlaps_answering(endpoint):
    endpoint.latency = 1
    assert tenbin.run(write_experiment(130)).complete
    assert endpoint.peak > 64
    last_answer = max(index for index, seen in enumerate(endpoint.requests) if not seen.is_judge)
    assert any(seen.is_judge for seen in endpoint.requests[:last_answer])


def test_a_set_concurrency_is_never_passed(endpoint):
    endpoint.latency = 0.05
    assert tenbin.run(write_experiment(20), concurrency=5).complete
    assert endpoint.peak == 5


def test_it_settles_at_what_a_throttling_server_takes(endpoint):
    endpoint.latency, endpoint.capacity = 0.05, 8
    assert tenbin.run(write_experiment(75)).complete
    assert len(endpoint.answered) == 300
    assert len(endpoint.requests) < 400


def test_nothing_is_sent_until_retry_after_has_passed(endpoint):
    endpoint.script = lambda seen: failure(429, headers={"Retry-After": "1"}) if len(endpoint.requests) == 1 else None
    assert tenbin.run(write_experiment(3), concurrency=1).complete
    assert endpoint.requests[1].time - endpoint.requests[0].time >= 1


def test_a_server_that_takes_one_at_a_time_is_not_timed_out_or_flooded(endpoint):
    Path("tenbin.toml").write_text("[endpoints.openai]\ntimeout = 0.6")
    endpoint.latency, endpoint.one_at_a_time = 0.04, True
    assert tenbin.run(write_experiment(30)).complete
    assert len(endpoint.requests) == 120
    assert max(seen.in_flight for seen in endpoint.requests[-30:]) < 32


def test_requests_per_minute_spaces_the_requests(endpoint):
    Path("tenbin.toml").write_text("[endpoints.openai]\nrequests_per_minute = 600")
    tenbin.run(write_experiment(3))
    assert endpoint.requests[-1].time - endpoint.requests[1].time >= 0.8


@pytest.mark.parametrize(("spread", "refused"), [(0, 0), (0.5, 0), (1, 0), (0.3, 0.02), (0.3, 0.1)])
def test_varied_latency_and_stray_429s_leave_a_roomy_server_busy(spread, refused):
    chance = random.Random(0)
    server = Server(lambda: chance.lognormvariate(0, spread), lambda _: 1 if chance.random() < refused else None)
    server.serve(1500)
    assert statistics.median(server.crowds) > 100


@pytest.mark.parametrize("slots", [1, 4])
def test_a_server_with_a_queue_is_kept_busy_and_its_queue_short(slots):
    chance = random.Random(0)
    server = Server(lambda: chance.uniform(0.5, 1.5), slots=slots)
    assert server.serve(1000) < 1.1 * 1000 / slots
    assert statistics.median(server.crowds) < 4 * slots + 2


def test_a_limit_by_the_minute_is_used_up_and_then_waited_for():
    server = Server(refuses=lambda self: 60 - self.now % 60 if self.by_minute[self.now // 60] >= 500 else None)
    assert server.serve(1500) < 180
    assert server.refused < 2 * 256
