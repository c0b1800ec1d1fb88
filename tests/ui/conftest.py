import pytest
import streamlit as st
from streamlit import config
from streamlit.testing.v1 import AppTest

from tenbin.report.i18n import language
from tenbin.workflows.demo import project_file


@pytest.fixture
def visit(monkeypatch, caplog):
    """`visit("compare", run=...)` opens a page with these URL parameters, as a browser on this machine would.

    A fault in a page fails the test, although the page shows only a message.
    """

    def open_page(name=None, *, locale="en-US", headers=None, **parameters):
        monkeypatch.setattr(type(st.context), "headers", headers or {"Host": "localhost:8501"})
        monkeypatch.setattr(type(st.context), "locale", locale)
        app = AppTest.from_file(project_file("app.py"), default_timeout=60)
        if name:
            app.switch_page(f"pages/{name}.py")
        app.query_params.update(parameters)
        app.run()
        assert not app.exception
        return app

    token = language.set("en")
    config.set_option("server.address", "127.0.0.1")
    yield open_page
    language.reset(token)
    for record in caplog.get_records("call"):
        if record.name == "tenbin" and record.exc_info:
            raise record.exc_info[1]
