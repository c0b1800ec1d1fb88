import pytest

from tenbin.ui.access import is_local
from tests.stored import stored_run
from tests.ui.reading import page_text


def test_an_empty_store_offers_the_demo_with_its_size(visit):
    app = visit()
    assert app.button(key="demo").label == "Run the quick demo"
    assert "MB of models" in page_text(app)


def test_the_language_follows_the_browser_until_it_is_switched(visit):
    app = visit("compare", locale="ja-JP")
    assert app.title[0].value == "比較"
    app.segmented_control(key="language").set_value("en").run()
    assert app.title[0].value == "Compare"
    assert visit("compare", lang="ja").title[0].value == "比較"


@pytest.mark.parametrize("page", [None, "compare"])
def test_a_forwarded_request_sees_only_a_message(visit, store, page):
    stored_run(store, {"A": [5], "B": [1]})
    app = visit(page, headers={"Host": "localhost", "X-Forwarded-For": "192.0.2.1"})
    assert page_text(app).startswith("This dashboard is private.")
    assert len(app.main.children) == 1
    assert not app.sidebar.children


@pytest.mark.parametrize(
    ("address", "headers", "local"),
    [
        ("127.0.0.1", {"Host": "localhost:8501"}, True),
        ("localhost", {"Host": "127.0.0.1"}, True),
        ("::1", {"Host": "[::1]:8501"}, True),
        (None, {"Host": "localhost"}, False),
        ("0.0.0.0", {"Host": "localhost"}, False),
        ("127.0.0.1", {}, False),
        ("127.0.0.1", {"Host": "localhost.example.com"}, False),
        ("127.0.0.1", {"Host": "127.0.0.1.example.com:8501"}, False),
        ("127.0.0.1", {"Host": "localhost", "Forwarded": "for=192.0.2.1"}, False),
        ("127.0.0.1", {"Host": "localhost", "X-Real-Ip": "192.0.2.1"}, False),
        ("127.0.0.1", {"Host": "localhost", "via": "1.1 proxy"}, False),
    ],
)
def test_only_a_direct_request_to_a_loopback_server_is_local(address, headers, local):
    assert is_local(address, headers) is local


def test_a_store_that_cannot_be_used_is_explained(visit, store):
    with store.write() as connection:
        connection.execute("INSERT INTO migrations VALUES ('9999_future')")
    assert "written by a newer version" in page_text(visit("compare"))


def test_the_run_is_pinned_in_the_url_and_a_lost_one_is_named(visit, store):
    older, newer = (stored_run(store, {"A": [5], "B": [1]}) for _ in range(2))
    app = visit("compare")
    assert app.query_params["run"] == newer.id
    app.selectbox(key="url-run").set_value(older.id).run()
    assert app.query_params["run"] == older.id
    assert "The link's run, gone, is not here." in page_text(visit("compare", run="gone"))
