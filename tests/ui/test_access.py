import ast
from pathlib import Path

import pytest
import streamlit as st
from streamlit import config
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from tenbin.config import Settings
from tenbin.errors import InputError
from tenbin.records import Answer, Question
from tenbin.store import list_runs
from tenbin.store.labels import review_labels
from tenbin.ui import url
from tenbin.ui.access import SHARING_VARIABLE, is_local, link_cookie
from tenbin.ui.registry import pages
from tenbin.workflows.demo import project_file
from tenbin.workflows.drafts import draft_from_run, plan_draft
from tenbin.workflows.playground import plan_question
from tenbin.workflows.sharing import create_link, revoke_links
from tests.reviews import A, judged_run, label_all, new_review
from tests.stored import PENDING, stored_run
from tests.ui.reading import page_text

PRIVATE = "This dashboard is private."
ACCESS = '[access]\neditors = ["lead@example.com"]\nviewers = ["@example.com"]\nraters = ["rater@example.com"]'


@pytest.fixture
def hold(monkeypatch, store):
    """`hold("viewer")` shares the dashboard, and gives the browser the cookie of a new link."""

    def new_link(role, **options):
        token = role and create_link(store, role, url="http://host", **options)[1].partition("key=")[2]
        monkeypatch.setenv(SHARING_VARIABLE, "1")
        monkeypatch.setattr(type(st.context), "cookies", {link_cookie(): token or "unknown"})

    return new_link


@pytest.fixture
def sign_in(monkeypatch):
    Path("tenbin.toml").write_text(ACCESS)

    def as_person(email, **claims):
        claims = {"is_logged_in": True, "email": email, "email_verified": True} | claims
        monkeypatch.setattr(type(st.user), "to_dict", lambda _: claims)

    return as_person


def unescaped(element):
    return element.value.replace("\\", "").replace("\u2060", "")


def files(store):
    return {path: path.read_bytes() for path in store.home.rglob("*") if path.is_file() and path.suffix != ".lock"}


def test_every_script_is_registered_and_begins_with_the_check():
    assert set(project_file("pages").glob("*.py")) == {page.script for page in pages()}
    for page in pages():
        body = ast.parse(page.script.read_bytes()).body
        first = next(node for node in body if not isinstance(node, ast.Import | ast.ImportFrom))
        assert "ui.start_page(" in ast.unparse(first), page.name


@pytest.mark.parametrize("role", [None, "rater", "viewer", "editor"])
def test_each_page_opens_for_its_role_alone(visit, hold, store, role):
    judged_run(store, b=(5, 5, 5, PENDING), state="stopped")
    judged_run(store)
    new_review()
    hold(role)
    before = files(store)
    allowed = [page for page in pages() if role in (page.role, "editor")]
    assert role != "rater" or [page.name for page in allowed] == ["rate"]
    warm = visit()
    for page in pages():
        warm.query_params.clear()
        warm._page_hash = calc_hash(page.name)  # `switch_page` refuses a page that is not in the menu
        apps = [warm.run()]
        if role is None:  # as a fresh server runs a deep link: without app.py
            apps.append(AppTest.from_file(page.script, default_timeout=60).run())
        for app in apps:
            assert not app.exception and not app.error, page.name
            if role is None:
                assert page_text(app).startswith(PRIVATE) and len(app.main.children) == 1
            else:
                assert [title.value for title in app.title] == [(page if page in allowed else allowed[0]).title]
            assert role in ("viewer", "editor") or A not in page_text(app)
    assert role == "editor" or files(store) == before


def test_no_button_on_any_tab_lets_a_viewer_try_a_change(visit, hold, store, monkeypatch):
    def noting_tabs(parameter, options, default, chosen=url._chosen):
        if parameter == "tab":
            tabs.extend(tab for tab in options if tab not in tabs)
        return chosen(parameter, options, default)

    monkeypatch.setattr(url, "_chosen", noting_tabs)
    judged_run(store, b=(5, 5, 5, PENDING), state="stopped")
    judged_run(store)
    label_all(store, new_review(), "First", lambda texts: 1)
    hold("viewer")
    before = files(store)
    for page in (page for page in pages() if page.role == "viewer"):
        tabs = [""]
        app = visit(page.name)
        for tab in tabs:
            app.query_params["tab"] = tab
            assert not app.run().error and not app.get("file_uploader") and not app.text_area, (page.name, tab)
            for key in [button.key for button in app.button if not button.disabled]:
                assert not key.startswith(("resume-", "stop-")) and "dialog" not in app.session_state
                if key in [button.key for button in app.button]:
                    assert not app.button(key=key).click().run().error, (page.name, key)
        assert page.name != "compare" or "decision" in tabs
    assert files(store) == before


@pytest.mark.parametrize("role", ["viewer", "rater"])
def test_the_store_refuses_what_a_page_forgot_to_check(visit, hold, store, role):
    def careless_page():
        from tenbin import ui
        from tenbin.store import list_runs
        from tenbin.store.housekeeping import delete_run
        from tenbin.ui.guarded_store import GuardedStore

        with ui.friendly_errors():
            delete_run(GuardedStore(), list_runs(GuardedStore())[0])

    judged_run(store)
    hold(role)
    assert page_text(AppTest.from_function(careless_page, default_timeout=60).run()) == "Only an editor may do this."
    assert len(list_runs(store)) == 1


def test_a_revoked_editors_open_dialog_does_nothing(visit, hold, store):
    run = judged_run(store)
    hold("editor")
    app = visit("experiments")
    app.session_state["dialog"] = {"name": f"delete-{run.id}"}
    delete = app.run().button(key="delete-run")
    revoke_links(store)
    assert page_text(delete.click().run()).startswith(PRIVATE)
    assert len(list_runs(store)) == 1


def test_a_named_link_rates_under_its_name_until_it_is_revoked(visit, hold, store):
    def grade():
        next(button for button in app.button if button.key.startswith("grade-")).click().run()

    judged_run(store)
    review = new_review()
    hold("rater", name="Support desk")
    app = visit("rate", review=review.id, rater="Someone else")
    grade()
    revoke_links(store)
    grade()
    assert page_text(app).startswith(PRIVATE) and not app.exception
    assert [label.rater for label in review_labels(store, review.id)] == ["Support desk"]


def test_a_link_opens_nothing_unless_the_dashboard_is_shared(visit, hold, monkeypatch):
    hold("editor")
    monkeypatch.delenv(SHARING_VARIABLE)
    config.set_option("server.address", "0.0.0.0")
    assert page_text(visit("compare")).startswith(PRIVATE)


@pytest.mark.parametrize(
    ("email", "claims", "shown"),
    [
        ("LEAD@example.com", {}, "Editor · lead@example.com"),
        ("other@example.com", {"email_verified": "true"}, "Viewer · other@example.com"),
        ("rater@example.com", {}, "Rater · rater@example.com"),
        ("lead@example.com", {"email_verified": "false"}, "no verified e-mail"),
        ("lead@example.com", {"email_verified": None}, "no verified e-mail"),
        (None, {}, "no verified e-mail"),
        ("lead@example.com", {"is_logged_in": False}, "Sign in to see it"),
        ("lead@example.org", {}, "has no access"),
    ],
)
def test_signing_in_decides_even_on_this_machine(visit, sign_in, email, claims, shown):
    sign_in(email, **claims)
    app = visit()
    account = [unescaped(caption) for caption in app.sidebar.caption]
    assert account == [shown] if "·" in shown else shown in page_text(app) and not app.sidebar.children


def test_unreadable_settings_let_nobody_in(visit, store):
    judged_run(store)
    Path("tenbin.toml").write_text(ACCESS)
    assert "has no [auth] to sign in with" in page_text(visit("compare"))
    Path("tenbin.toml").write_text(f"{ACCESS}\nviewer = []")
    assert "The nearest is 'viewers'" in page_text(visit("compare"))
    shown = page_text(visit("compare", headers={"Host": "tenbin.example.com"}))
    assert shown == "This dashboard's settings cannot be read. The server's log says why."


def test_a_proxy_that_only_rewrites_the_host_is_not_local():
    assert is_local("127.0.0.1", {"Host": "localhost:8501", "Origin": "http://localhost:8501"})
    assert not is_local("127.0.0.1", {"Host": "127.0.0.1:8501", "Origin": "http://192.0.2.1"})


def test_a_viewer_reads_no_server_path(visit, hold, store):
    failure = f"Cannot use the index {store.home}/index/abc: full"
    stored_run(store, {"A": [1], "B": [1]}, answer=lambda *_: Answer(error=failure), state="stopped", message=failure)
    hold("viewer")
    shown = page_text(visit("compare", tab="questions"))
    assert shown.count("Cannot use the index …/abc") >= 2 and str(store.home) not in shown
    with store.write() as connection:
        connection.execute("INSERT INTO migrations VALUES ('9999_future')")
    st.cache_resource.clear()
    assert "…/tenbin.duckdb was written by a newer version" in page_text(visit("compare"))


@pytest.mark.parametrize(
    ("variant", "refusal"),
    [
        ({"python": "system.py:answer"}, "calls a system outside Tenbin"),
        ({"http": {"url": "http://127.0.0.1:9/ask", "body": "{{question}}"}}, "calls a system outside Tenbin"),
        ({"model": "local:/models/ours"}, "may not load the model"),
    ],
)
def test_a_browser_cannot_resume_copy_or_play_what_only_a_terminal_may_run(visit, store, variant, refusal):
    run = stored_run(store, {"A": [5, PENDING]}, variants={"A": variant}, state="stopped")
    app = visit("experiments").button(key=f"resume-{run.id}").click().run()
    assert refusal in unescaped(app.error[0]) and "start" not in [button.key for button in app.button]
    with pytest.raises(InputError, match=refusal):
        plan_draft(store, Settings(), draft_from_run(run))
    with pytest.raises(InputError, match=refusal):
        plan_question(store, Settings(), draft_from_run(run), Question(id="1", question="Why?"), [0])
