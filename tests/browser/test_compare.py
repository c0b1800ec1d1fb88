import re

from playwright.sync_api import expect

from tenbin.records import Answer, Passage, Question, Score
from tests.browser.server import settle
from tests.stored import stored_run

MARKUP = "**b** <i>i</i> ![x](/leak.png) $x$ :red[r] :material/home: :smile: a -> b www.example.com </script> &lt;"
NAME = "<b>$1$</b> :red[x]"


def test_a_meeting_goes_from_the_verdict_through_a_chart_to_the_report(store, dashboard, new_page, tmp_path):
    stored_run(store, {"old": [1] * 11 + [5], "new": [5] * 11 + [1]})
    page = new_page()
    page.goto(dashboard)
    expect(page.locator(".tb-verdict")).to_be_in_viewport(ratio=1)
    expect(page.locator(".tb-verdict")).to_contain_text("new is better than old")

    expect(page).to_have_url(re.compile("run=.*metric="))
    page.go_back()  # the defaults were written to the URL in one step, which Back may undo
    settle(page)
    assert "run=" not in page.url

    for _ in range(2):  # the same bar answers a second click too
        page.get_by_role("tab", name="Overview").click()
        expect(page.locator(".js-plotly-plot")).to_have_count(3)
        settle(page)
        page.locator(".js-plotly-plot").nth(1).locator(".point").first.click(force=True, delay=100)
        expect(page.locator(".tb-question")).to_have_text(["Question 11?"])
    page.get_by_role("button", name="Add a note").click()
    page.get_by_role("textbox", name="Note").fill("Ask payroll")
    page.get_by_role("button", name="Save the note").click()
    expect(page.locator(".tb-note")).to_contain_text("Ask payroll")

    link = page.url
    stored_run(store, {"other": [5], "newer": [5]})
    page = new_page(locale="ja-JP")
    page.goto(link)
    expect(page.locator(".tb-question")).to_have_text(["Question 11?"])
    expect(page.get_by_role("tab", name="質問")).to_have_attribute("aria-selected", "true")

    with page.expect_download() as report:
        page.get_by_role("button", name="レポート").click()
    report.value.save_as(tmp_path / "report.html")
    page.get_by_role("button", name="エクスポート").click()
    with page.expect_download() as table:
        page.get_by_role("button", name="CSV").click()
    assert len(table.value.path().read_text(encoding="utf-8-sig").splitlines()) == 1 + 24

    page = new_page(offline=True)
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.locator(".tb-verdict")).to_contain_text("new は old より優れています")
    expect(page.locator(".js-plotly-plot")).to_have_count(5)
    expect(page.get_by_text("Ask payroll")).to_be_visible()


def test_markup_in_users_text_is_shown_as_typed(store, dashboard, page, cli, tmp_path):
    stored_run(
        store,
        {NAME: [Score(value=5, reason=MARKUP)], MARKUP: [1]},
        questions=[Question(id="q", question=MARKUP, reference=(MARKUP,), category=NAME)],
        answer=lambda *_: Answer(text=MARKUP, contexts=(Passage(text=MARKUP, source=MARKUP),)),
        name=MARKUP,
    )
    requested = []
    page.on("request", lambda request: requested.append(request.url))

    def check_cards():
        expect(page.locator(".tb-question")).to_have_text(MARKUP)
        expect(page.locator(".tb-answer > .tb-text").first).to_have_text(MARKUP)

    def check_charts():
        expect(page.locator(".legendtext").first).to_have_text("A")
        expect(page.locator(".ytick", has_text=f"{NAME} (1)")).to_have_count(2)

    page.goto(f"{dashboard}/compare?tab=questions")
    check_cards()
    page.get_by_role("tab", name="Breakdown").click()
    check_charts()
    page.get_by_role("tab", name="Decision").click()
    option = page.get_by_test_id("stRadio").get_by_text(re.compile("^Go with")).nth(1)
    assert option.inner_text().replace("\u2060", "") == f"Go with {MARKUP}"
    assert option.locator("*").count() == 0

    cli("report", MARKUP, NAME, MARKUP, "-o", tmp_path / "report.html")
    page.goto((tmp_path / "report.html").as_uri())
    check_cards()
    check_charts()
    assert not [url for url in requested if url.endswith("/leak.png")]
