"""Links that each carry a role. A token is shown once, and only its hash is kept."""

import hashlib
import hmac
import re
import secrets
import time
from collections.abc import Collection
from pathlib import Path

from tenbin.config.settings import Role
from tenbin.errors import InputError
from tenbin.store import Store
from tenbin.store.links import Link, editing_links, load_links

TOKEN_PARAMETER = "key"
_DASHBOARD_URL = re.compile(r"https?://[\w\[][^\s?#]+")
_DAY = 24 * 60 * 60


def create_link(
    store: Store, role: Role, *, url: str | None = None, name: str | None = None, days: float | None = None
) -> tuple[Link, str]:
    """A new link, and its address under `url`: by default, where the dashboard was last shared."""
    if role == "rater" and name is not None:
        from tenbin.workflows.review.rating import rater_name

        name = rater_name(name)
    token, now = secrets.token_urlsafe(32), time.time()
    expires = None if days is None else now + days * _DAY
    link = Link(id=secrets.token_hex(4), role=role, name=name, token_hash=_hash(token), created=now, expires=expires)
    with editing_links(store) as kept:
        if not (url := url or kept.url):
            raise InputError("The dashboard has no address yet. Start `tenbin ui --share`, or give one with --url.")
        kept.url = checked_url(url)
        kept.links.append(link)
    return link, f"{kept.url}/?{TOKEN_PARAMETER}={token}"


def checked_url(url: str) -> str:
    if not _DASHBOARD_URL.fullmatch(url):
        raise InputError("'{url}' is not the address of a dashboard, such as https://tenbin.example.com.", url=url)
    return url.rstrip("/")


def live_links(home: Path) -> list[Link]:
    return [link for link in load_links(home).links if link.expires is None or link.expires > time.time()]


def find_link(home: Path, token: str) -> Link | None:
    presented = _hash(token)
    return next((link for link in live_links(home) if hmac.compare_digest(link.token_hash, presented)), None)


def revoke_links(store: Store, ids: Collection[str] | None = None) -> list[Link]:
    """End these links, or all of them. An unknown id ends none."""
    with editing_links(store) as kept:
        known = [link.id for link in kept.links]
        if unknown := [wanted for wanted in ids or () if wanted not in known]:
            raise InputError("There is no link '{id}', so none was revoked. `tenbin links` lists them.", id=unknown[0])
        ended = [link for link in kept.links if ids is None or link.id in ids]
        kept.links = [link for link in kept.links if link not in ended]
    return ended


def _hash(token: str) -> str:
    # 256 random bits need no salt and no slow hash.
    return hashlib.sha256(token.encode()).hexdigest()
