from playwright.sync_api import expect

from tenbin.runs import Limits, plan_file, run_in_background
from tenbin.store import get_run
from tests.experiments import write_experiment


def test_a_background_run_is_stopped_and_resumed_and_lands_on_its_verdict(store, endpoint, dashboard, page):
    endpoint.latency = 1
    run = run_in_background(store, plan_file(write_experiment(16)), Limits(concurrency=1))
    page.goto(dashboard)
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.get_by_test_id("stMain").get_by_role("button", name="Stop").click()
    resume = page.get_by_role("button", name="Resume the run")
    expect(resume).to_be_visible()
    assert get_run(store, run.id).state == "stopped"

    endpoint.latency = 0
    resume.click()
    page.get_by_role("button", name="Continue").click()
    expect(page.locator(".tb-sentence")).to_contain_text("100.0% against 50.0% on 16 questions")
    expect(page.get_by_role("progressbar")).to_have_count(0)
