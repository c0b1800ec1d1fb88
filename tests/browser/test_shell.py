from playwright.sync_api import expect

from tests.stored import stored_run


def test_a_cold_deep_link_is_checked_too(store, dashboard, page):
    run = stored_run(store, {"A": [5], "B": [1]})
    # Chromium resolves any *.localhost to this machine, and sends that name as the Host.
    page.goto(dashboard.replace("127.0.0.1", "elsewhere.localhost") + "/compare")
    expect(page.get_by_text("This dashboard is private.")).to_be_visible()
    assert run.id not in page.content()


def test_a_cold_deep_link_gets_the_frame_and_the_browsers_language(dashboard, new_page):
    page = new_page(locale="ja-JP")
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(f"{dashboard}/compare")
    expect(page.get_by_role("button", name="クイックデモを実行")).to_be_visible()
    expect(page.get_by_test_id("stSidebar")).to_contain_text("日本語")
    page.get_by_text("English").click()
    expect(page.get_by_role("button", name="Run the quick demo")).to_be_visible()
    page.goto(f"{dashboard}/?lang=en")
    expect(page).to_have_url(f"{dashboard}/compare?lang=en")
    assert [url for url in requested if not url.startswith(dashboard)] == []
