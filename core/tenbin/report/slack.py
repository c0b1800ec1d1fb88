"""Posting a summary to a Slack incoming webhook."""

import html
import os
import re

from tenbin.errors import InputError, TenbinError

WEBHOOK_VARIABLE = "SLACK_WEBHOOK_URL"
_LONGEST_BLOCK = 3000  # Slack's limit for one text


def webhook_url() -> str:
    """From the environment, because the address is a secret."""
    url = os.environ.get(WEBHOOK_VARIABLE, "").strip()
    if not url.startswith(("https://", "http://")):
        raise InputError("To post to Slack, set {variable} to the webhook's address.", variable=WEBHOOK_VARIABLE)
    return url


def post_summary(url: str, summary: str) -> None:
    """Nothing in the summary becomes a mention, a link or formatting. No error holds the address."""
    import httpx2

    headline = summary.partition("\n")[0][:500]
    body = summary if len(summary) <= _LONGEST_BLOCK else f"{summary[: _LONGEST_BLOCK - 1]}…"
    # Slack reads markup in `text` unless it is escaped, and none in a rich text element.
    preformatted = {"type": "rich_text_preformatted", "elements": [{"type": "text", "text": _defused(body)}]}
    message = {
        "text": html.escape(headline, quote=False),
        "mrkdwn": False,
        "unfurl_links": False,
        "blocks": [{"type": "rich_text", "elements": [preformatted]}],
    }
    try:
        response = httpx2.post(url, json=message, timeout=10)
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise TenbinError("The summary could not be posted to Slack: {cause}", cause=type(error).__name__) from None
    if not response.is_success:
        raise TenbinError("The summary could not be posted to Slack: {cause}", cause=f"HTTP {response.status_code}")


def _defused(text: str) -> str:
    """Other services take Slack's webhooks too, and read `<!channel>` wherever it stands."""
    return re.sub(r"<(?! )", "‹", text)
