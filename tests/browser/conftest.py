import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.server import serve

PATIENCE = 45_000  # milliseconds


@pytest.fixture(scope="module")
def browser():
    """Scoped to a module, because Playwright's event loop would be in the way of other tests' own."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("there is no `chromium` on PATH")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def new_page(browser):
    """Opens a tab in a browser profile of its own. Keywords are Playwright's, such as `locale` or `color_scheme`."""
    contexts = []

    def open_tab(**options):
        contexts.append(
            browser.new_context(**{"viewport": {"width": 1280, "height": 720}, "locale": "en-US"} | options)
        )
        contexts[-1].set_default_timeout(PATIENCE)
        return contexts[-1].new_page()

    yield open_tab
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def dashboard(isolated):
    """The address of a fresh `tenbin ui` on this test's store. List `endpoint` before it, for it to use that."""
    with serve() as url:
        yield url
