"""Real servers, asked over the websocket that a browser would open."""

import socket
import subprocess
import sys
from pathlib import Path

import pytest
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tenbin.workflows.sharing import create_link
from tests.browser.server import serve


def drawn(url, host="localhost", **headers):
    """Everything that the server sends for Compare. Whatever `host` says, the connection is to 127.0.0.1."""
    connection = socket.create_connection(("127.0.0.1", int(url.rpartition(":")[2])))
    with connect(f"ws://{host}/_stcore/stream", sock=connection, additional_headers=headers) as stream:
        stream.send(BackMsg(rerun_script={"page_name": "compare"}).SerializeToString())
        messages = [ForwardMsg()]
        while not messages[-1].HasField("script_finished"):
            messages.append(ForwardMsg.FromString(stream.recv(timeout=60)))
    return "".join(map(str, messages))


def test_the_websockets_own_headers_decide_what_is_local():
    with serve() as url:
        for headers in ({"X-Forwarded-For": "192.0.2.1"}, {"host": "tenbin.example.com"}, {"Origin": url}):
            assert "This dashboard is private" in drawn(url, **headers)
        assert "Run the quick demo" in drawn(url, Origin="http://localhost")


def test_sharing_on_loopback_trusts_no_host_name(store):
    with serve("--share", "--address=127.0.0.1") as url:
        with pytest.raises(InvalidStatus, match="403"):
            drawn(url)
        token = create_link(store, "viewer", url=url)[1].partition("key=")[2]
        assert "Ask the owner" in drawn(url, Cookie=f"tenbin_link_{url.rpartition(':')[2]}={token}")


def test_tracebacks_stay_hidden_when_shared_whatever_the_working_folder_says():
    Path(".streamlit").mkdir()
    Path(".streamlit/config.toml").write_text('[client]\nshowErrorDetails = "full"\n[browser]\ngatherUsageStats = true')
    script = """
import os, streamlit as st
from tenbin.ui.server import serve_links

def announce(port):
    print(st.get_option("client.showErrorDetails"), st.get_option("browser.gatherUsageStats"), flush=True)
    os._exit(0)

serve_links({"server.port": 0, "server.headless": True, "logger.hideWelcomeMessage": True}, announce)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True, timeout=90).split() == ["none", "False"]
