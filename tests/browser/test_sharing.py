from pathlib import Path
from urllib.parse import urlsplit

import httpx
from playwright.sync_api import expect

from tenbin.store.labels import review_labels
from tenbin.workflows.sharing import live_links
from tests.browser.server import serve, settle
from tests.provider import Provider
from tests.reviews import A, judged_run, new_review

PRIVATE = "This dashboard is private."


def menu(page):
    return page.get_by_test_id("stSidebarNav")


def grade(page):
    page.locator('[class*="st-key-grade-"] button').first.click()


def test_links_give_their_roles_until_they_are_revoked(store, new_page, cli, capfd):
    judged_run(store)
    review = new_review()
    with serve("--share") as url:
        # Bound to every interface, and asked as a browser on this machine would ask.
        assert httpx.get(f"{url}/_stcore/health").status_code == 200
        for path in ("/compare", "/media/a.csv", "/compare?key=wrong"):
            assert httpx.get(url + path, headers={"Host": "localhost"}, follow_redirects=True).status_code == 403
        printed = [line.split() for line in capfd.readouterr().out.splitlines() if "?key=" in line]
        keys = {role: urlsplit(link).query for role, link in printed}
        ids = {link.role: link.id for link in live_links(store.home)}
        assert list(keys) == ["viewer", "rater", "editor"]

        rater = new_page()
        rater.goto(f"{url}/compare?{keys['rater']}")  # the server's first page: a cold deep link
        rater.get_by_label("Your name").fill("First rater")
        assert A not in rater.content() and "Compare" not in rater.locator("body").inner_text()
        rater.goto(f"{url}/rate?review={review.id}&rater=First")
        grade(rater)
        expect(rater.get_by_text("First: 1 of")).to_be_visible()
        settle(rater)
        cli("links", "revoke", ids["rater"])
        grade(rater)
        expect(rater.get_by_text(PRIVATE)).to_be_visible()
        assert len(review_labels(store, review.id)) == 1
        assert rater.reload().status == 403
        rater.close()

        editor = new_page()
        editor.goto(f"{url}/?{keys['editor']}")
        expect(menu(editor)).to_contain_text("New experiment")
        menu(editor).get_by_text("Experiments", exact=True).click()
        expect(editor.get_by_role("heading", name="Experiments")).to_be_visible()
        editor.reload()
        expect(menu(editor)).to_contain_text("New experiment")
        token = keys["editor"].removeprefix("key=")
        assert token not in editor.url + editor.content() + editor.evaluate("document.cookie")

        viewer = new_page()
        viewer.goto(editor.url)
        expect(viewer.get_by_text(PRIVATE)).to_be_visible()
        editor.get_by_role("link", name="Sign out").click()
        expect(editor.get_by_text(PRIVATE)).to_be_visible()

        viewer.goto(f"{url}/compare?tab=decision&{keys['viewer']}")
        expect(viewer.get_by_text("An editor can record one here.")).to_be_visible()
        expect(menu(viewer)).not_to_contain_text("New experiment")
        viewer.get_by_role("button", name="Export").click()
        with viewer.expect_download() as download:
            viewer.get_by_role("button", name="CSV").click()
        assert A in download.value.path().read_text(encoding="utf-8-sig")
        cli("links", "revoke", ids["viewer"])
        viewer.get_by_role("button", name="JSONL").click()
        expect(viewer.get_by_text("Failed to generate file")).to_be_visible()
        assert "the session no longer has its role" in "".join(capfd.readouterr())


def test_signing_in_gives_the_role_of_a_verified_address(store, page):
    judged_run(store)
    review = new_review()
    settings = Path("tenbin.toml")
    settings.write_text('[access]\neditors = ["lead@example.com"]\nraters = ["@example.com"]')
    Path(".streamlit").mkdir()

    def sign_in(email, verified=True):
        provider.claims = {"email": email, "email_verified": verified}
        page.get_by_role("button", name="Sign in").click()

    def sign_out():
        page.get_by_role("button", name="Sign out").click()

    with Provider() as provider:
        Path(".streamlit/secrets.toml").write_text(provider.secrets_toml())
        with serve() as url:
            page.goto(f"{url}/compare")
            expect(page.get_by_text(PRIVATE)).to_be_visible()
            assert A not in page.content()

            sign_in("lead@example.com", verified=False)
            expect(page.get_by_text("no verified e-mail address")).to_be_visible()
            sign_out()

            sign_in("Rater@example.com")
            expect(page.get_by_label("Your name")).to_have_value("rater@example.com")
            page.goto(f"{url}/rate?review={review.id}&rater=Someone")
            grade(page)
            expect(page.get_by_text("1 of")).to_be_visible()
            assert [label.rater for label in review_labels(store, review.id)] == ["rater@example.com"]
            settle(page)
            sign_out()

            sign_in("lead@example.com")
            expect(menu(page)).to_contain_text("New experiment")
            settle(page)
            settings.write_text("[access]")
            page.get_by_role("tab", name="Questions").click()
            expect(page.get_by_text("lead@example.com has no access")).to_be_visible()
            expect(page.get_by_text(A)).to_have_count(0)
