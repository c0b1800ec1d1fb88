from playwright.sync_api import expect

from tests.tuning import GOOD, HARMFUL, USELESS, first_run


def test_a_tuning_goes_on_through_a_reload_and_ends_on_the_two_prompts(endpoint, dashboard, page):
    first_run(endpoint, USELESS, GOOD, HARMFUL, "{{question}}")
    endpoint.latency = 1
    page.goto(f"{dashboard}/compare")
    page.get_by_role("button", name="Tune the prompt").click()
    page.get_by_role("button", name="Start tuning").click()
    expect(page.get_by_text("Tuning A, step")).to_be_visible()
    page.reload()
    expect(page.get_by_text("A better prompt was found for A")).to_be_visible()
    expect(page.get_by_role("tab", name="What differs")).to_have_attribute("aria-selected", "true")
    expect(page.locator("mark, ins").filter(has_text="Quote the rule")).to_be_visible()
