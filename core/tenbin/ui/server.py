"""The web server of `tenbin ui`. With --share it answers only those who hold a link."""

import os
import sys
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from html import escape
from urllib.parse import quote

import streamlit as st
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from streamlit.web.cli import main as streamlit_command

from tenbin.config import home_folder
from tenbin.report.i18n import language
from tenbin.ui.access import SHARING_VARIABLE, link_cookie
from tenbin.ui.entrance import no_link_text
from tenbin.workflows.demo import project_file
from tenbin.workflows.sharing import TOKEN_PARAMETER, find_link

_COOKIE_SECONDS = 30 * 24 * 60 * 60
_UNCACHED = {"Cache-Control": "no-store"}


def serve(options: Mapping[str, object]) -> None:
    """Serve until interrupted, as `streamlit run app.py` would with these options."""
    flags = [f"--{name}={value}" for name, value in options.items()]
    streamlit_command(["run", str(project_file("app.py")), *flags], prog_name="streamlit")


def own_url(host: str, port: int) -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    return f"{scheme}://{host}:{port}/{st.get_option('server.baseUrlPath').strip('/')}"


def serve_links(options: Mapping[str, object], announce: Callable[[int], None]) -> None:
    """Serve until interrupted, with these Streamlit options. `announce` gets the port once it is bound."""

    @asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        announce(st.get_option("server.port"))
        yield

    os.environ[SHARING_VARIABLE] = "1"
    script = project_file("app.py")
    sys.argv = [str(script)]  # Streamlit reads .streamlit/config.toml beside the launching script
    st.App(script, lifespan=lifespan, middleware=[Middleware(_LinkGate)]).run(config=options)


class _LinkGate:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app if scope["type"] == "lifespan" else self._answer(HTTPConnection(scope))
        await answer(scope, receive, send)

    def _answer(self, request: HTTPConnection) -> ASGIApp:
        is_page = request.scope["type"] == "http"
        if is_page and TOKEN_PARAMETER in request.query_params:
            return _exchange(request)
        if _is_public(request.scope["path"]) or find_link(home_folder(), request.cookies.get(link_cookie(), "")):
            return self._app
        return _refusal(request) if is_page else WebSocketClose(1008)


def _exchange(request: HTTPConnection) -> Response:
    """Move the token from the address to a cookie that scripts cannot read, so the address bar is safe to copy."""
    token, rest = request.query_params[TOKEN_PARAMETER], request.url.remove_query_params(TOKEN_PARAMETER).query
    # Relative, so that it stays on this site behind any proxy.
    page = "./" + quote(request.scope["path"].rpartition("/")[2])
    response = RedirectResponse(f"{page}?{rest}" if rest else page, 303, _UNCACHED)
    if find_link(home_folder(), token):
        secure = "https" in (request.url.scheme, request.headers.get("X-Forwarded-Proto"))
        response.set_cookie(link_cookie(), token, _COOKIE_SECONDS, secure=secure, httponly=True, samesite="lax")
    else:
        response.delete_cookie(link_cookie())
    return response


def _is_public(path: str) -> bool:
    """The health check, and Streamlit's own scripts, which an open tab needs to say that its link has ended."""
    inner = path.lstrip("/").removeprefix(st.get_option("server.baseUrlPath").strip("/")).lstrip("/")
    return inner == "_stcore/health" or inner.startswith("static/")


def _refusal(request: HTTPConnection) -> Response:
    language.set("ja" if request.headers.get("Accept-Language", "").lower().startswith("ja") else "en")
    page = (
        f'<!doctype html><html lang="{language.get()}"><meta charset="utf-8"><title>Tenbin</title>'
        '<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">'
        '<body style="font: 16px/1.6 system-ui; max-width: 32em; margin: 20vh auto; padding: 0 1em">'
        f"<h1>Tenbin</h1><p>{escape(no_link_text())}</p>"
    )
    return HTMLResponse(page, 403, _UNCACHED)
