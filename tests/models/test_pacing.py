from pathlib import Path

import tenbin
from tests.endpoint import failure
from tests.experiments import write_experiment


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
