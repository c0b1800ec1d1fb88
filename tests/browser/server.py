"""A real dashboard for a test to drive."""

import socket
import subprocess
import sys
import time
from contextlib import contextmanager


@contextmanager
def serve(*options):
    """Run `tenbin ui OPTIONS` in the current folder and environment, and give its address."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    server = subprocess.Popen([sys.executable, "-m", "tenbin", "ui", f"--port={port}", "--no-browser", *options])
    try:
        deadline = time.monotonic() + 90
        while not _listening(port):
            assert server.poll() is None and time.monotonic() < deadline, "the dashboard did not start"
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.kill()
        server.wait()


def settle(page):
    """Wait until the page's script has run and all of it is drawn."""
    page.wait_for_timeout(300)
    page.locator('[data-test-script-state="notRunning"] [data-testid="stElementContainer"]').first.wait_for(
        state="attached"
    )
    page.wait_for_function("""!document.querySelector('[data-testid="stSkeleton"], [data-stale="true"]')""")


def _listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0
