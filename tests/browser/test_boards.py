from playwright.sync_api import expect

from tests.browser.server import settle
from tests.diagnosed import diagnosed_run

NAME = "<b>$1$</b> :red[x] ![x](/leak.png) &amp;"


def test_a_row_a_point_and_a_cell_open_what_they_stand_for(store, dashboard, page):
    diagnosed_run(store, [NAME, "new"])
    requests = []
    page.on("request", lambda request: requests.append(request.url.partition("?")[0]))
    page.goto(f"{dashboard}/leaderboard")
    expect(page.locator(".tb-name")).to_have_text(["new", NAME])
    settle(page)
    page.locator(".tb-name").last.click(force=True)
    page.wait_for_url("**/compare?*a=new*")
    expect(page.locator(".tb-tiles")).to_contain_text(NAME)

    page.goto(f"{dashboard}/leaderboard?tab=cost")
    expect(page.locator(".js-plotly-plot .point")).to_have_count(2)
    settle(page)
    page.locator(".js-plotly-plot .point").first.click(force=True, delay=100)
    page.wait_for_url("**/compare?*b=new*")

    page.goto(f"{dashboard}/diagnosis")
    expect(page.locator(".js-plotly-plot")).to_have_count(2)
    settle(page)
    page.locator(".js-plotly-plot").first.locator(".bartext", has_text="2").click(force=True, delay=100)
    expect(page.locator(".tb-question")).to_have_text(["Question 2?", "Question 3?"])
    assert not [url for url in requests if "leak" in url]
